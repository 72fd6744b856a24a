/** Sets a problem's exact solvers against each other on threads, with no text and no process between them. */

import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { positionsBelow } from "../../foundation/workers.js";
import { TableCase } from "../../generators/case.js";
import { type Conclusion, Scorecard } from "../../judge/conclusion.js";
import { answered, decide, isWrong } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import { exactSolvers, moduleOf, type Problem } from "../../judge/problem/problem.js";
import type { SearchOptions } from "../hunt/options.js";
import { search } from "../search/search.js";
import { caseSetsOf } from "./batch/case-sets.js";
import { type Batch, type BatchResult, runBatch } from "./batch/run-batch.js";
import { type Disagreement, explainDisagreement, type Suspicion } from "./disagreement.js";

const BATCH = 500;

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

interface Indices {
  readonly indices: number[];
  readonly input?: undefined;
}

/** This shard's part of so many cases. The first `singles` go one at a time. */
export function* batchesOf(
  count: number,
  singles: number,
  shard = { index: 1, count: 1 },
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
  const { seed, shard, signal, onProgress, jobs = availableParallelism() } = options;
  const [solvers, module] = [exactSolvers(problem), moduleOf(problem)];
  let pool: Tinypool | undefined;
  let batches = 0;
  /** The threads start late, since most bugs fall to the first batch. */
  const run = async (batch: Batch): Promise<BatchResult> => {
    if (jobs === 1 || !module || batches++ === 0) return runBatch(problem, batch);
    const filename = new URL("./batch/run-batch.js", import.meta.url).href;
    // The caller's own flags, such as --input-type, may not suit a worker.
    pool ??= new Tinypool({ filename, minThreads: jobs, maxThreads: jobs, execArgv: [] });
    return pool.run({ module, ...batch });
  };

  const rounds: CaseSetResult[] = [];
  try {
    for (const [set, cases] of Object.entries(caseSetsOf(problem, seed, options.cases))) {
      const total = positionsBelow(cases.count, shard);
      // A shard may have no part of a small set.
      if (total === 0) continue;
      const round: CaseSetResult = {
        summary: cases.summary,
        cases: 0,
        conclusion: "inconclusive",
        naiveSkips: [],
      };
      const own = new Scorecard();
      const fails = async ({ indices }: Indices): Promise<Suspicion | undefined> => {
        const { passed, compared, naiveSkips, mismatches } = await run({ set, seed, indices, solvers });
        round.cases += passed;
        round.naiveSkips.push(...naiveSkips);
        own.compared += compared;
        onProgress?.({ phase: `${problem.name}: ${set}`, done: round.cases, total });
        if (mismatches.length === 0) return undefined;
        const [index, ...rest] = indices.slice(passed);
        const input = new TableCase(problem.format, cases.at(index).table);
        for (const { solver, outcome, expected } of mismatches) {
          // A Buffer comes back from a worker as a plain array of bytes.
          const restored = outcome.state === "answered" ? answered(Buffer.from(outcome.output)) : outcome;
          const judgement = await decide(jury, input, restored, answered(Buffer.from(expected ?? [])));
          if (isWrong(judgement)) return { solver, judgement };
        }
        round.cases++;
        own.compared++;
        return rest.length > 0 ? fails({ indices: rest }) : undefined;
      };
      const budget = { workers: jobs, isOver: () => Boolean(signal?.aborted) };
      const hit = await search(batchesOf(cases.count, cases.singles, shard), fails, budget);
      if (hit) own.add(hit.found.judgement);
      rounds.push({ ...round, conclusion: own.conclusion });
      scorecard.include(own);
      if (hit)
        return {
          rounds,
          disagreement: await explainDisagreement(problem, hit.found, cases.seconds, options),
        };
    }
    return { rounds, disagreement: null };
  } finally {
    await pool?.destroy();
  }
}
