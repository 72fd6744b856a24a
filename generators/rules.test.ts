import { expect, test, vi } from "vitest";
import { Fixer } from "../format/fixer.js";
import { printInput } from "../format/io/print.js";
import { Random } from "../foundation/random.js";
import { defineProblem } from "../judge/problem/define-problem.js";
import { generateCase, planCase } from "./cases/sequence.js";
import { generateWorkload } from "./cases/workloads.js";
import { repaired } from "./edits/repairs.js";
import { generate } from "./generate.js";

function inputsOf<Input>(notation: string, count = 150) {
  const problem = defineProblem<Input>({ format: notation });
  return Array.from({ length: count }, (_, index) =>
    problem.adapt(generateCase(problem, 1, planCase(problem, index))),
  );
}

test.each<[string, (input: never) => unknown, unknown]>([
  [
    'h:2..300 w:2..300\ng:".#SG"[h][w]\nwhere count(g,"S") == 1 and count(g,"G") == 1',
    ({ g }: { g: string[] }) => g.join("").replace(/[.#]/g, "").length,
    2,
  ],
  ["n:1..2e4\nrepeat n\n  x:1..150 y:1..150\nwhere distinct(x,y)", ({ x }: { x: number[] }) => x.length, 2e4],
  ["n:1..2e4\na:1..2e4[n]\nwhere a[i] > a[i+1] for i in 1..n-1", ({ a }: { a: number[] }) => a[0], 2e4],
  [
    "n:1..1e4\nc:1..n[2*n]\nwhere count(c,k) == 2 for k in 1..n",
    ({ c }: { c: number[] }) => new Set(c).size,
    1e4,
  ],
  ["n:1..2e4\na:1..1e9[n]\nwhere sum(a) == 123456", ({ a }: { a: number[] }) => a.length, 2e4],
])("what rejection would never give is made at full size: %j", (notation, measure, value) => {
  const problem = defineProblem({ format: notation });
  const text = printInput(problem.format, generateWorkload(problem, problem.shapes.random, undefined, "1"));
  expect(measure(problem.parse(text) as never)).toBe(value);
});

test.each([
  "n:1..3e4\nrepeat n\n  x:1..1e9 y:1..1e9\nwhere distinct(x,y)",
  "n:1..3e4\nrepeat n\n  x:1..n\nwhere distinct(x)",
  "n:1..3e4\na:1..1e9[n]\nwhere count(a,k) <= 1 for k in 1..n",
])("a long input of equal values is repaired within its effort: %j", (notation) => {
  const problem = defineProblem({ format: notation });
  const input = generateWorkload(problem, problem.shapes.random, undefined, "1");
  for (const column of input.tables[0][0].integers) column.fill(1 as never);
  expect(repaired(problem.format, input)?.tables[0][0].size).toBe(3e4);
});

test("a rule's boundaries are met, and its inputs stay varied", () => {
  const sums = inputsOf<{ a: number[] }>("n:1..9\na:1..1e9[n]\nwhere sum(a) < 123456789").map(({ a }) =>
    a.reduce((x, y) => x + y),
  );
  expect([Math.max(...sums), new Set(sums).size > 40]).toEqual([123456788, true]);
  const places = inputsOf<{ s: string }>('s:"a-zA"[50]\nwhere count(s,"A") == 1').map(({ s }) =>
    s.indexOf("A"),
  );
  expect([places.includes(0), places.includes(49), new Set(places).size > 20]).toEqual([true, true, true]);
});

test("each alternative fills a whole input, and one with an empty range is never taken", () => {
  const inputs = inputsOf<{ n: number; kind: number[] }>(
    "n:1..3 q:1..99\nrepeat q\n  one of as kind\n    1 x:2..n\n    2\n    3",
  );
  for (const only of [1, 2, 3])
    expect(inputs.some(({ kind }) => kind.length === 99 && kind.every((one) => one === only))).toBe(true);
  expect(inputs.filter(({ n }) => n === 1).flatMap(({ kind }) => kind)).not.toContain(1);
});

test("a size is not ruled out by the range of a list that it leaves empty", () => {
  expect(inputsOf<{ n: number }>("n:1..5\na:1..n-1[n-1]").some(({ n }) => n === 1)).toBe(true);
});

test("a rule that nothing meets is named by its line", () => {
  expect(() => inputsOf("a:1..1e9 b:1..1e9\n\nwhere a*a == 2*b*b", 1)).toThrow("the rule on line 3");
});

test("repairs that undo each other are given up on before they are tried at a large size", () => {
  const { format } = defineProblem({ format: "n:1..2e6\np:1..n[n]\nwhere p[p[i]] == i for i in 1..n" });
  const allowances = vi.spyOn(Fixer.prototype, "allowFor");
  const onSmaller = vi.fn();
  generate(format, { summary: "", values: "uniform", size: (_, { max }) => max, onSmaller }, new Random("1"));
  expect(onSmaller).toHaveBeenCalledWith(3);
  expect(Math.max(...allowances.mock.calls.flat())).toBeLessThan(20_000);
  allowances.mockRestore();
});
