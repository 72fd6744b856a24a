import { expect, test } from "vitest";
import { infection } from "../../solvers/catalog.js";
import type { InfectionInput } from "../../solvers/infection/statement.js";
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
  ["missed", { ...queue, fault: { cause: "off-by-one", mend: "" } }, { isCaught: false }],
  [
    "misnamed",
    { ...infection.solvers["extra-day"], fault: { cause: "edge-wrap", mend: "" } },
    { isCaught: true },
  ],
])("a faulty solver that is %s fails the check", async (_, solver, fault) => {
  const result = await check({ ...infection, solvers: { solver, naive, queue, ring } }, sliver);
  expect(result).toMatchObject({ isSound: false, disagreement: null, faults: [fault] });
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
