import { expect, test } from "vitest";
import { readInput } from "../../../format/io/read.js";
import { parseFormat } from "../../../format/parse.js";
import { fitRule } from "./fit-rule.js";

const format = parseFormat("a:1..999 b:1..999 c:1..999");
const judged = (verdict: string) => (text: string) => ({
  verdict,
  input: { table: readInput(format, text) },
});
const PASSING = ["50 30 1", "30 50 2", "31 20 3", "70 90 4", "20 30 5", "30 20 1", "99 70 2"];

test.each([
  [true, ["30 30 1", "50 50 2", "70 70 4"]],
  [false, ["30 30 1", "30 30 2", "30 30 4"]],
])("a relation between two names is offered only where their values vary: %s", (isOffered, failing) => {
  const tests = [...failing.map(judged("wrong-answer")), ...PASSING.map(judged("pass"))];
  expect(fitRule({ format, tests, constants: [], allowsPairs: false })?.text === "a == b").toBe(isOffered);
});
