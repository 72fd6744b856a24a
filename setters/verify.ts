/** Judges every submission of a package on every test, and checks the tests themselves. */

import { availableParallelism } from "node:os";
import type { Control } from "../foundation/control.js";
import { UserError } from "../foundation/errors.js";
import { inBatches } from "../foundation/workers.js";
import { type Account, type Conclusion, conclude } from "../judge/conclusion.js";
import { describeWarnings, type Warning } from "../judge/findings/warnings.js";
import { programOf } from "../judge/open.js";
import { isAccepted, isMeantToBeSlow, type Submission } from "../judge/package.js";
import { CompileError } from "../judge/programs/build/builder.js";
import { TIME_ALLOWANCE } from "../judge/programs/solution.js";
import { DEFAULT_LIMITS } from "../judge/statement.js";
import { accountOf } from "./account.js";
import { unreachedLimits } from "./limits-reached.js";
import type { LoadedTest } from "./loaded-test.js";
import { PATIENT_SECONDS, type PackageJudge } from "./package-judge.js";
import {
  type JudgingAll,
  judgeOnAll,
  resultUnder,
  type SubmissionResult,
  slowestRunOf,
  type TestVerdict,
} from "./submission-results.js";
import { identicalAmong, invalidLetThrough, junkLetThrough } from "./test-faults.js";
import type { Validity } from "./test-validity.js";
import { proposeTime, type SlowestRun, type TimeProposal } from "./time-limit.js";

export interface Verification {
  readonly conclusion: Conclusion;
  /** It has neither failed, nor is it unconfirmed. */
  readonly isSound: boolean;
  readonly tests: number;
  /** Whether there was a format or a validator to check them with. */
  readonly areTestsChecked: boolean;
  readonly invalid: { readonly test: string; readonly reason: string }[];
  /** The inputs in `data/invalid_input` that the validators accept. */
  readonly notRefused: string[];
  readonly submissions: SubmissionResult[];
  /** One that does not compile is the package's fault, where a missing toolchain is this machine's. */
  readonly notRun: { readonly name: string; readonly reason: string; readonly isCompileError: boolean }[];
  /** The tests that were read as clean files, as a judge would not read them. */
  readonly unclean: string[];
  /** The limits of the format that no test reaches. Null where there is no format. */
  readonly unreached: string[] | null;
  readonly timeLimit: number;
  /** Otherwise it is the proposed one. */
  readonly isTimeLimitStated: boolean;
  readonly proposal: TimeProposal | null;
  /** The tests with no answer of their own, which got that of the first accepted submission. */
  readonly unanswered: string[];
  readonly answeredBy: string;
  readonly unsupported: string[];
  /** Why it is inconclusive or unconfirmed, if it is. */
  readonly warnings: string[];
}

export interface VerifyOptions extends Control, Pick<JudgingAll, "skipsNone" | "stopsAtFailure"> {
  /** Hears of each submission as soon as it has been judged. */
  onResult?(result: SubmissionResult): void;
  /** Only these are judged. The accepted ones still give the answers that are missing, and a time limit that is not stated. */
  readonly only?: readonly Submission[];
  /** The tests are only some of the package's, so a wrong submission may pass them, and no limit need be reached. */
  readonly isPart?: boolean;
  /** Those of a command that has more to show than `verify` has. */
  readonly reservations?: Account["reservations"];
}

