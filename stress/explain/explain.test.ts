import { describe, expect, test } from "vitest";
import { parseFormat } from "../../format/parse.js";
import { Random } from "../../foundation/random.js";

import { defineProblem } from "../../judge/problem/define-problem.js";
import type { Printable } from "../../judge/problem/print-answer.js";
import { has, sandbox } from "../../testing/sandbox.js";
import { hunt } from "../hunt/hunt.js";

// biome-ignore lint/suspicious/noExplicitAny: each format has its own fields
type Values = Record<string, any>;
type Solve = (input: Values) => Printable;

const LIST = "n:1..100\na:-100..100[n]";
const total = ({ a }: Values) => a.reduce((sum: number, value: number) => sum + value, 0);
const explained = (format: string, right: Solve, wrong: Solve) =>
  hunt(defineProblem<Values>({ format, solvers: { right, wrong }, reference: "right" }), "wrong", {
    seed: 1,
    cases: 3000,
  });

describe("when it fails", () => {
  test.each<[string, string, (input: Values) => boolean]>([
    ["n == 1", LIST, ({ n }) => n === 1],
    ["n % 2 == 0", LIST, ({ n }) => n % 2 === 0],
    ["min(a) < 0", LIST, ({ a }) => Math.min(...a) < 0],
    ["not distinct(a)", LIST, ({ a }) => new Set(a).size < a.length],
    ["x < y and x % 2 == 1", "x:1..1e9 y:1..1e9", ({ x, y }) => x < y && x % 2 === 1],
    ["n <= 15", "n:0..255", ({ n }) => n < 16],
    ["x >= 101", "x:0..1000", ({ x }) => x > 100 && x % 100 !== 0],
    ['s[1] == "b"', 's:"ab"[1..50]', ({ s }) => s[0] === "b"],
    ['op == "del"', "op:{add,del,ask} x:1..1e9", ({ op }) => op === "del"],
    [
      "l == r",
      "n:1..100 q:1..100\nrepeat q\n  l:1..n r:l..n",
      ({ l, r }) => l.some((left: number, at: number) => left === r[at]),
    ],
  ])("is `%s`, which the notation takes", async (rule, format, isWrong) => {
    const { when } = await explained(
      format,
      () => "right",
      (input) => (isWrong(input) ? "wrong" : "right"),
    );
    expect(when?.rule?.split(" and ").sort()).toEqual(rule.split(" and ").sort());
    expect(when?.evidence).toMatch(/^wrong on (\d+) of \1 .* 0 of \d+ others$/);
    expect(() =>
      parseFormat(`${format}\n${format.includes("repeat") ? "  " : ""}where ${when?.rule}`),
    ).not.toThrow();
  });

  test.each([
    ["two conditions", ({ x, y }: Values) => x < y && x % 2 === 1],
    ["a number from nowhere", ({ x }: Values) => x > 41],
  ])("is not given as %s that fits only loosely", async (_, mayFail) => {
    const wrong = (input: Values) => Number(mayFail(input) && !new Random(`${input.x} ${input.y}`).oneIn(4));
    expect((await explained("x:1..100 y:1..1e9", () => 0, wrong)).when).toBeNull();
  });

  test("is said plainly where that is nearly always", async () => {
    expect(await explained(LIST, total, (input) => total(input) - 3)).toMatchObject({
      when: { rule: null, evidence: expect.stringContaining("nearly everything") },
      how: expect.stringMatching(/^each wrong number is 3 too small/),
    });
  });

  test.each([2, 3, 7])("is not made up for one input in %i, at random", async (rarity) => {
    const wrong: Solve = (input) =>
      new Random(String(input.a)).oneIn(rarity)
        ? new Random(`${input.a}!`).between(-9999, 9999)
        : total(input);
    expect(await explained(LIST, total, wrong)).toMatchObject({
      verdict: "wrong-answer",
      cause: null,
      when: null,
      how: null,
    });
  });
});

test.each<[string, Solve]>([
  ["in another order", ({ a }) => a.toReversed()],
  ["spaced differently", ({ a }) => a.join("")],
  ["and then more", ({ a }) => [...a, 0]],
  ["stops before the end", ({ a }) => a.slice(0, 2)],
])("how it fails is `%s`", async (way, wrong) => {
  expect((await explained(LIST, ({ a }) => a, wrong)).how).toContain(way);
});

const PROGRAMS = {
  "mine.py": `import sys
def unused():
    return 1
n = int(input())
if n % 7 == FAULT:
    print("debugging", file=sys.stderr)
    n += 1
if n < 0:
    n = -n
    n += 0
print(n, n)
`,
  "mine.c": `#include <stdio.h>
int unused(void) {
  return 1; }
int main(void) { int n; scanf("%d", &n);
  if (n % 7 == FAULT) {
    fputs("debugging\\n", stderr);
    n += 1; }
  if (n < 0) {
    n = -n;
    n += 0; puts("never"); }
  printf("%d %d\\n", n, n);
}
`,
};

describe.skipIf(!has("gcc") || !has("python3")).each(Object.entries(PROGRAMS))(
  "the lines of %s",
  (file, source) => {
    const box = (bug: string) =>
      sandbox({
        "p.format": "n:1..1e6",
        "brute.py": `n = int(input())\nn += 50 * (n % 7 == ${bug}) * (n % 11 + 1)\nprint(n, n)`,
        [file]: source.replace("FAULT", bug),
      });
    const args = ["hunt", "p.format", file, "--ref", "brute.py", "--seed", "1", "--cases", "100"];

    test("that print to standard error show there, beside the token that differs", async () => {
      const { stdout } = await box("3").run(...args);
      expect(stdout).toMatch(/differs +token 1 should be 203, and is 4\n/);
      expect(stdout).toMatch(/stderr +debugging\n/);
      expect(stdout.split("\n").length).toBeLessThan(24);
    });

    test("that no case ran are listed, but not those of an unused function", async () => {
      expect(await box("7").json(...args)).toMatchObject({
        verdict: "pass",
        unrun: [
          { file, from: 6, to: 7 },
          { file, from: 9, to: 10 },
        ],
      });
    });
  },
);

test("in a space of a few inputs, the one that fails is named", async () => {
  const { when } = await explained(
    "day:{mon,tue,wed,thu,fri}",
    () => 1,
    ({ day }) => Number(day !== "thu"),
  );
  expect(when?.rule).toBe('day == "thu"');
});
