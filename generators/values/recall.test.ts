import { expect, test } from "vitest";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { Sampler } from "../cases/sampler.js";

function linesOf(format: string, shape: string, turn: number) {
  const problem = defineProblem({ format });
  const { text } = new Sampler(problem, "1").draw("largest", turn, { shape });
  problem.parse(text);
  return text
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
}

const TURNS = [0, 1, 2, 3];

test.each(TURNS)("what is removed has been added, and is still there (%i)", (turn) => {
  const format = 'q:1..300\nrepeat q\n  one of\n    "add" x:1..1e9\n    "del" x:1..1e9';
  const [, ...queries] = linesOf(format, "recalled-once", turn);
  const present = new Set();
  for (const [kind, value] of queries)
    if (kind === "add") present.add(value);
    else expect(present.delete(value)).toBe(true);
  expect(queries).toHaveLength(300);
  expect(present.size).toBeLessThan(200);
});

test.each(TURNS)("the words of later lines are among those that the same test has listed (%i)", (turn) => {
  const format = 'repeat 2 tests\n  s:"a-z"[40][1..9] inline\n  repeat 30\n    a:"a-z"[1..9] b:"a-z"[1..9]';
  const lines = linesOf(format, "recalled", turn);
  for (const [listed, ...pairs] of [lines.slice(0, 31), lines.slice(31)]) {
    expect(listed).toEqual(expect.arrayContaining(pairs.flat()));
    expect(new Set(pairs.flat()).size).toBeGreaterThan(15);
  }
});

test("a recalled word breaks no cap", () => {
  const format = 'n:1..50\ns:"ab"[n][1..30]\nt:"ab"[n][1..30]\nsum len(t) <= 60';
  for (const turn of TURNS) expect(linesOf(format, "recalled", turn).length).toBeGreaterThan(2);
});

test.each(["n:1..99\nrepeat n\n  x:1..1e9 y:1..1e9", "n:1..99\na:1..9[n]\nb:1..9[n]"])(
  "nothing is recalled in %j",
  (format) => expect(defineProblem({ format }).shapes).not.toHaveProperty("recalled"),
);
