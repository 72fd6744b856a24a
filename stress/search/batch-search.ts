/** A hunt's generated cases, for a target and a reference that are both solvers, and so can run in batches. */

import type { Control } from "../../foundation/control.js";
import { type Hit, positionsBelow, search } from "../../foundation/lanes.js";
import { openingLength, TINY_CASES } from "../../generators/cases/sequence.js";
import { BatchPool } from "../batch/batch-pool.js";
import type { Batch } from "../batch/run-batch.js";
import type { Settings } from "../hunt/options.js";
import type { HuntSetup } from "../hunt/setup.js";
import type { Judgement } from "../judge/judge.js";
import { BrokenHelper } from "../judge/reference.js";
import { TIME_ALLOWANCE } from "../judge/runner.js";
import type { Source } from "./case-source.js";
import { type Coverage, mergeCoverage } from "./coverage.js";

const BATCH = 512;

interface BatchOutcome {
  readonly hit?: { readonly judgement: Judgement; readonly source: Source; readonly cases: number };
  readonly isPastOpening: boolean;
}

export async function searchInBatches(
  { problem, format, judge, limits, jobs, source }: HuntSetup,
  { budget, seed, signal, onProgress }: Pick<Settings, "seed" | "budget"> & Control,
  coverage: Coverage,
  start: number,
): Promise<BatchOutcome> {
  const { reference, leniency } = judge.parts;
  if (!problem || !format || !reference || source.isReplay) return { isPastOpening: true };
  const { shard } = budget;
  const opening = openingLength({ format, shapes: problem.shapes });
  const cases = positionsBelow(budget.cases, shard) - source.fixed.length;
  const mustReach = budget.finishesOpening ? opening : (shard?.index ?? 1);
  const batches = new BatchPool(jobs);

  const scan = async (indices: number[]): Promise<Hit<Judgement> | undefined> => {
    const solvers = [reference.name, judge.target.name];
    const batch: Batch = {
      cases: { kind: "seeded", seed, ranges: format.ranges },
      indices,
      solvers,
      seconds: TIME_ALLOWANCE * limits.seconds,
    };
    const { failure, ...result } = await batches.judge(problem, batch, leniency);
    mergeCoverage(coverage, result.coverage);
    onProgress?.({ phase: "hunting", done: coverage.cases });
    if (!failure) return undefined;
    const { index, solver, judgement } = failure;
    if (solver === judge.target.name) return { position: index, found: judgement };
    throw new BrokenHelper(
      `the reference ${solver} failed: ${judgement.detail}`,
      judgement.stderr,
      judgement.input.text,
    );
  };
  try {
    const hit = await search({
      lanes: jobs,
      shard,
      isOver: (index) =>
        positionsBelow(index, shard) >= cases ||
        Boolean(signal?.aborted) ||
        (index >= mustReach && performance.now() > start + 1000 * budget.seconds),
      // The tiny cases make one batch, and each large case of the opening makes its own.
      batchEnd: (index) =>
        index >= opening ? index + BATCH * (shard?.count ?? 1) : Math.max(index + 1, TINY_CASES),
      scan,
    });
    const triedBelow = (index: number): number => source.fixed.length + positionsBelow(index, shard);
    return {
      hit: hit && { judgement: hit.found, source: "generated", cases: triedBelow(hit.position + 1) },
      isPastOpening: coverage.cases >= triedBelow(opening),
    };
  } finally {
    await batches.close();
  }
}
