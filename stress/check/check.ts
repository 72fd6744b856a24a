/** Shows that a problem's exact solvers agree, and that each buggy one is caught and given its cause. */

import { relative } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { type Conclusion, conclude, Scorecard } from "../../judge/conclusion.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import type { Jury } from "../../judge/jury.js";
import { openJury } from "../../judge/open.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import type { Solution } from "../../judge/programs/solution.js";
import { hunt, huntBefore } from "../hunt/hunt.js";
import { type HuntOptions, resolveOptions } from "../hunt/options.js";
import { type Agreement, agreeInBatches, type CaseSetResult } from "./batches.js";

/** Far more than any bug has needed. */
const BUG_CASES = 20_000;

export interface BugCheck {
  readonly solver: string;
  readonly declaredCause: string;
  readonly isCaught: boolean;
  readonly cause: string | null;
  readonly cases: number;
}

export interface CheckResult extends Agreement {
  readonly problem: string;
  readonly solvers: string[];
  readonly faults: BugCheck[];
  readonly conclusion: Conclusion;
  /** Nothing has failed. */
  readonly isSound: boolean;
  readonly warnings: string[];
}

export interface CheckOptions extends HuntOptions {
  readonly seed: number;
  /** Solvers, modules and programs, instead of the problem's exact solvers. */
  readonly solutions?: readonly string[];
}

export async function check(problem: Problem, options: CheckOptions): Promise<CheckResult> {
  const { solutions: named, signal } = options;
  const solvers = [...(named ?? exactSolvers(problem))];
  if (solvers.length === 0)
    throw new UserError(`${problem.name} has no solvers of its own. Name some with --solver`);
  const reference =
    options.reference ?? problem.references.find((name) => !named?.includes(name)) ?? problem.references[0];
  const { jury, solutions } = await openJury(problem, solvers, { ...options, reference, defersSaved: true });
  try {
    const scorecard = new Scorecard();
    const said = new Set<string>();
    // Solvers that take any input quickly, and need no helper, run many times faster in batches. It takes three to tell which one is wrong.
    const isBatched =
      problem.hasFastReferences &&
      solvers.length > 2 &&
      !(named ?? options.reference ?? jury.checker ?? jury.validator);
    const others = solutions.filter(({ id }) => id !== jury.reference?.runner.id);
    const agreement = isBatched
      ? await agreeInBatches(jury, problem, scorecard, options)
      : await huntEach(jury, others, scorecard, said, options);
    const faults = agreement.disagreement || named ? [] : await checkBuggySolvers(problem, options);
    signal?.throwIfAborted();
    scorecard.failed += faults.filter(({ cause, declaredCause }) => cause !== declaredCause).length;
    const isInconclusive = agreement.rounds.some((round) => round.conclusion === "inconclusive");
    // Each hunt has concluded for its own solution.
    const { conclusion, reasons } = await conclude({
      jury,
      solutions: isBatched ? solutions : [],
      scorecard,
      claim: "answers",
      tried: [],
      reservations: [isInconclusive && { kind: "hunt-inconclusive" }],
      signal,
    });
    const warnings = [...new Set([...describeWarnings(reasons), ...said])];
    const isSound = conclusion !== "failed";
    return { problem: problem.name, solvers, ...agreement, faults, conclusion, isSound, warnings };
  } finally {
    jury.shells.close();
  }
}

async function huntEach(
  jury: Jury,
  solutions: Solution[],
  scorecard: Scorecard,
  said: Set<string>,
  options: CheckOptions,
): Promise<Agreement> {
  const rounds: CaseSetResult[] = [];
  const rival = jury.reference?.name ?? jury.checker?.name ?? "nothing";
  for (const [at, solution] of solutions.entries()) {
    const result = await huntBefore(jury, solution, resolveOptions(options));
    const { cases, compared, conclusion, counterexample, ...finding } = result;
    const summary = `${solution.name} against ${rival}`;
    rounds.push({ summary, cases: compared ?? cases, conclusion, naiveSkips: [] });
    scorecard.compared += compared ?? 0;
    if (counterexample) {
      scorecard[conclusion === "failed" ? "failed" : "unconfirmed"]++;
      const solver = solution.kind === "solver" ? solution.id : relative(".", solution.id);
      const names = solutions.slice(at + 1).map(({ name }) => name);
      for (const text of describeWarnings([names.length > 0 && { kind: "left-unchecked", names }]))
        said.add(text);
      return { rounds, disagreement: { ...finding, counterexample, solver } };
    }
    for (const warning of finding.warnings) said.add(warning);
  }
  return { rounds, disagreement: null };
}

async function checkBuggySolvers(problem: Problem, options: CheckOptions): Promise<BugCheck[]> {
  const { seed, shard, signal, onProgress } = options;
  const buggy = Object.entries(problem.solvers)
    .flatMap(([solver, { bug }]) => (bug ? { solver, declaredCause: bug.cause } : []))
    .filter((_, index) => !shard || index % shard.count === shard.index - 1);
  const checks: BugCheck[] = [];
  for (const { solver, declaredCause } of buggy) {
    onProgress?.({ phase: `${problem.name}: buggy solvers`, done: checks.length, total: buggy.length });
    const hunting = { seed, signal, jobs: 1, cases: BUG_CASES, explain: true };
    const { verdict, cause, cases } = await hunt(problem, solver, hunting);
    checks.push({ solver, declaredCause, isCaught: verdict !== "pass", cause: cause?.id ?? null, cases });
  }
  return checks;
}
