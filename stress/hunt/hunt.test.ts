import { describe, expect, test } from "vitest";
import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import { generateWorkload } from "../../generators/cases/workloads.js";
import { defineProblem } from "../../judge/problem/define-problem.js";
import type { Problem } from "../../judge/problem/problem.js";
import { infection, life } from "../../solvers/catalog.js";
import type { LifeInput } from "../../solvers/life/statement.js";
import { TO_THE_LARGEST } from "../../testing/sandbox.js";
import { hunt } from "./hunt.js";

const withSolver = (solve: (input: LifeInput) => Uint8Array): Problem => ({
  ...life,
  solvers: { ...life.solvers, mine: { summary: "", solve } },
});

describe.each<Problem>([life, infection])("$name", (problem) => {
  const faulty = Object.keys(problem.solvers).filter((name) => problem.solvers[name].bug);

  test.each(faulty)(
    "%s is caught, shrunk to a valid input that still fails, and given its cause",
    async (name) => {
      // Its failures start from a million cells, which makes each seed slow.
      const seeds = name === "byte-distance" ? 1 : 3;
      for (let seed = 1; seed <= seeds; seed++) {
        const { cause, counterexample } = await hunt(problem, name, { seed, jobs: 1, cases: 5000 });
        expect(cause?.id, `seed ${seed}`).toBe(problem.solvers[name].bug?.cause);
        const input = problem.adapt(readInput(problem.judgeFormat, counterexample?.input ?? ""));
        const [expected, actual] = ["naive", name].map((solver) =>
          problem.print(problem.solvers[solver].solve(input)),
        );
        expect(counterexample).toMatchObject({ expected, actual });
        expect(actual).not.toBe(expected);
      }
    },
  );
});

test.each([
  ["int32", 2n ** 31n + 1n],
  ["float64", 9007199254740993n],
])("%s shrinks to two cells and p = %s", async (name, p) => {
  for (let seed = 1; seed <= 3; seed++) {
    const { counterexample } = await hunt(life, name, { seed, jobs: 1, explain: false });
    const { cells, querySteps } = life.parse(counterexample?.input ?? "");
    expect([cells.length, [...querySteps]]).toEqual([2, [p]]);
  }
});

test("a full-size input of the user's comes down to a few cells", async () => {
  const input = printInput(life.format, generateWorkload(life, life.shapes.patches, undefined, "3"));
  const { counterexample } = await hunt(life, "int32", { input, shrinkSeconds: 120 });
  expect(counterexample).toMatchObject({
    sizeBeforeShrinking: "1000×1000 with 100,000 queries",
    size: expect.stringMatching(/^(1×2|2×1) with 1 query/),
  });
});

test.each(["naive", "queue", "ring", "bits"])("%s never fails", async (name) => {
  const ranges = { n: { min: 1n, max: 70n }, t: { min: 1n, max: 500n } };
  expect(await hunt(life, name, { seed: 1, jobs: 1, cases: 1000, ranges })).toMatchObject({
    verdict: "pass",
    cases: 1000,
  });
});

test("a solver that throws, or never returns, is a finding", async () => {
  const onTallGrids = (mishap: () => never) =>
    withSolver((input) => (input.rows > 5 ? mishap() : life.solvers.bits.solve(input)));
  const options = { seed: 1, jobs: 1, limits: { seconds: 0.25 }, shrinkSeconds: 1 };
  const thrown = await hunt(
    onTallGrids(() => JSON.parse("") as never),
    "mine",
    options,
  );
  expect(thrown).toMatchObject({
    verdict: "runtime-error",
    counterexample: { stderr: expect.stringContaining("SyntaxError"), size: "6×1 with 1 query" },
  });
  const forEver = (): never => {
    for (;;);
  };
  expect((await hunt(onTallGrids(forEver), "mine", options)).verdict).toBe("time-limit");
});

test("naive catches a reference that is wrong", async () => {
  await expect(hunt(life, "bits", { reference: "early-flip", seed: 1 })).rejects.toThrow(
    "disagrees with naive",
  );
});

