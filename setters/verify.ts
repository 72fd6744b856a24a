/** Judges every submission of a package on every test, and checks the tests themselves. */

import { availableParallelism } from "node:os";
import { UserError } from "../foundation/errors.js";
import { inBatches } from "../foundation/workers.js";
import { type Account, type Conclusion, conclude, savedFailures } from "../judge/conclusion.js";
import { describeWarnings, type Warning } from "../judge/findings/warnings.js";
import { programOf } from "../judge/open.js";
import { isAccepted } from "../judge/package.js";
import { accountOf } from "./account.js";
import { type JudgedSubmissions, judgeSubmissions, type SubmissionOptions } from "./judge-submissions.js";
import { invalidLetThrough, junkLetThrough, tryJudges } from "./judge-trials.js";
import { unreachedLimits } from "./limits-reached.js";
import type { LoadedTest } from "./loaded-test.js";
import type { PackageJudge } from "./package-judge.js";
import type { SubmissionResult } from "./submission-results.js";

export interface Verification extends Pick<JudgedSubmissions, "notRun" | "timeLimit" | "proposal"> {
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
  /** The tests that were read as clean files, as a judge would not read them. */
  readonly unclean: string[];
  /** The limits of the format that no test reaches. Null where there is no format. */
  readonly unreached: string[] | null;
  /** Otherwise the time limit is the proposed one. */
  readonly isTimeLimitStated: boolean;
  /** The tests with no answer of their own, which got that of the first accepted submission. */
  readonly unanswered: string[];
  readonly answeredBy: string;
  readonly unsupported: string[];
  /** Why it is inconclusive or unconfirmed, if it is. */
  readonly warnings: string[];
}

export interface VerifyOptions extends SubmissionOptions {
  /** Those of a command that has more to show than `verify` has. */
  readonly reservations?: Account["reservations"];
}

export async function verify(
  packageJudge: PackageJudge,
  options: VerifyOptions = {},
  setting = packageJudge.setting,
): Promise<Verification> {
  const { only, isPart, onProgress, signal, reservations = [] } = options;
  const { misnamed = [] } = setting;
  const accepted = setting.submissions.filter(isAccepted);
  if (setting.tests.length === 0)
    throw new UserError(
      setting.interactor
        ? "the package has no test to start from. Save one hidden input as data/secret/1.in"
        : "the package has no test to start from. Save one as data/sample/1.in and 1.ans, or as tests/1.in and 1.out",
    );
  if (accepted.length === 0)
    throw new UserError(
      "there is no accepted submission that gridbench can run. Put one in submissions/accepted/",
    );
  const given = setting.tests.map(packageJudge.testOf);
  const refusals = new Map<LoadedTest, string | undefined>();
  await inBatches(given, 1, availableParallelism(), async ([test]) => {
    onProgress?.({ phase: "checking the tests", done: refusals.size, total: given.length });
    refusals.set(test, (await packageJudge.validityOf(test)).refusal);
  });

  const tests = await packageJudge.withAnswers(given, accepted);
  const judged = await judgeSubmissions(packageJudge, setting, tests, options);
  const { results, model, notRun } = judged;
  const submissions = [...results.values()];
  const invalid = given.flatMap((test, at) => {
    const isSkipped = submissions.some((result) => result.tests[at].isSkipped);
    const reason =
      refusals.get(test) ??
      (isSkipped && `the ${setting.checker ? "checker" : "interactor"} skips it, as not valid`);
    return reason ? { test: test.name, reason } : [];
  });

  // On a part of the tests, a sound checker may have nothing to reject.
  const bugs = model && setting === packageJudge.setting ? await tryJudges(packageJudge, model, tests) : [];
  const junk = (await junkLetThrough(packageJudge, isPart ? [] : given)) ?? [];
  const notRefused = isPart ? [] : await invalidLetThrough(packageJudge);
  const areInvalidUntried = setting.invalidTests?.length && !(await packageJudge.hasWholeValidator());

  const defects = [...invalid, ...notRefused, ...notRun.filter(({ isCompileError }) => isCompileError)];
  const account = await accountOf(packageJudge, setting, results, defects.length);
  const { conclusion, reasons } = await conclude({
    ...account,
    claim: "tests",
    reservations: [
      ...reservations,
      bugs.find(({ kind }) => kind === "checker-accepts-nothing"),
      setting.missingTests.length > 0 && { kind: "tests-missing", names: setting.missingTests },
      misnamed.length > 0 && { kind: "submissions-misnamed", folders: misnamed },
      notRun.length > 0 && { kind: "submissions-not-run", count: notRun.length },
      [...results].some(
        ([{ expected }, own]) => expected.isStrict && own.tests.some(({ verdict }) => verdict === "not-run"),
      ) && { kind: "not-all-judged" },
      Boolean(isPart || only) && { kind: "part-verified" },
    ],
    signal,
  });

  // One that is too slow here may have run with another toolchain than the package's tools use.
  const notesOnSlow = [...results]
    .filter(([, { surprise }]) => surprise?.verdict === "time-limit")
    .map(async ([submission]) => programOf(await packageJudge.runnerOf(submission))?.program.note);
  const { problem } = packageJudge;
  const reached = await packageJudge.limitsReachedBy(given);
  return {
    conclusion,
    isSound: conclusion !== "failed" && conclusion !== "unconfirmed",
    tests: tests.length,
    areTestsChecked: Boolean(problem ?? account.jury.validator),
    invalid,
    notRefused,
    submissions,
    notRun,
    unclean: setting.kind === "kattis" ? given.flatMap((test) => (test.isUnclean ? test.name : [])) : [],
    unreached: problem ? (isPart ? [] : unreachedLimits(problem, reached)) : null,
    timeLimit: judged.timeLimit,
    isTimeLimitStated: packageJudge.limits.seconds !== undefined,
    proposal: judged.proposal,
    unanswered: setting.interactor ? [] : given.flatMap((test) => (test.answerDigest ? [] : test.name)),
    answeredBy: (model && !only ? model : accepted[0]).name,
    unsupported: [
      ...setting.unsupported,
      ...account.jury.unbuilt,
      ...(areInvalidUntried ? ["the invalid inputs, which need every validator to run"] : []),
    ],
    warnings: describeWarnings([
      ...new Set([...reasons, ...bugs]),
      // A wrong submission that passes must not hide an accepted one that is known to fail.
      ...(conclusion === "failed" && setting === packageJudge.setting ? await savedFailures(account) : []),
      junk.length > 0 && { kind: "lax-validator", junk },
      ...(await Promise.all(notesOnSlow)),
      ...identicalAmong(given),
      packageJudge.overridden,
      conclusion === "unconfirmed" && { kind: "needs-checker" },
    ]),
  };
}

/** Groups may well share a test, and a sample may be a secret test too. */
function identicalAmong(tests: readonly LoadedTest[]): Warning[] {
  const alike = new Map<string, string[]>();
  for (const { name, group, digest } of tests.filter(({ isSample }) => !isSample))
    alike.set(group + digest, [...(alike.get(group + digest) ?? []), name]);
  return [...alike.values()].flatMap((names) => (names.length > 1 ? { kind: "identical-tests", names } : []));
}

/** The submissions that should fail, and pass every test. */
export const survivorsIn = ({ submissions }: Verification): string[] =>
  submissions
    .filter(({ verdict, isAsExpected }) => verdict === "pass" && !isAsExpected)
    .map(({ name }) => name);
