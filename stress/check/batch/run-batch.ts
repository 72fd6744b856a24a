/** For `check`: runs solvers on a batch of cases, with no process and no text, until the outputs for one differ. */

import { withinSeconds } from "../../../foundation/in-time.js";
import { loadProblem } from "../../../judge/problem/modules.js";
import { naiveCost } from "../../../judge/problem/naive-budget.js";
import type { Problem } from "../../../judge/problem/problem.js";
import { runSolver } from "../../../judge/problem/solver-runner.js";
import { type Outcome, timedOut } from "../../../judge/programs/solution.js";
import { caseSetsOf } from "./case-sets.js";

export interface Batch {
  /** The name of its set of cases. */
  readonly set: string;
  readonly seed: number;
  readonly indices: number[];
  /** The first gives the expected answer. `naive` is left out wherever it would take too long. */
  readonly solvers: string[];
}

export interface BatchResult {
  /** How many cases drew no mismatch, and how many of those had two outputs to compare. */
  passed: number;
  compared: number;
  readonly naiveSkips: { shape?: string; why: string }[];
  /** All are of the next case. The judge decides whether any is a failure. */
  mismatches: { solver: string; outcome: Outcome; expected?: Buffer }[];
}

export function runBatch(problem: Problem, batch: Batch): BatchResult {
  const { at, seconds } = caseSetsOf(problem, batch.seed)[batch.set];
  const result: BatchResult = { passed: 0, compared: 0, naiveSkips: [], mismatches: [] };
  let [running] = batch.solvers;

  const tryNext = (): boolean => {
    const { table, shape } = at(batch.indices[result.passed]);
    const cost = batch.solvers.includes("naive") ? naiveCost(problem, table) : undefined;
    if (cost?.state === "skipped") result.naiveSkips.push({ shape, why: cost.reason });
    const solvers =
      cost?.state === "skipped" ? batch.solvers.filter((name) => name !== "naive") : batch.solvers;
    let expected: Buffer | undefined;
    result.mismatches = [];
    for (running of solvers) {
      const outcome = runSolver(problem, running, table);
      if (outcome.state === "answered") expected ??= outcome.output;
      if (outcome.state === "answered" && expected?.equals(outcome.output)) continue;
      result.mismatches.push({ solver: running, outcome, expected });
    }
    if (result.mismatches.length > 0) return false;
    if (solvers.length > 1) result.compared++;
    return ++result.passed < batch.indices.length;
  };
  const tryRest = (): true => {
    while (tryNext());
    return true;
  };

  // A timer costs more than a small case, so one covers the batch. When it runs out, the case that
  // it stopped starts again with a whole timer to itself.
  let stoppedAt = -1;
  while (!withinSeconds(seconds, tryRest)) {
    if (result.passed === stoppedAt)
      return { ...result, mismatches: [{ solver: running, outcome: timedOut(seconds) }] };
    stoppedAt = result.passed;
  }
  return result;
}

export default async function runInWorker(task: Batch & { module: string }): Promise<BatchResult> {
  return runBatch(await loadProblem(task.module), task);
}
