import { type Estimate, independentRatio, median } from "../../foundation/statistics.js";
import { type Entry, type Run, type Workload, warmTimes } from "./run.js";

/** A slow-down counts when its whole interval lies beyond this. A shared machine drifts by nearly as much. */
export const THRESHOLD = 0.2;

export interface Change {
  readonly workload: Workload;
  readonly name: string;
  readonly beforeMs: number;
  readonly afterMs?: number;
  /** After over before. */
  readonly ratio?: Estimate;
  readonly verdict:
    | "slower"
    | "faster"
    | "same"
    | "unclear"
    | "drifted"
    | "not repeated"
    | "too few samples"
    | "other input"
    | "not timed";
}

export interface Comparison {
  readonly changes: Change[];
  /** How this machine differs from the baseline's. */
  readonly differences: string[];
}

export const sameWorkload = (a: Workload, b: Workload): boolean =>
  a.problem === b.problem && a.shape === b.shape && a.description === b.description;

export function compareRuns(before: Run, after: Run): Comparison {
  const changes = before.workloads.flatMap((old) => {
    const workload = after.workloads.find((other) => sameWorkload(old, other));
    return old.entries.flatMap((entry): Change[] => {
      const now = workload?.entries.find(({ name }) => name === entry.name);
      if (!workload || !now || entry.result.state !== "timed") return [];
      const change = { workload, name: entry.name, beforeMs: median(warmTimes(entry)) };
      if (workload.inputHash !== old.inputHash) return [{ ...change, verdict: "other input" }];
      return [{ ...change, ...compareEntries(entry, now) }];
    });
  });
  const differences = Object.entries(before.machine).flatMap(([key, then]) => {
    const now = after.machine[key as keyof Run["machine"]];
    return now === then || now === null || then === null ? [] : `${key} was ${then}, and is ${now}`;
  });
  return { changes, differences };
}

function compareEntries(before: Entry, after: Entry): Pick<Change, "afterMs" | "ratio" | "verdict"> {
  if (after.result.state !== "timed")
    return { verdict: after.result.state === "over-budget" ? "slower" : "not timed" };
  const ratio = independentRatio(warmTimes(after), warmTimes(before));
  const measured = { afterMs: median(warmTimes(after)), ratio };
  if (!ratio.interval) return { ...measured, verdict: "too few samples" };
  // The C++ rows are a yardstick and not the code under test, so a change in them tells of the machine.
  const slower = after.kind === "native" ? "drifted" : "slower";
  if (ratio.interval.low > 1 + THRESHOLD) return { ...measured, verdict: slower };
  if (ratio.interval.high < 1 / (1 + THRESHOLD)) return { ...measured, verdict: "faster" };
  const isNarrow = ratio.interval.low >= 1 / (1 + THRESHOLD) && ratio.interval.high <= 1 + THRESHOLD;
  return { ...measured, verdict: isNarrow ? "same" : "unclear" };
}