describe("causes in a problem of the user's", () => {
  type Input = { n: number; a: number[] };
  const exactSum = ({ a }: Input) => a.reduce((total, value) => total + BigInt(value), 0n);
  const maxSubarray =
    (wrap: (value: number) => number) =>
    ({ a }: Input) => {
      let [best, run] = [0, 0];
      for (const value of a) {
        run = Math.max(0, wrap(run + value));
        best = Math.max(best, run);
      }
      return best;
    };
  const factorial = (n: number): bigint => (n ? BigInt(n) * factorial(n - 1) : 1n);
  const smallest = ({ a }: Input) => Math.min(...a);

  test.each<
    [string | undefined, string, (input: Input) => bigint | number, (input: Input) => bigint | number]
  >([
    ["int32-overflow", "-1e9..1e9", exactSum, ({ a }) => a.reduce((x, y) => (x + y) | 0)],
    ["int32-overflow", "-1e9..1e9", maxSubarray(Number), maxSubarray((value) => value | 0)],
    ["int32-overflow", "1..1e12", smallest, ({ a }) => Math.min(...a.map((value) => value | 0))],
    [
      "int64-overflow",
      "1..1e10",
      ({ a }) => BigInt(a[0]) ** 2n,
      ({ a }) => BigInt.asIntN(64, BigInt(a[0]) ** 2n),
    ],
    ["float-precision", "1..1e9", ({ a }) => BigInt(a[0]) ** 2n, ({ a }) => BigInt(a[0] ** 2)],
    ["small-infinity", "1..1e12", smallest, ({ a }) => Math.min(2 ** 31 - 1, ...a)],
    ["float-precision", "1..1e9", ({ a }) => BigInt(a[0]) ** 2n, ({ a }) => a[0] ** 2],
    ["small-infinity", "1..1e12", smallest, ({ a }) => Math.min(1e9, ...a)],
    ["off-by-one", "1..100", exactSum, ({ a, n }) => exactSum({ n, a: a.slice(0, -1) })],
    ["size-limit", "1..100", exactSum, ({ a, n }) => exactSum({ n, a: a.slice(0, 105) })],
    [undefined, "1..1e9", exactSum, (input) => exactSum(input) % 1000000007n],
    [undefined, "1..100", exactSum, ({ a, n }) => exactSum({ n, a: [...new Set(a)] })],
    [undefined, "-100..100", ({ a }) => Math.max(...a), ({ a }) => Math.max(0, ...a)],
    [
      undefined,
      "1..1e12",
      ({ a }) => BigInt(a[0]) ** 2n % 1009n,
      ({ a }) => BigInt.asUintN(64, BigInt(a[0]) ** 2n) % 1009n,
    ],
    [
      undefined,
      "1..100",
      ({ n }) => factorial(n) % 1009n,
      ({ n }) => BigInt.asUintN(64, factorial(n)) % 1009n,
    ],
    [undefined, "1..100", ({ n }) => 2n ** BigInt(n) % 1009n, ({ n }) => (1 << n) % 1009],
  ])("%s, case %#", async (cause, range, right, wrong) => {
    const problem = defineProblem({
      format: `n:1..300\na:${range}[n]`,
      solvers: { right, wrong },
      reference: "right",
    });
    for (const seed of [1, 2]) {
      const result = await hunt(problem, "wrong", { seed, jobs: 1, cases: 500 });
      expect([result.verdict, result.cause?.id], result.cause?.evidence).toEqual(["wrong-answer", cause]);
    }
  });
});

test("a solver that changes its input does not change the reference's", async () => {
  const solvers = {
    first: ({ a }: { a: number[] }) => a[0],
    sorter: ({ a }: { a: number[] }) => a.sort()[0],
  };
  const problem = defineProblem({ format: "a:1..9[2]", solvers, reference: "first" });
  expect((await hunt(problem, "sorter", { seed: 1 })).counterexample?.input).toBe("2 1\n");
});

test("an exponential brute force over one number is taken as far as it goes", async () => {
  const slow = ({ n }: { n: number }) => {
    while (n > 30);
    return n;
  };
  const problem = defineProblem({
    format: "n:1..90",
    solvers: { slow, wrong: ({ n }) => Math.min(n, 16) },
    reference: "slow",
  });
  expect((await hunt(problem, "wrong", { seed: 1, cases: 200 })).counterexample?.input).toBe("17\n");
});

test("a hunt that stops short of the largest sizes says so", async () => {
  expect((await hunt(life, "bits", { cases: 10, jobs: 1 })).warnings).toEqual([
    expect.stringContaining("before these kinds of input had run at the largest size"),
  ]);
});

test("a slow reference is kept to what it can do, and the summary says so", async () => {
  const slow = ({ n }: { n: number }) => {
    while (n > 12);
    return n;
  };
  const problem = defineProblem({
    format: "n:1..1000\na:1..9[n]",
    solvers: { slow, quick: ({ n }) => n },
    reference: "slow",
  });
  const { verdict, warnings, coverage } = await hunt(problem, "quick", { seed: 1, ...TO_THE_LARGEST });
  expect([verdict, coverage.sizes.n.max]).toEqual(["pass", 1000]);
  expect(warnings).toEqual([expect.stringMatching(/^slow manages only n up to 12, so \d+ of 300 cases/)]);
});

test("when few smaller inputs remain, they are all tried", async () => {
  const { counterexample } = await hunt(life, "uint32", { input: "2 2 1\n10\n00\n1 1 4294967296\n" });
  expect(counterexample?.size).toMatch(/^(?:1×3|3×1)/);
});

test("a solver's stack overflow is named, and its input is not shrunk to the stack's very edge", async () => {
  const problem = defineProblem({ format: "n:1..2e5\na:1..1[n]", solvers: { count: ({ n }) => n } });
  const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
  const { cause, counterexample } = await hunt(problem, ({ n }) => depth(n), { seed: 1, reference: "count" });
  expect(cause?.id).toBe("stack-overflow");
  expect(() => depth(Math.floor(Number.parseInt(counterexample.input, 10) / 2))).toThrow(RangeError);
});

test("a solver that returns nothing is not said to have thrown", async () => {
  const { counterexample } = await hunt(life, () => undefined, { seed: 1, explain: false });
  expect(counterexample.detail).toBe("what it returned is no answer");
});
