/** For `check`: runs solvers on a batch of cases, with no process and no text, until the outputs for one differ. */

import type { Table } from "../../../format/table.js";
import { naiveCost } from "../../../judge/problem/naive-budget.js";
import type { Problem } from "../../../judge/problem/problem.js";
import { runSolver } from "../../../judge/problem/solver-runner.js";
import { withinSeconds } from "../../../judge/problem/solver-timeout.js";
import { type Outcome, timedOut } from "../../../judge/programs/solution.js";
import type { InputStatistics } from "../../input-statistics.js";
import { type CaseSetSpec, casesOf } from "./case-sets.js";

export interface Batch {
  readonly cases: CaseSetSpec;
  readonly indices: number[];
  /** The first gives the expected answer. `naive` is left out wherever it would take too long. */
  readonly solvers: string[];
  /** How long one case may take. */
  readonly seconds: number;
}

/** Only a candidate: the judge decides whether it is a failure. */
export interface Mismatch {
  readonly index: number;
  readonly solver: string;
  readonly outcome: Outcome;
  readonly expected?: Buffer;
}

export interface BatchResult {
  readonly statistics: Pick<InputStatistics, "cases" | "unchecked">;
  readonly naiveSkips: { shape?: string; why: string }[];
  /** All are of the one case that it stopped at. */
  readonly mismatches: Mismatch[];
}

export function runBatch(problem: Problem, batch: Batch): BatchResult {
  const caseAt = casesOf(problem, batch.cases);
  const result: BatchResult = { statistics: { cases: 0, unchecked: 0 }, naiveSkips: [], mismatches: [] };
  let done = 0;
  let [running] = batch.solvers;

  const solversFor = (table: Table, shape?: string): string[] => {
    const cost = batch.solvers.includes("naive") ? naiveCost(problem, table) : undefined;
    if (cost?.state !== "skipped") return batch.solvers;
    result.naiveSkips.push({ shape, why: cost.reason });
    return batch.solvers.filter((name) => name !== "naive");
  };
  const tryNext = (): boolean => {
    const index = batch.indices[done];
    const { table, shape } = caseAt(index);
    let expected: Buffer | undefined;
    const solvers = solversFor(table, shape);
    const mismatches: Mismatch[] = [];
    for (running of solvers) {
      const outcome = runSolver(problem, running, table);
      if (outcome.state === "answered") expected ??= outcome.output;
      if (outcome.state === "answered" && expected?.equals(outcome.output)) continue;
      mismatches.push({ index, solver: running, outcome, expected });
    }
    if (result.mismatches.push(...mismatches) > 0) return false;
    result.statistics.cases++;
    if (solvers.length < 2) result.statistics.unchecked++;
    return ++done < batch.indices.length;
  };

  // A timer costs more than a small case, so one covers the batch. When it runs out, the case that
  // it stopped starts again with a whole timer to itself.
  for (let stoppedAt = -1; ; stoppedAt = done) {
    const finished = withinSeconds(batch.seconds, () => {
      while (tryNext());
      return true;
    });
    if (finished) return result;
    if (done > stoppedAt) continue;
    return {
      ...result,
      mismatches: [{ index: batch.indices[done], solver: running, outcome: timedOut(batch.seconds) }],
    };
  }
}
