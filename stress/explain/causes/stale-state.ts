/** In an input of several tests, each is right alone. */

import { comparableTokens, firstDifference, isEmptyOutput } from "../../../judge/compare.js";
import { isWrong } from "../../../judge/judge.js";
import { testsAlone } from "../../failing-test.js";
import type { Diagnosis } from "./contrast.js";

/** With more, the bug may be in how many there are. */
const MAX_TESTS = 50;

export const staleState: Diagnosis = async (pool) => {
  const { format, failure, jury } = pool.of;
  const alone = testsAlone(format, failure.input.table, MAX_TESTS);
  // Two tests may be the same, and an input runs only once.
  const tried = await pool.run(alone);
  const tests = alone.flatMap(({ text }) => tried.find(({ input }) => input.text === text) ?? []);
  if (alone.length === 0 || tests.length < alone.length || tests.some(isWrong)) return undefined;

  // They are tests only if the reference answers each by itself.
  const whole = unnumbered(failure.expected);
  const pieced = unnumbered(...tests.map((test) => test.expected));
  if (isEmptyOutput(whole) || firstDifference(whole, pieced, jury.leniency)) return undefined;
  const printed = unnumbered(failure.actual);
  const [expected, actual] = comparableTokens(whole, printed, jury.leniency);
  const [first, start] = comparableTokens(unnumbered(tests[0].actual), printed, jury.leniency);
  // A missing line end, an early return or a wrong number of a test is no stale state.
  const isOtherBug =
    expected.join("").startsWith(actual.join("")) || first.some((token, at) => token !== start[at]);
  if (failure.verdict === "wrong-answer" && isOtherBug) return undefined;
  return { kind: "stale-state", tests: alone.length };
};

/** The outputs one after another, without the numbers that they may give their tests. */
function unnumbered(...outputs: (Buffer | undefined)[]): Buffer {
  const text = outputs.map((output) => output?.toString("latin1")).join(" ");
  return Buffer.from(text.replace(/(?<!\S)(?:#?\d+:|#\d+)(?!\S)/g, "#"), "latin1");
}
