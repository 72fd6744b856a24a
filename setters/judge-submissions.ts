/** Runs a package's submissions on its tests. The accepted ones go first, since the time limit may come from them. */

import { availableParallelism } from "node:os";
import type { Control } from "../foundation/control.js";
import { UserError } from "../foundation/errors.js";
import { inBatches } from "../foundation/workers.js";
import { isAccepted, isMeantToBeSlow, type Package, type Submission } from "../judge/package.js";
import { CompileError } from "../judge/programs/build/builder.js";
import { TIME_ALLOWANCE } from "../judge/programs/solution.js";
import { DEFAULT_LIMITS } from "../judge/statement.js";
import { type LoadedTest, smallestFirst } from "./loaded-test.js";
import { PATIENT_SECONDS, type PackageJudge } from "./package-judge.js";
import { isFailure, resultUnder, type SubmissionResult, type TestVerdict } from "./submission-results.js";
import { proposeTime, type SlowestRun, type TimeProposal } from "./time-limit.js";

export interface SubmissionOptions extends Control {
  /** Runs a submission on every test, however often it has been too slow. */
  readonly skipsNone?: boolean;
  /** While this holds, a submission that has failed a test is run on no more. */
  stopsAtFailure?(): boolean;
  /** Hears of each submission as soon as it has been judged. */
  onResult?(result: SubmissionResult): void;
  /** Only these are judged. The accepted ones still give the answers that are missing, and a time limit that is not stated. */
  readonly only?: readonly Submission[];
  /** The tests are only some of the package's, so a wrong submission may pass them, and no limit need be reached. */
  readonly isPart?: boolean;
}

export interface JudgedSubmissions {
  /** Of those that were asked for and could run, in the package's order. */
  readonly results: Map<Submission, SubmissionResult>;
  /** The first accepted submission that has run. */
  readonly model?: Submission;
  /** One that does not compile is the package's bug, where a missing toolchain is this machine's. */
  readonly notRun: { readonly name: string; readonly reason: string; readonly isCompileError: boolean }[];
  readonly timeLimit: number;
  readonly proposal: TimeProposal | null;
}

/** A submission that has been stopped so often in a group is not run on its larger tests. */
const MOST_STOPS = 3;

export async function judgeSubmissions(
  packageJudge: PackageJudge,
  { submissions, margins }: Package,
  tests: readonly LoadedTest[],
  options: SubmissionOptions,
): Promise<JudgedSubmissions> {
  const { only, isPart, onResult, onProgress } = options;
  const asked = submissions.filter((submission) => only?.includes(submission) ?? true);
  const verdicts = new Map<Submission, TestVerdict[]>();
  const notRun: JudgedSubmissions["notRun"] = [];
  let done = 0;
  const onJudged = (): void =>
    onProgress?.({ phase: "judging", done: ++done, total: tests.length * asked.length });
  const resultOf = (submission: Submission, limit = Number.POSITIVE_INFINITY): SubmissionResult => {
    const expected = { ...submission.expected, mayPass: isPart || submission.expected.mayPass };
    return resultUnder(limit, { ...submission, expected }, verdicts.get(submission) ?? []);
  };
  const judgeAll = (some: Submission[], seconds: number, limit?: number): Promise<void> =>
    inBatches(some, 1, availableParallelism(), async ([submission]) => {
      try {
        verdicts.set(
          submission,
          await judgeOnAll(packageJudge, submission, tests, seconds, options, onJudged),
        );
        if (asked.includes(submission)) onResult?.(resultOf(submission, limit));
      } catch (error) {
        // A helper that cannot be built throws here, and is not held against the submission.
        await packageJudge.jury();
        if (!(error instanceof UserError)) throw error;
        const { name } = submission;
        notRun.push({ name, reason: error.message, isCompileError: error instanceof CompileError });
      }
    });
  const slowestRuns = (some: Submission[]): SlowestRun[] =>
    some.flatMap((one) => resultOf(one).slowest ?? []);

  const stated = packageJudge.limits.seconds;
  const others = asked.filter((submission) => !isAccepted(submission));
  const accepted = (!stated && others.length > 0 ? submissions : asked).filter(isAccepted);
  await judgeAll(accepted, stated ? TIME_ALLOWANCE * stated : PATIENT_SECONDS, stated);
  const finished = slowestRuns(accepted).filter(({ isStopped }) => !isStopped);
  const proposed = proposeTime(finished, [], margins)?.seconds;
  const timeLimit = stated ?? proposed ?? DEFAULT_LIMITS.seconds;
  // A slow one must be followed far enough to tell whether either limit leaves its margin.
  await judgeAll(others, margins.slow * Math.max(timeLimit, proposed ?? 0), timeLimit);

  const judged = asked.filter((submission) => verdicts.has(submission));
  const model = accepted.find((submission) => verdicts.has(submission));
  if (only ? judged.length === 0 : !model)
    throw new UserError(`no ${only ? "such" : "accepted"} submission can be run: ${notRun[0].reason}`);
  const slow = slowestRuns(others.filter(isMeantToBeSlow));
  return {
    results: new Map(judged.map((submission) => [submission, resultOf(submission, timeLimit)])),
    model,
    notRun: notRun.sort((a, b) => a.name.localeCompare(b.name)),
    timeLimit,
    proposal: isPart || only ? null : proposeTime(finished, slow, margins),
  };
}

/** The tests run from the smallest, and come back in their own order. */
async function judgeOnAll(
  packageJudge: PackageJudge,
  submission: Submission,
  tests: readonly LoadedTest[],
  seconds: number,
  { skipsNone, stopsAtFailure }: SubmissionOptions,
  onJudged: () => void,
): Promise<TestVerdict[]> {
  const verdicts: TestVerdict[] = [];
  const stops = new Map<string, number>();
  let firstFailure = Number.POSITIVE_INFINITY;
  for (const test of smallestFirst(tests)) {
    const [at, { name, group }] = [tests.indexOf(test), test];
    // Unless every verdict must be an expected one, the first failure in the tests' own order decides.
    const isSettled = firstFailure < (submission.expected.isStrict ? tests.length : at);
    const isSkipped = !skipsNone && (stops.get(group) ?? 0) >= MOST_STOPS;
    const unrun = isSkipped ? "skipped" : isSettled && stopsAtFailure?.() && "not-run";
    const judged = unrun
      ? ({ verdict: unrun, seconds: 0 } as const)
      : await packageJudge.judge(submission, test, seconds);
    verdicts[at] = { test: name, group, ...judged };
    if (isFailure(submission, verdicts[at])) firstFailure = Math.min(firstFailure, at);
    if (judged.verdict === "time-limit") stops.set(group, (stops.get(group) ?? 0) + 1);
    onJudged();
  }
  return verdicts;
}