export async function verify(
  packageJudge: PackageJudge,
  { onProgress, onResult, only, isPart, signal, reservations = [], ...judging }: VerifyOptions = {},
  setting = packageJudge.setting,
): Promise<Verification> {
  const { submissions, margins } = setting;
  if (setting.tests.length === 0)
    throw new UserError(
      setting.interactor
        ? "the package has no test to start from. Save one hidden input as data/secret/1.in"
        : "the package has no test to start from. Save one as data/sample/1.in and 1.ans, or as tests/1.in and 1.out",
    );
  if (!submissions.some(isAccepted))
    throw new UserError(
      "there is no accepted submission that gridbench can run. Put one in submissions/accepted/",
    );
  const given = setting.tests.map(packageJudge.testOf);
  const workers = availableParallelism();

  const validity = new Map<LoadedTest, Validity>();
  await inBatches(given, 1, workers, async ([test]) => {
    onProgress?.({ phase: "checking the tests", done: validity.size, total: given.length });
    validity.set(test, await packageJudge.validityOf(test));
  });

  const notRun: Verification["notRun"] = [];
  const unlessUnrunnable = <Result>(
    { name }: Submission,
    task: Promise<Result>,
  ): Promise<Result | undefined> =>
    task.catch(async (error) => {
      // A helper that cannot be built is no fault of this submission's.
      await packageJudge.jury();
      if (!(error instanceof UserError)) throw error;
      return void notRun.push({ name, reason: error.message, isCompileError: error instanceof CompileError });
    });
  const tests = await withAnswers(packageJudge, given, submissions.filter(isAccepted));

  const verdicts = new Map<Submission, TestVerdict[]>();
  let done = 0;
  const onJudged = (): void =>
    onProgress?.({ phase: "judging", done: ++done, total: tests.length * (only ?? submissions).length });
  const stated = packageJudge.limits.seconds;
  const isAsked = (submission: Submission): boolean => only?.includes(submission) ?? true;
  const resultOf: typeof resultUnder = (limit, submission, own) =>
    resultUnder(
      limit,
      isPart ? { ...submission, expected: { ...submission.expected, mayPass: true } } : submission,
      own,
    );
  const judgeAll = (some: Submission[], seconds: number, limit = Number.POSITIVE_INFINITY): Promise<void> =>
    inBatches(some, 1, workers, async ([submission]) => {
      const own = await unlessUnrunnable(
        submission,
        judgeOnAll(packageJudge, submission, tests, { ...judging, seconds, onJudged }),
      );
      if (own) verdicts.set(submission, own);
      if (own && isAsked(submission)) onResult?.(resultOf(limit, submission, own));
    });
  const slowestRuns = (isWanted: (submission: Submission) => boolean): SlowestRun[] =>
    submissions
      .filter(isWanted)
      .flatMap((submission) => slowestRunOf(submission, verdicts.get(submission) ?? []) ?? []);

  const accepted = submissions.filter(isAccepted);
  const needsLimit = !stated && submissions.some((other) => isAsked(other) && !isAccepted(other));
  await judgeAll(
    needsLimit ? accepted : accepted.filter(isAsked),
    stated ? TIME_ALLOWANCE * stated : PATIENT_SECONDS,
    stated,
  );
  const finished = slowestRuns(isAccepted).filter(({ isStopped }) => !isStopped);
  const proposed = proposeTime(finished, [], margins)?.seconds;
  const timeLimit = stated ?? proposed ?? DEFAULT_LIMITS.seconds;
  // A slow one must be followed far enough to tell whether either limit leaves its margin.
  await judgeAll(
    submissions.filter((submission) => !isAccepted(submission) && isAsked(submission)),
    margins.slow * Math.max(timeLimit, proposed ?? 0),
    timeLimit,
  );

  const results = submissions.filter(isAsked).flatMap((submission) => {
    const own = verdicts.get(submission);
    return own ? resultOf(timeLimit, submission, own) : [];
  });
  const model = submissions.find((submission) => isAccepted(submission) && verdicts.has(submission));
  if (only ? results.length === 0 : !model)
    throw new UserError(`no ${only ? "such" : "accepted"} submission can be run: ${notRun[0].reason}`);
  // On a part of the tests, a sound checker may have nothing to reject.
  const faults = model && setting === packageJudge.setting ? await packageJudge.tryHelpers(model, tests) : [];
  const junk = (await junkLetThrough(packageJudge, isPart ? [] : given)) ?? [];
  const notRefused = isPart ? [] : await invalidLetThrough(packageJudge);
  const areInvalidUntried =
    Boolean(setting.invalidTests?.length) && !(await packageJudge.hasWholeValidator());

  const invalid = given.flatMap((test) => {
    const isSkipped = results.some(({ tests }) =>
      tests.some((own) => own.test === test.name && own.isSkipped),
    );
    const reason =
      validity.get(test)?.refusal ??
      (isSkipped && `the ${setting.checker ? "checker" : "interactor"} skips it, as not valid`);
    return reason ? { test: test.name, reason } : [];
  });
  const reached = new Set([...validity.values()].flatMap((test) => test.reached));
  const { problem } = packageJudge;

  const jury = await packageJudge.jury();
  const { conclusion, reasons } = await conclude({
    ...(await accountOf(
      packageJudge,
      setting,
      results,
      invalid.length + notRefused.length + notRun.filter(({ isCompileError }) => isCompileError).length,
    )),
    claim: "tests",
    reservations: [
      ...reservations,
      faults.find(({ kind }) => kind === "checker-accepts-nothing"),
      setting.missingTests.length > 0 && { kind: "tests-missing", names: setting.missingTests },

      notRun.length > 0 && { kind: "submissions-not-run", count: notRun.length },
      [...verdicts].some(
        ([{ expected }, own]) => expected.isStrict && own.some(({ verdict }) => verdict === "not-run"),
      ) && { kind: "not-all-judged" },
      Boolean(isPart || only) && { kind: "part-verified" },
    ],
    signal,
  });
  return {
    conclusion,
    isSound: conclusion !== "failed" && conclusion !== "unconfirmed",
    tests: tests.length,
    areTestsChecked: Boolean(problem ?? jury.validator),
    invalid,
    notRefused,
    submissions: results,
    notRun: notRun.sort((a, b) => a.name.localeCompare(b.name)),
    unclean:
      setting.kind === "kattis" ? given.filter(({ isUnclean }) => isUnclean).map(({ name }) => name) : [],
    unreached: problem ? (isPart ? [] : unreachedLimits(problem, reached)) : null,
    timeLimit,
    isTimeLimitStated: stated !== undefined,
    proposal: isPart || only ? null : proposeTime(finished, slowestRuns(isMeantToBeSlow), margins),
    unanswered: setting.interactor ? [] : given.filter(({ hasAnswer }) => !hasAnswer).map(({ name }) => name),
    answeredBy: (model && !only ? model : accepted[0]).name,
    unsupported: [
      ...setting.unsupported,
      ...jury.unbuilt,
      ...(areInvalidUntried ? ["the invalid inputs, which need every validator to run"] : []),
    ],
    warnings: describeWarnings([
      ...new Set([...reasons, ...faults]),
      junk.length > 0 && { kind: "lax-validator", junk },
      ...(await notesOnSlow(packageJudge, submissions, results)),
      ...identicalAmong(given),
      packageJudge.overridden,
      conclusion === "unconfirmed" && { kind: "needs-checker" },
    ]),
  };
}

