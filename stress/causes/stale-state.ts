/** In an input of several tests, each is right alone. */

import { rowsOf, tablesOf, withValues } from "../../format/table.js";
import { caseIfValid } from "../../generators/case.js";
import { comparableTokens, firstDifference, isEmptyOutput } from "../../judge/compare.js";
import { isWrong } from "../../judge/judge.js";
import type { Diagnosis } from "./contrast.js";

/** With more, the fault may be in how many there are. */
const MAX_TESTS = 50;

export const staleState: Diagnosis = async (pool) => {
  const { format, failure, jury } = pool.of;
  const tests = format.root.body.find((item) => item.kind === "repeat");
  // Queries on shared data may be answered offline, where each is right alone for other reasons.
  const isAlone = format.root.body.every(
    (item) =>
      item === tests ||
      (item.kind === "integer" && item.role === "size") ||
      (item.kind === "integer" && !item.name),
  );
  if (!tests || tests.name || !isAlone) return undefined;
  const [count] = tests.count.variables;
  const [table] = tablesOf(failure.input.table, tests);
  if (!count || table.size < 2 || table.size > MAX_TESTS) return undefined;

  const alone = Array.from({ length: table.size }, (_, row) => {
    const input = withValues(failure.input.table, count, () => 1n);
    input.tables[tests.slot][0] = rowsOf(tests, [{ table, row }]);
    return caseIfValid(format, input) ?? [];
  });
  // Two tests may be the same, and an input runs only once.
  const tried = await pool.run(alone.flat());
  const probes = alone.flat().flatMap(({ text }) => tried.find(({ input }) => input.text === text) ?? []);
  if (probes.length < table.size || probes.some(isWrong)) return undefined;

  // They are tests only if the reference answers each by itself. Their answers may be numbered.
  const unnumbered = (outputs: (Buffer | undefined)[]): Buffer =>
    Buffer.from(
      outputs
        .map((output) => output?.toString("latin1"))
        .join(" ")
        .replace(/(?<!\S)(?:#?\d+:|#\d+)(?!\S)/g, "#"),
      "latin1",
    );
  const whole = unnumbered([failure.expected]);
  if (
    isEmptyOutput(whole) ||
    firstDifference(whole, unnumbered(probes.map((probe) => probe.expected)), jury.leniency)
  )
    return undefined;
  const [expected, actual] = comparableTokens(whole, unnumbered([failure.actual]), jury.leniency);
  const [first, start] = comparableTokens(
    unnumbered([probes[0].actual]),
    unnumbered([failure.actual]),
    jury.leniency,
  );
  // A missing line end, an early return or a wrong number of a test is no stale state.
  const isOtherFault =
    expected.join("").startsWith(actual.join("")) || first.some((token, at) => token !== start[at]);
  if (failure.verdict === "wrong-answer" && isOtherFault) return undefined;
  return { kind: "stale-state", tests: table.size };
};
