import { expect, test } from "vitest";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { infection } from "../../solvers/catalog.js";
import type { InfectionInput } from "../../solvers/infection/statement.js";
import { batchesOf } from "./batches.js";
import { check } from "./check.js";

const { naive, queue, ring, bits } = infection.solvers;
const sliver = { seed: 1, jobs: 1, cases: 20, shard: { index: 1, count: 97 } };

test.each(["naive", "queue", "ring", "bits"])("a broken %s is the one blamed", async (name) => {
  const broken = {
    summary: "",
    solve: (input: InfectionInput) => naive.solve(input) + Number(input.side === 3),
  };
  const result = await check({ ...infection, solvers: { naive, queue, ring, bits, [name]: broken } }, sliver);
  expect(result).toMatchObject({
    isSound: false,
    disagreement: { solver: name, counterexample: { size: "3×3" } },
  });
});

test("a search that never ends is stopped before it fills the heap", async () => {
  const endless = {
    summary: "",
    solve(input: InfectionInput) {
      const frontier = [0];
      for (const cell of frontier) frontier.push(cell + 1, cell + input.side);
      return naive.solve(input);
    },
  };
  const { disagreement } = await check(
    { ...infection, solvers: { naive, queue: endless, ring, bits } },
    sliver,
  );
  expect(disagreement).toMatchObject({ solver: "queue", verdict: "time-limit" });
});

test.each([
  ["missed", { ...queue, bug: { cause: "off-by-one", mend: "" } }, { isCaught: false }],
  [
    "misnamed",
    { ...infection.solvers["extra-day"], bug: { cause: "edge-wrap", mend: "" } },
    { isCaught: true },
  ],
])("a buggy solver that is %s fails the check", async (_, solver, bug) => {
  const result = await check({ ...infection, solvers: { solver, naive, queue, ring } }, sliver);
  expect(result).toMatchObject({ isSound: false, disagreement: null, faults: [bug] });
});

test("a broken queue is blamed where naive is skipped", async () => {
  const broken = {
    summary: "",
    solve: (input: InfectionInput) => queue.solve(input) + Number(input.side > 64),
  };
  const { disagreement } = await check(
    { ...infection, naiveUpdates: () => 1e12, solvers: { naive, queue: broken, ring, bits } },
    sliver,
  );
  expect(disagreement).toMatchObject({
    solver: "queue",
    counterexample: { size: "65×65", expected: "0\n", actual: "1\n" },
  });
});

test("shards cover every case once", () => {
  const seen = [1, 2, 3].flatMap((index) =>
    [...batchesOf(1200, 7, { index, count: 3 })].flatMap(({ indices }) => indices),
  );
  expect(seen.sort((a, b) => a - b)).toEqual([...Array(1200).keys()]);
});

test("solvers that run in batches are held to the problem's tolerance", async () => {
  const solvers = { exact: ({ n }) => n / 3, above: ({ n }) => n / 3 + 1e-9, below: ({ n }) => n / 3 - 1e-9 };
  const problem = defineProblem({
    format: "n:1..9\ntolerance 1e-6",
    solvers,
    reference: "exact",
    hasFastReferences: true,
  });
  expect(await check(problem, { seed: 1, cases: 50 })).toMatchObject({ conclusion: "passed" });
});

test("with no reference, no solver is trusted", async () => {
  const problem = defineProblem({ format: "n:1..9", solvers: { wrong: () => 0, right: ({ n }) => n } });
  expect(await check(problem, { seed: 1, cases: 50 })).toMatchObject({
    conclusion: "inconclusive",
    disagreement: null,
  });
});

test("a solver that changes its input does not change the reference's", async () => {
  const solvers = { sum: (a) => a.reduce((x, y) => x + y), clearing: (a) => a.fill(0)[0] };
  const adapt = ({ tables }) => tables[0][0].integers[0];
  const problem = defineProblem({ format: "n:1..9\na:1..9[n]", adapt, solvers, reference: "sum" });
  expect(await check(problem, { seed: 1, cases: 50 })).toMatchObject({
    disagreement: { solver: "clearing" },
  });
});

test("a solver that is within the tolerance does not hide a later one that is wrong", async () => {
  const solvers = { exact: ({ n }) => `${n}.5`, close: ({ n }) => `${n}.50000001`, wrong: () => "-7" };
  const problem = defineProblem({
    format: "n:1..50\ntolerance 1e-6\n",
    hasFastReferences: true,
    reference: "exact",
    solvers,
  });
  expect(await check(problem, { seed: 1, jobs: 1, cases: 20 })).toMatchObject({
    conclusion: "failed",
    disagreement: { solver: "wrong" },
  });
});

test("a shard that has no part of a set of cases does not say that they agree", async () => {
  const { rounds } = await check(infection, { ...sliver, shard: { index: 900, count: 1000 } });
  expect(rounds.map(({ cases, conclusion }) => [cases > 0, conclusion])).toEqual([[true, "passed"]]);
});

test("the solvers that a failure leaves unchecked are named", async () => {
  const solvers = { right: ({ n }) => n, first: () => 0, second: () => -1 };
  const problem = defineProblem({ format: "n:1..50", reference: "right", solvers });
  const { disagreement, warnings } = await check(problem, { seed: 1, cases: 20 });
  expect(disagreement?.solver).toBe("first");
  expect(warnings).toEqual([expect.stringContaining("did not come to second")]);
});