/** One that is too slow here may have run with another toolchain than the package's tools use. */
function notesOnSlow(
  packageJudge: PackageJudge,
  submissions: readonly Submission[],
  results: SubmissionResult[],
): Promise<(Warning | undefined)[]> {
  const slow = submissions.filter(({ name }) =>
    results.some((result) => result.name === name && result.surprise?.verdict === "time-limit"),
  );
  return Promise.all(slow.map(async (one) => programOf(await packageJudge.runnerOf(one))?.program.note));
}

/** A test with none gets that of the first accepted submission that can be built. */
export async function withAnswers(
  packageJudge: PackageJudge,
  tests: readonly LoadedTest[],
  [model, ...others]: readonly Submission[],
): Promise<LoadedTest[]> {
  const answered: LoadedTest[] = [];
  for (const test of tests) {
    const result = await packageJudge.answered(test, model).catch((error) => {
      if (!(error instanceof UserError) || others.length === 0) throw error;
    });
    if (!result) return withAnswers(packageJudge, tests, others);
    if ("verdict" in result)
      throw new UserError(`${test.name} has no answer, and ${model.name} gives none: ${result.detail}`);
    answered.push(result);
  }
  return answered;
}

/** The submissions that should fail, and pass every test. */
export const survivorsIn = ({ submissions }: Verification): string[] =>
  submissions
    .filter(({ verdict, isAsExpected }) => verdict === "pass" && !isAsExpected)
    .map(({ name }) => name);
