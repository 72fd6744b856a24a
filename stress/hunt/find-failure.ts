/** The first part of a hunt: tries case after case until one fails. */

import { TINY_CASES } from "../../generators/cases/sequence.js";
import { BatchPool } from "../batch/batch-pool.js";
import type { Batch } from "../batch/run-batch.js";
import { type Control, unlessInterrupted } from "../control.js";
import {
  CASES_SEARCHED,
  type Coverage,
  cover,
  coverShape,
  emptyCoverage,
  mergeCoverage,
} from "../coverage.js";
import type { Judgement } from "../judge/judge.js";
import { BrokenHelper } from "../judge/reference.js";
import { TIME_ALLOWANCE } from "../judge/runner.js";
import { type Hit, type Search, search } from "../search.js";
import type { CaseSource, PlannedCase } from "./case-source.js";
import type { Settings } from "./options.js";
import type { HuntSetup } from "./setup.js";

const BATCH = 512;
/** A sanitized run takes as long as twenty plain ones. */
const SANITIZED_EVERY = 101;
const FIRST_SANITIZED = 24;
const LARGEST_SANITIZED = 2;
/** Below this, an input says nothing about memory that a larger one will not. */
const MEASURED_BYTES = 2000;

export interface Searched {
  readonly coverage: Coverage;
  /** The lowest case that failed. */
  hit?: Hit<Judgement>;
  /** The first case that drew a sanitizer's report. */
  reported?: Hit<Judgement>;
}

export async function findFailure(
  setup: HuntSetup,
  settings: Pick<Settings, "seed" | "budget"> & Control,
): Promise<Searched> {
  const { source, jobs } = setup;
  const { budget, seed, signal, onProgress } = settings;
  const searched: Searched = { coverage: emptyCoverage() };
  const batches = new BatchPool(jobs);
  const deadline = performance.now() + 1000 * budget.seconds;
  const mustReach = budget.finishesOpening ? source.endOfOpening : (budget.shard?.index ?? 1);
  const isBatched = (position: number): boolean => setup.isBatched && position >= source.firstGenerated;

  const job: Search<Judgement> = {
    lanes: jobs,
    shard: budget.shard,
    isOver: (position) =>
      position >= budget.cases ||
      Boolean(signal?.aborted) ||
      (position >= mustReach && performance.now() > deadline),
    // The tiny cases make one batch, and each large case of the opening makes its own.
    batchEnd: (position) => {
      if (!isBatched(position)) return position + 1;
      if (position >= source.endOfOpening) return position + BATCH * (budget.shard?.count ?? 1);
      return Math.max(position + 1, source.firstGenerated + TINY_CASES);
    },
    scan: async (positions) => {
      const hit = await (isBatched(positions[0])
        ? tryBatch(setup, batches, seed, positions, searched)
        : tryCase(setup, positions[0], searched));
      onProgress?.({ phase: "hunting", done: searched.coverage.cases });
      return hit;
    },
  };
  try {
    searched.hit = await unlessInterrupted(signal, () => search(job));
    return searched;
  } finally {
    await batches.close();
  }
}

async function tryBatch(
  { problem, format, judge, limits, source }: HuntSetup,
  batches: BatchPool,
  seed: number,
  positions: number[],
  { coverage }: Searched,
): Promise<Hit<Judgement> | undefined> {
  const { reference } = judge.parts;
  if (!problem || !format || !reference) return undefined;
  const batch: Batch = {
    cases: { kind: "seeded", seed, ranges: format.ranges },
    indices: positions.map((position) => position - source.firstGenerated),
    solvers: [reference.name, judge.target.name],
    seconds: TIME_ALLOWANCE * limits.seconds,
  };
  const result = await batches.judge(problem, batch, judge.parts.tolerance);
  mergeCoverage(coverage, result.coverage);
  if (!result.failure) return undefined;
  const { index, solver, judgement } = result.failure;
  if (solver === judge.target.name) return { position: source.firstGenerated + index, found: judgement };
  throw new BrokenHelper(
    `the reference ${solver} failed: ${judgement.detail}`,
    judgement.stderr,
    judgement.input.text,
  );
}

async function tryCase(
  setup: HuntSetup,
  position: number,
  searched: Searched,
): Promise<Hit<Judgement> | undefined> {
  const { judge, format, program, source } = setup;
  const { coverage } = searched;
  const planned = await source.at(position);
  if (!planned) return undefined;
  const { input, plan } = planned;
  const measure =
    program && (position === 0 || plan?.tier === "largest" || input.text.length > MEASURED_BYTES);
  const judgement = await judge.run(input, { measure, confirm: true });
  if (judgement.verdict !== "pass") return { position, found: judgement };

  coverage.cases++;
  if (!judgement.isChecked) coverage.unchecked++;
  if (format && input.table)
    cover(coverage, format, input.table, position < CASES_SEARCHED && !input.isBeyondReference);
  if (plan) coverShape(coverage, plan.shape);

  const isFirst = (): boolean => !searched.reported || position < searched.reported.position;
  const reports =
    isSanitized(source, position, planned) && isFirst() ? await judge.target.inspect?.(input) : [];
  // Sanitized frames are larger, so their overflow says nothing about a run that went well.
  const report = reports?.find(({ message }) => message !== "stack-overflow");
  if (report && isFirst()) {
    searched.reported = {
      position,
      found: { ...judgement, verdict: "undefined-behaviour", reportedAt: report.where },
    };
  }
  return undefined;
}

function isSanitized(
  { firstGenerated, endOfOpening }: CaseSource,
  position: number,
  { plan, input }: PlannedCase,
): boolean {
  if (position < firstGenerated + FIRST_SANITIZED) return true;
  if (plan?.tier === "largest")
    return position < endOfOpening && position >= endOfOpening - LARGEST_SANITIZED;
  return position % SANITIZED_EVERY === 0 && input.text.length <= MEASURED_BYTES;
}
