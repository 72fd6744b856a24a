import { expect, test } from "vitest";
import { firstDifference } from "./compare.js";
import { outputBytes, readAnswer } from "./output-text.js";

test.each([
  ["1 2\n", " 1\r\n2", undefined],
  ["1 2", "1 2 3", { index: 2, expected: undefined, actual: "3" }],
  ["\udcff", "\udcfe", { index: 0, expected: "\udcff", actual: "\udcfe" }],
  ["1 2", "1\u00a02", { index: 0, expected: "1", actual: "1\u00a02" }],
])("%j against %j", (expected, actual, difference) => {
  expect(firstDifference(outputBytes(expected), outputBytes(actual), {})).toEqual(difference);
});

test("a real that overflows is close to nothing", () => {
  expect(firstDifference(Buffer.from("1e999"), Buffer.from("5"), { tolerance: 1e-6 })).toMatchObject({
    index: 0,
  });
});

test("an answer may be saved in any of the ways that an input may", () => {
  for (const saved of [Buffer.from("\ufeff1\u00a02\r\n", "utf16le"), Buffer.from("\ufeff1\u30002")])
    expect(firstDifference(readAnswer(saved), Buffer.from("1 2"), {})).toBeUndefined();
});
