/** In an input of several tests, each is right alone. */

import { rowsOf, tablesOf, withValues } from "../../format/table.js";
import { caseIfValid } from "../case.js";
import { tokensOf } from "../judge/compare.js";
import { type Diagnosis, isWrong } from "./prober.js";

/** With more, the fault may be in how many there are. */
const MAX_TESTS = 50;

export const staleState: Diagnosis = async (prober) => {
  const { format, failure } = prober;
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
  const probes = await prober.probe(alone.flat());
  if (probes.length < table.size || probes.some(isWrong)) return undefined;

  // They are tests only if the reference answers each by itself. Their answers may be numbered.
  const words = (output?: Buffer): string[] =>
    [...tokensOf(output ?? Buffer.alloc(0))].map((token) => token.replace(/^#?\d+:$|^#\d+$/, "#"));
  const [expected, actual, first] = [failure.expected, failure.actual, probes[0].actual].map(words);
  if (expected.length === 0 || probes.flatMap((probe) => words(probe.expected)).join() !== expected.join())
    return undefined;
  // A missing line end, an early return or a wrong number of a test is no stale state.
  const isOtherFault =
    expected.join("").startsWith(actual.join("")) || first.some((token, at) => token !== actual[at]);
  if (failure.verdict === "wrong-answer" && isOtherFault) return undefined;
  return {
    id: "stale-state",
    evidence: `each of these ${table.size} tests is right when it runs alone`,
    mend: "reset every array, container and total before each test, and read the whole of a test before leaving it",
  };
};
