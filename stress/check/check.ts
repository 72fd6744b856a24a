/** Shows that a problem's exact solvers agree, and that each buggy one is caught and given its cause. */

import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { narrowFields } from "../../format/narrow.js";
import { UserError } from "../../foundation/errors.js";
import { firstHit, positionsBelow } from "../../foundation/workers.js";
import { openingLength } from "../../generators/cases/sequence.js";
import type { Conclusion } from "../../judge/conclusion.js";
import { conclude, Scorecard } from "../../judge/conclusion.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import type { Jury } from "../../judge/jury.js";
import { openJury } from "../../judge/open.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import type { Solution } from "../../judge/programs/solution.js";
import { BatchPool, type JudgedBatch } from "../batch/batch-pool.js";
import { type CaseSetSpec, LARGE_ROUNDS, LARGE_SIDE } from "../batch/case-sets.js";
import type { BatchResult } from "../batch/run-batch.js";
import { hunt, huntBefore } from "../hunt/hunt.js";
import type { HuntOptions } from "../hunt/options.js";
import { resolveOptions } from "../hunt/options.js";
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
  /** That of its hunt, where it was one. */
  readonly conclusion?: Conclusion;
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
  readonly conclusion: Conclusion;
  /** Nothing has failed. */
  readonly isSound: boolean;
  readonly warnings: string[];
}

interface CaseSetPlan {
  readonly summary: string;
  readonly cases: CaseSetSpec;
  readonly count: number;
  /** The cases below this are large enough to go one at a time. */
  readonly singles: number;
}

export interface CheckOptions extends HuntOptions {
  readonly seed: number;
  /** Solvers, modules and programs, in the place of the problem's exact solvers. */
  readonly solutions?: readonly string[];
}

type Failure = NonNullable<JudgedBatch["failure"]>;

type Agreement = Pick<CheckResult, "rounds" | "disagreement">;

export async function check(problem: Problem, options: CheckOptions): Promise<CheckResult> {
  const { solutions: named, signal } = options;
  const solvers = [...(named ?? exactSolvers(problem))];
  if (solvers.length === 0)
    throw new UserError(`${problem.name} has no solvers of its own. Name some with --solver`);
  const reference =
    options.reference ?? problem.references.find((name) => !named?.includes(name)) ?? solvers[0];
  const { jury, solutions } = await openJury(problem, solvers, { ...options, reference, defersSaved: true });
  try {
    const scorecard = new Scorecard();
    const reservations: Warning[] = [];
    // Solvers that take any input quickly, and need no helper, run many times faster in batches.
    const isBatched =
      problem.hasFastReferences && !named && !options.reference && !jury.checker && !jury.validator;
    const others = solutions.filter(({ id }) => id !== jury.reference?.runner.id);
    const agreement = isBatched
      ? await agreeInBatches(problem, scorecard, options)
      : await huntEach(jury, others, scorecard, reservations, options);
    const faults = agreement.disagreement || named ? [] : await checkBuggySolvers(problem, options);
    signal?.throwIfAborted();
    scorecard.failed += faults.filter(({ cause, declaredCause }) => cause !== declaredCause).length;
    // Each hunt has concluded for its own solution.
    const { conclusion, reasons } = await conclude({
      jury,
      solutions: isBatched ? solutions : [],
      scorecard,
      claim: "answers",
      tried: [],
      reservations,
      signal,
    });
    const warnings = [...new Set(describeWarnings(reasons))];
    return {
      problem: problem.name,
      solvers,
      ...agreement,
      faults,
      conclusion,
      isSound: conclusion !== "failed",
      warnings,
    };
  } finally {
    jury.shells.close();
  }
}

async function huntEach(
  jury: Jury,
  solutions: Solution[],
  scorecard: Scorecard,
  reservations: Warning[],
  options: CheckOptions,
): Promise<Agreement> {
  const rounds: CaseSetResult[] = [];
  for (const solution of solutions) {
    const { cases, compared, conclusion, counterexample, ...finding } = await huntBefore(
      jury,
      solution,
      resolveOptions(options),
    );
    rounds.push({
      summary: `${solution.name} against ${jury.reference?.name}`,
      cases: compared ?? cases,
      conclusion,
      naiveSkips: [],
    });
    scorecard.compared += compared ?? 0;
    if (conclusion === "inconclusive")
      reservations.push(...finding.warnings.map((note): Warning => ({ kind: "as-said", note })));
    if (!counterexample) continue;
    scorecard[conclusion === "failed" ? "failed" : "unconfirmed"]++;
    return {
      rounds,
      disagreement: {
        ...finding,
        counterexample,
        solver: solution.kind === "solver" ? solution.id : relative(".", solution.id),
      },
    };
  }
  return { rounds, disagreement: null };
}

async function agreeInBatches(
  problem: Problem,
  scorecard: Scorecard,
  options: CheckOptions,
): Promise<Agreement> {
  const solvers = exactSolvers(problem);
  const jobs = options.jobs ?? availableParallelism();
  const batches = new BatchPool(jobs);
  const rounds: CaseSetResult[] = [];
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
          scorecard.compared += statistics.cases - statistics.unchecked;
          options.onProgress?.({
            phase: `${problem.name}: ${cases.kind}`,
            done: round.cases,
            total: positionsBelow(count, options.shard),
          });
          return failure && { position: failure.index, found: failure };
        },
      });
      if (!hit) continue;
      scorecard.add(hit.found.judgement);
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

async function checkBuggySolvers(
  problem: Problem,
  { seed, shard, signal, onProgress }: CheckOptions,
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
