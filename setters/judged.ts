/** One submission on one test, as plain data that can be cached. */

import { onError } from "../foundation/unless-thrown.js";
import { ordinarily } from "../generators/case.js";
import { describeDifference } from "../judge/compare.js";
import type { Ruling } from "../judge/conclusion.js";
import { BrokenHelper } from "../judge/helpers/reference.js";
import { differenceOf, type Judgement, judge } from "../judge/judge.js";
import type { Jury } from "../judge/jury.js";
import type { Failing } from "../judge/package.js";
import type { Solution } from "../judge/programs/solution.js";
import type { LoadedTest } from "./loaded-test.js";

export interface Judged extends Partial<Omit<Ruling, "verdict">> {
  /** A judge's error is a failure of the checker's or the interactor's. */
  readonly verdict: "pass" | Failing | "judge-error";
  /** With `time-limit`, the time at which it was stopped. */
  readonly seconds: number;
  readonly megabytes?: number;
  readonly detail?: string;
}

export async function judgeTest(
  jury: Jury,
  runner: Solution,
  test: LoadedTest,
  seconds: number,
): Promise<Judged> {
  const input = ordinarily(test.read());
  const judging = judge(jury, runner, input, { seconds, measure: true });
  const judgement = await judging.catch(onError(BrokenHelper, ({ message }) => message));
  if (typeof judgement === "string") return { verdict: "judge-error", seconds: 0, detail: judgement };
  const { isChecked, isSkipped, doubt, outcome } = judgement;
  // A test of the package is never skipped for a submission: its crash stays a crash.
  const verdict = isSkipped && outcome.state !== "answered" ? outcome.state : judgement.verdict;
  return {
    verdict: verdict as Judged["verdict"],
    isChecked,
    isSkipped,
    doubt,
    seconds: verdict === "time-limit" ? seconds : (outcome.seconds ?? 0),
    megabytes: outcome.megabytes,
    detail: detailOf(judgement),
  };
}

function detailOf(judgement: Judgement): string | undefined {
  const { verdict, detail, outcome } = judgement;
  if (verdict === "runtime-error")
    return [detail, outcome.stderr?.split("\n").at(-1)].filter(Boolean).join(": ");
  const difference = verdict === "wrong-answer" && !detail && differenceOf(judgement);
  return difference ? describeDifference(difference) : detail?.split("\n").at(-1);
}
