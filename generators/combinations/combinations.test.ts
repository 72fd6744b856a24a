import { expect, test } from "vitest";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { Sampler } from "../cases/sampler.js";
import { combinationsOf, describeParts } from "./combinations.js";
import { partsOf } from "./parts.js";

function largestWith(notation: string, words: string) {
  const problem = defineProblem({ format: notation });
  const layers = combinationsOf(problem.format)
    .find((one) => describeParts(one).includes(words))
    .filter(({ summary }) => words.includes(summary));
  const { text } = new Sampler(problem, "1").draw("largest", 0, { shape: "random", layers });
  return problem.parse(text);
}

test("every pair of the parts' shapes comes together, and a path with the highest weights first", () => {
  const { format } = defineProblem({ format: 'n:2..99\ne:tree[n]\nc:1..1e9[n]\ns:"ab"[n]' });
  const [parts, combinations] = [partsOf(format), combinationsOf(format)];
  const has = (combination, part, shape) =>
    (part.find((one) => combination.includes(one)) ?? part[0]) === shape;
  for (const [at, one] of parts.entries())
    for (const other of parts.slice(at + 1))
      for (const a of one.slice(1))
        for (const b of other)
          expect(combinations.some((each) => has(each, one, a) && has(each, other, b))).toBe(true);
  expect(describeParts(combinations[0])).toMatch(/`path`.*c at the highest/);
});

const INTERVALS = "n:1..40\nrepeat n\n  l:0..999 r:l+1..1000";
const POINTS = "n:1..40\nrepeat n\n  x:-1e4..1e4 y:-1e4..1e4";
const turns = ({ x, y }) =>
  x
    .slice(2)
    .map((_, at) =>
      Math.sign((x[at + 1] - x[at]) * (y[at + 2] - y[at]) - (y[at + 1] - y[at]) * (x[at + 2] - x[at])),
    );

test.each([
  [
    INTERVALS,
    "l and r as far apart as they can be",
    ({ l, r }) => l.every((start, at) => r[at] - start === 1000),
  ],
  [
    INTERVALS,
    "l and r as a chain of intervals",
    ({ l, r }) => l.slice(1).every((start, at) => start === r[at]),
  ],
  [
    INTERVALS,
    "l and r as nested intervals",
    ({ l, r }) => l.slice(1).every((start, at) => l[at] < start && r[at + 1] < r[at]),
  ],
  [
    POINTS,
    "x and y on one line",
    (input) => turns(input).every((turn) => turn === 0) && new Set(input.x).size === 40,
  ],
  [POINTS, "x and y all on their hull", (input) => turns(input).every((turn) => turn === 1)],
  [
    POINTS,
    "x and y on a circle",
    ({ x, y }) => x.every((_, at) => Math.abs(Math.hypot(x[at], y[at]) - 1e4) < 1),
  ],
  [
    "n:1..99\na:1..1e9[n]",
    "a with a bare majority of one value",
    ({ a }) => a.filter((value) => value === a.toSorted()[49]).length === 50,
  ],
  [
    "n:1..1e4\na:1..1e3[n]\nwhere sum(a) <= 7e6",
    "the rules met exactly",
    ({ a }) => a.length === 1e4 && a.reduce((x, y) => x + y) === 7e6,
  ],
])("%j may have %s", (notation, words, holds) => {
  expect(holds(largestWith(notation, words))).toBe(true);
});

test("a real is never called a prime", () => {
  const { format, shapes } = defineProblem({ format: "x:0..1e4 decimals 3 k:1..9" });
  expect([...combinationsOf(format).map(describeParts), ...Object.keys(shapes)].join()).not.toMatch(
    /prime|divisors/,
  );
});
