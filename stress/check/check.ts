/** Shows that a problem's exact solvers agree, and that each buggy one is caught and given its cause. */

import { availableParallelism } from "node:os";
import { narrowFields } from "../../format/narrow.js";
import { UserError } from "../../foundation/errors.js";
import { firstHit, positionsBelow } from "../../foundation/workers.js";
import { openingLength } from "../../generators/cases/sequence.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import { BatchPool, type JudgedBatch } from "../batch/batch-pool.js";
import { type CaseSetSpec, LARGE_ROUNDS, LARGE_SIDE } from "../batch/case-sets.js";
import type { BatchResult } from "../batch/run-batch.js";
import { hunt } from "../hunt/hunt.js";
import type { SearchOptions } from "../hunt/options.js";
import { type Disagreement, explainDisagreement } from "./disagreement.js";

const DEFAULT_CASES = 5000;
const BATCH = 500;
const CASE_SECONDS = 10;
/** For a case of microseconds. A search that has lost its way would soon fill the heap, which nothing can catch. */
const TINY_CASE_SECONDS = 0.5;
const MOST_QUERIES = 100_000n;
/** Far more than any bug has needed. */
const BUG_CASES = 20_000;

export interface CaseSetResult {
  readonly summary: string;
  cases: number;
  readonly naiveSkips: BatchResult["naiveSkips"];
}

export interface BugCheck {
  readonly solver: string;
  readonly declaredCause: string;
  readonly isCaught: boolean;
  readonly cause: string | null;
  readonly cases: number;
}

export interface CheckResult {
  readonly problem: string;
  readonly solvers: string[];
  readonly rounds: CaseSetResult[];
  readonly disagreement: Disagreement | null;
  readonly faults: BugCheck[];
  readonly isSound: boolean;
}

interface CaseSetPlan {
  readonly summary: string;
  readonly cases: CaseSetSpec;
  readonly count: number;
  /** The cases below this are large enough to go one at a time. */
  readonly singles: number;
}

type Options = SearchOptions & { readonly seed: number };
type Failure = NonNullable<JudgedBatch["failure"]>;

export async function check(problem: Problem, options: Options): Promise<CheckResult> {
  const solvers = exactSolvers(problem);
  const jobs = options.jobs ?? availableParallelism();
  const batches = new BatchPool(jobs);
  const rounds: CaseSetResult[] = [];
  const result = { problem: problem.name, solvers, rounds };
  try {
    for (const { summary, cases, count, singles } of plansFor(problem, options.seed, options.cases)) {
      const seconds = cases.kind === "exhaustive" ? TINY_CASE_SECONDS : CASE_SECONDS;
      const round: CaseSetResult = { summary, cases: 0, naiveSkips: [] };
      rounds.push(round);
      const hit = await firstHit<Failure>({
        workers: jobs,
        shard: options.shard,
        isOver: (index) => index >= count || Boolean(options.signal?.aborted),
        batchEnd: (index) => index + (index < singles ? 1 : BATCH),
        scan: async (indices) => {
          const batch = { cases, indices, solvers, seconds };
          const { statistics, naiveSkips, failure } = await batches.judge(problem, batch);
          round.cases += statistics.cases;
          round.naiveSkips.push(...naiveSkips);
          options.onProgress?.({
            phase: `${problem.name}: ${cases.kind}`,
            done: round.cases,
            total: positionsBelow(count, options.shard),
          });
          return failure && { position: failure.index, found: failure };
        },
      });
      if (!hit) continue;
      const disagreement = await explainDisagreement(problem, hit.found, seconds, options);
      return { ...result, disagreement, faults: [], isSound: false };
    }
  } finally {
    await batches.close();
  }
  const faults = await checkBuggySolvers(problem, options);
  options.signal?.throwIfAborted();
  const isSound = faults.every(({ cause, declaredCause }) => cause === declaredCause);
  return { ...result, disagreement: null, faults, isSound };
}

function plansFor(
  { enumeration, format, shapes, name }: Problem,
  seed: number,
  cases = DEFAULT_CASES,
): CaseSetPlan[] {
  if (!enumeration) throw new UserError(`${name} cannot be checked, since its inputs cannot be enumerated`);
  const { ranges } = narrowFields(format, ({ sizes }) =>
    sizes ? { min: 1n, max: sizes === "cells" ? BigInt(LARGE_SIDE) : MOST_QUERIES } : undefined,
  );
  const large = LARGE_ROUNDS * Object.keys(shapes).length;
  const largeSizes = `every shape, at ${LARGE_SIDE}×${LARGE_SIDE} and other large sizes`;
  const singles = openingLength({ format, shapes });
  return [
    { summary: enumeration.summary, cases: { kind: "exhaustive" }, count: enumeration.count, singles: 0 },
    { summary: "seeded cases, mostly small", cases: { kind: "seeded", seed, ranges }, count: cases, singles },
    { summary: largeSizes, cases: { kind: "large", seed }, count: large, singles: large },
  ];
}

async function checkBuggySolvers(
  problem: Problem,
  { seed, shard, signal, onProgress }: Options,
): Promise<BugCheck[]> {
  const faulty = Object.entries(problem.solvers)
    .flatMap(([solver, { fault }]) => (fault ? { solver, declaredCause: fault.cause } : []))
    .filter((_, index) => !shard || index % shard.count === shard.index - 1);
  const checks: BugCheck[] = [];
  for (const { solver, declaredCause } of faulty) {
    onProgress?.({ phase: `${problem.name}: buggy solvers`, done: checks.length, total: faulty.length });
    const options = { seed, signal, jobs: 1, cases: BUG_CASES };
    const { verdict, cause, cases } = await hunt(problem, solver, options);
    checks.push({ solver, declaredCause, isCaught: verdict !== "pass", cause: cause?.id ?? null, cases });
  }
  return checks;
}
