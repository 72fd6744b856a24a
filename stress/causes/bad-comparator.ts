/** A comparator that is not strict sends std::sort past the end of its range. */
import type { Diagnosis } from "./prober.js";

export const badComparator: Diagnosis = async ({ judge, failure, reports }) => {
  const report = reports.find(({ isInSort }) => isInSort);
  const checked = report && (await judge.target.runVariant?.(failure.input, { flags: ["-D_GLIBCXX_DEBUG"] }));
  if (!report || !checked?.stderr.includes("irreflexive")) return undefined;
  return {
    id: "bad-comparator",
    evidence: `the sort at ${report.where} leaves its range, and the library's debug mode finds an element that is less than itself`,
    mend: "compare with < or >, and never with <= or >=: equal elements must give false",
  };
};
