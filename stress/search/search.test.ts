import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { itemsOf, search } from "./search.js";

const sourceOf = (texts: string) => itemsOf([...texts].map((text) => ({ text })));

async function triedOf(source, budget = {}) {
  const tried: string[] = [];
  await search(source, async ({ input }) => void tried.push(input.text), budget);
  return tried.join("");
}

test("no input is tried twice, and only new ones count against the budget", async () => {
  expect(await triedOf(sourceOf("aabacd"), { cases: 3 })).toBe("abc");
});

test("a source that has nothing new is given up on", async () => {
  expect(await triedOf(sourceOf("aabbbbc"), { patience: 2 })).toBe("ab");
});

test.each([1, 4])(
  "with %i workers, the lowest position wins, though a later one ends first",
  async (workers) => {
    const meets = async ({ input: { text } }) => text !== "a" && setTimeout(text === "b" ? 30 : 0, text);
    expect(await search(sourceOf("abcd"), meets, { workers })).toEqual({ position: 1, found: "b" });
  },
);
