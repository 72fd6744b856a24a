/** Time as an objective: has each input judged in an ordinary process, and reads off how long that took. */

import { type Case, ordinarily } from "../../generators/case.js";
import { Scorecard } from "../../judge/conclusion.js";
import { tryReferenceUntil } from "../../judge/helper-trials.js";
import { type Answer, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { isWrong, type Judgement, judge } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import { type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";

export interface Timed {
  readonly input: Case;
  /** CPU time. Where it was stopped, the time at which that was. */
  readonly seconds: number;
  /** It ran so long that a hunt would call it too slow. */
  readonly isStopped: boolean;
  readonly judgement: Judgement;
}

export class Stopwatch {
  /** Of every run. */
  readonly scorecard = new Scorecard();
  /** The first that the program has failed in any way. One that counts comes before one that is in doubt. */
  failure?: Judgement;
  /** The last line of what the validator said of the first input that it refused. */
  refusal?: string;
  /** Those that the validator refused, or another helper skipped. */
  readonly refused = new WeakSet<Case>();
  private isReferenceTooSlow = false;
  private referenceTrial?: Promise<unknown>;

  constructor(
    readonly jury: Jury,
    readonly target: Solution,
  ) {}

  /**
   * Gives nothing for an input that is not valid, or on which it fails in another way than by time. One that could decide the
   * verdict has its memory measured too, and is run again if it passes a limit.
   */
  async time<Item extends { readonly input: Case }>(
    item: Item | undefined,
    { isDecisive = true, isOnCurve = false } = {},
  ): Promise<(Item & Timed) | undefined> {
    const { jury, target } = this;
    if (!item) return undefined;
    const answer = await this.ask(item.input);
    if (answer.state === "skipped") return void this.refused.add(item.input);
    const mayDecide = isDecisive || !this.failure;
    const options = {
      ignoresAnswer: true,
      ask: () => this.askPatiently(item.input, answer),
      measure: isDecisive,
      rerunsAlone: mayDecide,
      keepsRuntime: isOnCurve && !mayDecide,
    };
    const judgement = await judge(jury, target, ordinarily(item.input), options);
    const { verdict, outcome, refusal } = judgement;
    this.scorecard.add(judgement);
    this.refusal ??= refusal?.split("\n").at(-1);
    if (judgement.isSkipped) return void this.refused.add(item.input);
    if (isWrong(judgement) && (!this.failure || (this.failure.doubt && !judgement.doubt)))
      this.failure = judgement;
    if (verdict === "time-limit")
      return { ...item, judgement, seconds: TIME_ALLOWANCE * jury.limits.seconds, isStopped: true };
    return verdict === "pass"
      ? { ...item, judgement, seconds: outcome.seconds ?? 0, isStopped: false }
      : undefined;
  }

  /** Noise only ever adds time, so the quicker of two runs is the truer. */
  async again<Result extends Timed>(first: Result): Promise<Result> {
    const second = first.isStopped ? undefined : await this.time(first, { isDecisive: false });
    return second && second.seconds < first.seconds ? second : first;
  }

  /** The reference is wanted only to skip inputs. So one that is slow, and has skipped none, is not waited for again. */
  private async ask(input: Case): Promise<Answer> {
    const { reference } = this.jury;
    const isAsked = reference && !reference.isFast && (reference.hasSkipped || !this.isReferenceTooSlow);
    const answer = isAsked ? await reference.briefly(input) : undefined;
    this.isReferenceTooSlow ||= answer?.state === "too-large";
    return answer ?? { state: "too-large" };
  }

  /** Before a failure counts: a reference that skips some inputs must answer this one. */
  private async askPatiently(input: Case, brief: Answer): Promise<Answer | undefined> {
    const { reference } = this.jury;
    this.referenceTrial ??= tryReferenceUntil(this.jury, ({ hasSkipped, isFast }) => hasSkipped || isFast);
    await this.referenceTrial;
    return reference?.hasSkipped && brief.state === "too-large"
      ? unlessHelperBreaks(() => reference.answer(input))
      : brief;
  }
}
