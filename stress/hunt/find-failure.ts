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
import { withoutStackOverflow } from "../programs/run/sanitizer.js";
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
  /** The first case that drew a sanitizer's report, or that failed but may not be valid. The search goes on past it. */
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
  const result = await batches.judge(problem, batch, judge.parts.leniency);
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
  if (input.isBeyondReference && searched.reported?.found.isInDoubt) return undefined;
  const judgement = await judge.run(input, { measure, confirm: true });
  // A failure on an input that is known to be valid comes before any that is in doubt.
  const comesFirst = ({ isInDoubt = false }: Judgement): boolean => {
    const { reported } = searched;
    return (
      !reported ||
      (Boolean(reported.found.isInDoubt) === isInDoubt ? position < reported.position : !isInDoubt)
    );
  };
  const report = (found: Judgement): undefined => {
    if (comesFirst(found)) searched.reported = { position, found };
  };
  if (judgement.verdict !== "pass")
    return judgement.isInDoubt ? report(judgement) : { position, found: judgement };

  coverage.cases++;
  if (!judgement.isChecked) coverage.unchecked++;
  if (judgement.isDeclined) {
    coverage.declined++;
    return undefined;
  }
  if (format && input.table)
    cover(coverage, format, input.table, position < CASES_SEARCHED && !input.isBeyondReference);
  if (plan) coverShape(coverage, plan.shape);

  const reports =
    isSanitized(source, position, planned) && comesFirst(judgement)
      ? await judge.target.inspect?.(input)
      : [];
  const [first] = withoutStackOverflow(reports);
  return first && report({ ...judgement, verdict: "undefined-behaviour", reportedAt: first.where });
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
