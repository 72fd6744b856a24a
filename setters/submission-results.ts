/** One submission on every test, and whether that is what its folder promises. */

import type { Ruling } from "../judge/conclusion.js";
import type { Doubt } from "../judge/findings/doubts.js";
import { type Failing, isAccepted, type Submission } from "../judge/package.js";
import type { Judged } from "./judged.js";
import type { SlowestRun } from "./time-limit.js";

export interface TestVerdict extends Omit<Judged, "verdict"> {
  readonly test: string;
  readonly group: string;
  /** One that is `skipped` would be too slow. Of one that is `not-run`, nothing is known. */
  readonly verdict: Judged["verdict"] | "skipped" | "not-run";
}

export interface SubmissionResult {
  readonly name: string;
  readonly expected: string;
  /** That of the first test that it fails. */
  readonly verdict: Judged["verdict"];
  readonly isAsExpected: boolean;
  /** Why the failure that decides its verdict may be none. */
  readonly doubt: Doubt | null;
  /** The test that shows it is not. Null where the surprise is that it passes them all. */
  readonly surprise: TestVerdict | null;
  readonly slowest: SlowestRun | null;
  readonly tests: TestVerdict[];
}

export function isFailure(submission: Submission, { verdict, group }: TestVerdict): boolean {
  const ignoresSamples = submission.expected.ignoresSamples && !isAccepted(submission);
  return verdict !== "pass" && verdict !== "not-run" && !(ignoresSamples && group.startsWith("data/sample"));
}

const verdictOf = ({ verdict }: TestVerdict): Judged["verdict"] =>
  verdict === "skipped" || verdict === "not-run" ? "time-limit" : verdict;

/** The first failure, and the first one that its folder does not promise. */
function failuresIn(
  submission: Submission,
  verdicts: TestVerdict[],
): { first?: TestVerdict; surprise?: TestVerdict } {
  const { expected } = submission;
  const failures = verdicts.filter((test) => isFailure(submission, test));
  const counted = expected.isStrict ? failures : failures.slice(0, 1);
  const odd = counted.find((test) => !expected.failures.includes(verdictOf(test) as Failing));
  const stopped = verdicts.find(({ verdict }) => verdict === "time-limit");
  return { first: failures[0], surprise: odd?.verdict === "skipped" ? stopped : odd };
}

/** The verdicts are those with time to spare. Under the limit, any longer run is too slow. */
export function resultUnder(limit: number, submission: Submission, spared: TestVerdict[]): SubmissionResult {
  const { name, expected } = submission;
  const tests = spared.map(
    (test): TestVerdict =>
      test.seconds > limit ? { ...test, verdict: "time-limit", detail: undefined } : test,
  );
  // As on Kattis, a wrong submission may be slow too, if it is found wrong with time to spare.
  const patient = failuresIn(submission, spared);
  const isExcused = patient.first && !patient.surprise;
  const { first: deciding, surprise } = isExcused ? patient : failuresIn(submission, tests);
  const slowest = spared.toSorted((a, b) => b.seconds - a.seconds).at(0);
  return {
    name,
    expected: expected.label,
    verdict: deciding ? verdictOf(deciding) : "pass",
    isAsExpected: deciding ? !surprise : Boolean(expected.mayPass),
    doubt: (surprise ?? deciding)?.doubt ?? null,
    surprise: surprise ?? null,
    slowest: slowest ? runOf(submission, slowest) : null,
    tests,
  };
}

function runOf({ name }: Submission, { test, seconds, verdict }: TestVerdict): SlowestRun {
  return { submission: name, test, seconds, isStopped: verdict === "time-limit" };
}

export const rulingOf = ({ isAsExpected, doubt }: SubmissionResult): Ruling => ({
  verdict: isAsExpected && !doubt ? "pass" : "wrong-answer",
  doubt: doubt ?? undefined,
  isChecked: true,
});
