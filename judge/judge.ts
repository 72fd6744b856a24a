/** The one place that decides pass or fail. */

import { type Case, ordinarily } from "../generators/case.js";
import { type Difference, firstDifference, type Leniency } from "./compare.js";
import type { Doubt } from "./findings/doubts.js";
import { type Decision, refusalOf } from "./helpers/helper-runs.js";
import { type Answer, BRIEF_SECONDS, BrokenHelper } from "./helpers/reference.js";
import { doubtOf, type Jury } from "./jury.js";
import type { Ending, Outcome, RunFailure, RunOptions, Solution } from "./programs/solution.js";

export type Verdict = "pass" | "wrong-answer" | "undefined-behaviour" | "unconfirmed" | RunFailure;

export interface Judgement {
  readonly verdict: Verdict;
  readonly input: Case;
  /** What the solution did. */
  readonly outcome: Outcome;
  /** Whether the answer was compared with anything. */
  readonly isChecked: boolean;
  /** How it was compared. Whatever looks at the two answers later must compare them in the same way. */
  readonly leniency: Leniency;
  /** A helper has said that the input is not a valid one, so it passes whatever happened. */
  readonly isSkipped?: boolean;
  /** What the validator said, where it was that helper. The solution has then not been run. */
  readonly refusal?: string;
  /** A checker has rejected the answer, which need not have been the same as the reference's. */
  readonly isByChecker?: boolean;
  /** Why a failure here would not count. */
  readonly doubt?: Doubt;
  /** What the reference said. */
  readonly answer?: Answer;
  readonly expected?: Buffer;
  readonly actual?: Buffer;
  readonly detail?: string;
  /** The line that a sanitizer reported, for undefined behaviour. */
  readonly reportedAt?: string;
}

export const isLimit = (verdict: Verdict): boolean => verdict.endsWith("-limit");
export const isWrong = ({ verdict }: Judgement): boolean => verdict !== "pass";

export function differenceOf({ expected, actual, leniency, isByChecker }: Judgement): Difference | undefined {
  return isByChecker ? undefined : expected && actual && firstDifference(expected, actual, leniency);
}

export function endingIn({ verdict, outcome }: Judgement): Ending | undefined {
  return verdict === "runtime-error" && outcome.state !== "answered" ? outcome.ending : undefined;
}

export const answered = (output: Buffer): Answer & Outcome => ({ state: "answered", output });

export interface JudgingOptions extends RunOptions {
  /** Only a crash or a limit matters. The helpers are asked only whether they skip an input that fails. */
  readonly ignoresAnswer?: boolean;
  /** The reference gets only a moment to answer. */
  readonly isHurried?: boolean;
  /** Asks the reference in a way of its own. */
  ask?(input: Case): Promise<Answer | undefined>;
}

/** Validates an input unless it was given, runs the solution on it, and decides. */
export async function judge(
  jury: Jury,
  solution: Solution,
  input: Case,
  { ignoresAnswer, isHurried, ask: ownWay, ...options }: JudgingOptions = {},
): Promise<Judgement> {
  const ask = ownWay ?? (async () => jury.reference?.answer(input, isHurried ? BRIEF_SECONDS : undefined));
  const passed = { verdict: "pass", input, isChecked: false, leniency: jury.leniency } as const;
  const refusal = input.isGiven ? undefined : await refusalOf(jury, input);
  if (refusal !== undefined)
    return { ...passed, outcome: answered(Buffer.alloc(0)), isSkipped: true, refusal };
  const running = solution.run(input, options);
  if (!ignoresAnswer) return decide(jury, input, running, ask(input));
  const outcome = await running;
  return outcome.state === "answered"
    ? { ...passed, outcome, actual: outcome.output }
    : decide(jury, input, outcome, ask(input));
}

/** The reference is asked, unless `asked` stands for what it says. It runs beside a solution that is still running. */
export async function decide(
  jury: Pick<Jury, "leniency"> & Partial<Jury>,
  input: Case,
  running: Outcome | Promise<Outcome>,
  asked?: Answer | Promise<Answer | undefined>,
): Promise<Judgement> {
  const { reference, checker, leniency } = jury;
  const answering = Promise.resolve(asked ?? reference?.answer(input));
  // Its failure is dealt with once the outcome is known.
  answering.catch(() => {});
  const outcome = await running;
  const answer = await answering.catch((crash): Answer | undefined => {
    if (!(crash instanceof BrokenHelper)) throw crash;
    if (doubtOf(jury, input, true)) return { state: "skipped", crash };
    // A brute force may well crash on an input that it was never meant for, which does not excuse the solution.
    if (outcome.state === "answered") throw crash;
    return undefined;
  });
  const expected = answer?.state === "answered" ? answer.output : input.answer;
  const doubt = doubtOf(jury, input, expected !== undefined);
  const unchecked: Judgement = { verdict: "pass", input, outcome, answer, doubt, isChecked: false, leniency };
  const skipped = { ...unchecked, isSkipped: true };

  if (answer?.state === "skipped" || (outcome.state === "wrong-answer" && outcome.isSkipped)) return skipped;
  if (outcome.state !== "answered") {
    if (await checker?.skips(input, expected)) return skipped;
    return { ...unchecked, verdict: outcome.state, expected, detail: outcome.detail };
  }

  const actual = outcome.output;
  if (outcome.isAccepted && !checker) return { ...unchecked, isChecked: true };
  if (!expected && (reference || !checker)) return { ...unchecked, actual };
  const decision: Decision = (await checker?.check(input, actual, expected)) ?? {
    state: expected && firstDifference(expected, actual, leniency) ? "rejected" : "accepted",
  };
  if (decision.state === "skipped") return skipped;
  const compared = { ...unchecked, isChecked: true, expected, actual };
  if (decision.state === "accepted") return compared;
  return {
    ...compared,
    verdict: "wrong-answer",
    detail: decision.reason,
    isByChecker: checker !== undefined,
    doubt: jury.lacksChecker ? "checker" : doubt,
  };
}

/** A forked run never decides a verdict. This gives that of ordinary processes, and ends forked runs if it is another. */
export async function judgeOrdinarily(
  jury: Jury,
  solution: Solution,
  forked: Judgement,
  hashSeed = forked.outcome.hashSeed,
): Promise<Judgement> {
  // A run that reaches a limit has been made in an ordinary process already, and so has a sanitized one.
  if (!jury.shells.hasForked || isLimit(forked.verdict) || forked.reportedAt) return forked;
  const input = ordinarily(forked.input);
  const running = solution.run(input, { rerunsAlone: true, hashSeed });
  // The helpers may stay forked for as long as they find nothing.
  if (!isWrong(forked) && !isWrong(await decide(jury, forked.input, await running, forked.answer)))
    return forked;
  const ordinary = await decide(jury, input, running);
  if (ordinary.verdict !== forked.verdict && hashSeed === forked.outcome.hashSeed)
    jury.shells.stopForkServers();
  return { ...ordinary, input: forked.input };
}
