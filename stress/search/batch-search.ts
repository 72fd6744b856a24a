/** A hunt's generated cases, for a target and a reference that are both solvers, and so can run in batches. */

import type { Control } from "../../foundation/control.js";
import { firstHit, type Hit, positionsBelow } from "../../foundation/workers.js";
import { openingLength, TINY_CASES } from "../../generators/cases/sequence.js";
import { BrokenHelper } from "../../judge/helpers/reference.js";
import type { Jury } from "../../judge/jury.js";
import { type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import { BatchPool } from "../batch/batch-pool.js";
import type { Batch } from "../batch/run-batch.js";
import { type InputStatistics, mergeStatistics } from "../input-statistics.js";
import type { Failure } from "./case-trials.js";
import { type SearchBudget, SearchClock } from "./search-clock.js";

const BATCH = 512;

export async function searchInBatches(
  { problem, format, reference, leniency, limits, jobs }: Jury,
  target: Solution,
  { budget, seed, signal, onProgress }: { readonly seed: number; readonly budget: SearchBudget } & Control,
  statistics: InputStatistics,
): Promise<{ hit?: Failure; isPastOpening: boolean }> {
  if (!problem || !format || !reference) return { isPastOpening: true };
  const { shard } = budget;
  const opening = openingLength({ format, shapes: problem.shapes });
  const known = statistics.cases;
  const triedBelow = (index: number): number => known + positionsBelow(index, shard);
  const clock = new SearchClock(budget);
  const batches = new BatchPool(jobs);

  const scan = async (indices: number[]): Promise<Hit<Failure> | undefined> => {
    const batch: Batch = {
      cases: { kind: "seeded", seed, ranges: format.ranges },
      indices,
      solvers: [reference.name, target.name],
      seconds: TIME_ALLOWANCE * limits.seconds,
    };
    const { failure, ...result } = await batches.judge(problem, batch, leniency);
    mergeStatistics(statistics, result.statistics);
    onProgress?.({ phase: "hunting", done: statistics.cases });
    if (!failure) return undefined;
    const { index, solver, judgement } = failure;
    const { input, detail, outcome } = judgement;
    if (solver !== target.name)
      throw new BrokenHelper(`the reference ${solver} failed: ${detail}`, outcome.stderr, input.text);
    const draw = { input, source: "generated", strategy: "batch" } as const;
    return { position: index, found: { draw, judgement, cases: triedBelow(index + 1) } };
  };

  const hit = await firstHit({
    workers: jobs,
    shard,
    isOver: (index) =>
      triedBelow(index) >= positionsBelow(budget.cases, shard) ||
      Boolean(signal?.aborted) ||
      (index >= (shard?.index ?? 1) && clock.isOver(index >= opening)),
    // The tiny cases make one batch, and each large case of the opening makes its own.
    batchEnd: (index) =>
      index >= opening ? index + BATCH * (shard?.count ?? 1) : Math.max(index + 1, TINY_CASES),
    scan,
  }).finally(() => batches.close());
  return { hit: hit?.found, isPastOpening: statistics.cases >= triedBelow(opening) };
}
