import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { firstHit } from "./workers.js";

const oneAtATime = {
  batchEnd: (position: number) => position + 1,
  isOver: (position: number) => position >= 50,
};

test("the lowest failure wins, even when a higher one comes in first", async () => {
  const scan = async ([position]: number[]) => {
    await setTimeout(position === 7 ? 50 : 0);
    if (position === 9) throw new Error("a later error");
    return position >= 7 ? { position, found: position } : undefined;
  };
  expect(await firstHit({ ...oneAtATime, workers: 4, scan })).toEqual({ position: 7, found: 7 });
});

test("shards cover every position once", async () => {
  const seen: number[] = [];
  const scan = async (positions: number[]) => void seen.push(...positions);
  for (const index of [1, 2, 3])
    await firstHit({
      ...oneAtATime,
      batchEnd: (from) => from + 8,
      workers: 2,
      shard: { index, count: 3 },
      scan,
    });
  expect(seen.sort((a, b) => a - b)).toEqual([...Array(50).keys()]);
});
