import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { search } from "./search.js";

const inputs = (...texts) => texts.map((text) => ({ input: { text: String(text) } }));

test("the lowest failure wins, even when a higher one comes in first", async () => {
  const objective = async (_, position) => {
    await setTimeout(position === 7 ? 50 : 0);
    if (position === 9) throw new Error("a later error");
    return position >= 7 && position;
  };
  expect(await search(inputs(...Array(50).keys()), objective, { workers: 4 })).toEqual({
    position: 7,
    found: 7,
  });
});

test("no input is tried twice, and none past the budget", async () => {
  const seen = [];
  await search(inputs(1, 1, 2, 1, 3, 4), async ({ input }) => void seen.push(input.text), {
    cases: 3,
    workers: 2,
  });
  expect(seen).toEqual(["1", "2", "3"]);
});
