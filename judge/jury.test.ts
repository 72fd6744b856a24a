import { expect, test } from "vitest";
import { parseFormat } from "../format/parse.js";
import { doubtOf } from "./jury.js";

const FLAT = "# not stated: the copy has lost its exponents, so 105 was read as 10^5\n";
const doubtUnder = (gaps, text) =>
  doubtOf({ validity: "unstated", format: parseFormat(`n:1..1e5\na:-1e5..1e5[n]\n${gaps}`) }, { text }, true);

test.each([
  ["2\n-4 5\n", undefined],
  ["1\n106\n", "unstated"],
  ["1\n-106\n", "unstated"],
  ["2\n60 60\n", "unstated"],
  [`106\n${"0 ".repeat(106)}\n`, "unstated"],
])("a lost exponent puts in doubt only an input that could pass the flat bound: %j", (text, doubt) => {
  expect(doubtUnder(FLAT, text)).toBe(doubt);
});

test("any other rule that is not stated puts a small input in doubt too", () => {
  expect(doubtUnder(`${FLAT}# not stated: The answer exists.\n`, "2\n-4 5\n")).toBe("unstated");
});
