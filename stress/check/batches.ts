/** Sets a problem's exact solvers against each other on threads, with no text and no process between them. */

import { availableParallelism } from "node:os";
import { narrowFields } from "../../format/narrow.js";
import { positionsBelow, type Shard } from "../../foundation/workers.js";
import { openingLength } from "../../generators/cases/sequence.js";
import { type Conclusion, Scorecard } from "../../judge/conclusion.js";
import type { Jury } from "../../judge/jury.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import type { SearchOptions } from "../hunt/options.js";
import { search } from "../search/search.js";
import { BatchPool, type JudgedBatch } from "./batch/batch-pool.js";
import { type CaseSetSpec, LARGE_ROUNDS, LARGE_SIDE } from "./batch/case-sets.js";
import type { BatchResult } from "./batch/run-batch.js";
import { type Disagreement, explainDisagreement } from "./disagreement.js";

const DEFAULT_CASES = 5000;
const BATCH = 500;
const CASE_SECONDS = 10;
/** For a case of microseconds. A search that has lost its way would soon fill the heap, which nothing can catch. */
const TINY_CASE_SECONDS = 0.5;
const MOST_QUERIES = 100_000n;

export interface CaseSetResult {
  readonly summary: string;
  cases: number;
  conclusion: Conclusion;
  readonly naiveSkips: BatchResult["naiveSkips"];
}

export interface Agreement {
  readonly rounds: CaseSetResult[];
  readonly disagreement: Disagreement | null;
}

interface CaseSetPlan {
  readonly summary: string;
  readonly cases: CaseSetSpec;
  readonly count: number;
  /** The cases below this are large enough to go one at a time. */
  readonly singles: number;
}

type Failure = NonNullable<JudgedBatch["failure"]>;

interface Indices {
  readonly indices: number[];
  readonly input?: undefined;
}

/** This shard's part of so many cases. The first `singles` go one at a time. */
export function* batchesOf(
  count: number,
  singles: number,
  shard: Shard = { index: 1, count: 1 },
): Generator<Indices> {
  for (let next = shard.index - 1; next < count; ) {
    const indices: number[] = [];
    for (const end = Math.min(count, next + (next < singles ? 1 : BATCH)); next < end; next += shard.count)
      indices.push(next);
    yield { indices };
  }
}

export async function agreeInBatches(
  jury: Jury,
  problem: Problem,
  scorecard: Scorecard,
  options: SearchOptions & { readonly seed: number },
): Promise<Agreement> {
  const solvers = exactSolvers(problem);
  const jobs = options.jobs ?? availableParallelism();
  const batches = new BatchPool(jobs);
  const rounds: CaseSetResult[] = [];
  try {
    for (const { summary, cases, count, singles } of plansFor(problem, options.seed, options.cases)) {
      // A shard may have no part of a small set.
      if (positionsBelow(count, options.shard) === 0) continue;
      const seconds = cases.kind === "exhaustive" ? TINY_CASE_SECONDS : CASE_SECONDS;
      const round: CaseSetResult = { summary, cases: 0, conclusion: "inconclusive", naiveSkips: [] };
      rounds.push(round);
      const own = new Scorecard();
      const fails = async ({ indices }: Indices): Promise<Failure | undefined> => {
        const { statistics, naiveSkips, failure } = await batches.judge(jury, problem, {
          cases,
          indices,
          solvers,
          seconds,
        });
        round.cases += statistics.cases;
        round.naiveSkips.push(...naiveSkips);
        own.compared += statistics.cases - statistics.unchecked;
        options.onProgress?.({
          phase: `${problem.name}: ${cases.kind}`,
          done: round.cases,
          total: positionsBelow(count, options.shard),
        });
        return failure;
      };
      const hit = await search(batchesOf(count, singles, options.shard), fails, {
        workers: jobs,
        isOver: () => Boolean(options.signal?.aborted),
      });
      if (hit) own.add(hit.found.judgement);
      round.conclusion = own.conclusion;
      scorecard.include(own);
      if (!hit) continue;
      return { rounds, disagreement: await explainDisagreement(problem, hit.found, seconds, options) };
    }
    return { rounds, disagreement: null };
  } finally {
    await batches.close();
  }
}

function plansFor(
  { enumeration, format, shapes }: Problem,
  seed: number,
  cases = DEFAULT_CASES,
): CaseSetPlan[] {
  const { ranges } = narrowFields(format, ({ sizes }) =>
    sizes ? { min: 1n, max: sizes === "cells" ? BigInt(LARGE_SIDE) : MOST_QUERIES } : undefined,
  );
  const large = LARGE_ROUNDS * Object.keys(shapes).length;
  const largeSizes = `every shape, at ${LARGE_SIDE}×${LARGE_SIDE} and other large sizes`;
  const singles = openingLength({ format, shapes });
  return [
    ...(enumeration ? [{ ...enumeration, cases: { kind: "exhaustive" }, singles: 0 } as const] : []),
    { summary: "seeded cases, mostly small", cases: { kind: "seeded", seed, ranges }, count: cases, singles },
    { summary: largeSizes, cases: { kind: "large", seed }, count: large, singles: large },
  ];
}
