/** Times a program on inputs, in ordinary processes, one at a time. */

import { ordinarily, type TableCase } from "../../generators/case.js";
import { type Answer, BRIEF_SECONDS, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { decide } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import { type Outcome, type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";

export interface Timed {
  readonly input: TableCase;
  /** CPU time. Where it was stopped, the time at which that was. */
  readonly seconds: number;
  /** It ran so long, twice over, that a hunt would call it too slow. */
  readonly isStopped: boolean;
}

export class Stopwatch {
  runs = 0;
  /** How many inputs the validator refused, or another helper skipped. */
  refusals = 0;
  /** The last line of what the validator said of the first. */
  refusal?: string;
  /** How it failed on the first input on which it did not get to the end. */
  failure?: string;
  private isReferenceTooSlow = false;

  constructor(
    private readonly jury: Jury,
    private readonly target: Solution,
  ) {}

  /** Gives nothing for an input that is not valid, or on which it fails. */
  async time(input: TableCase | undefined, { isConfirmed = true } = {}): Promise<Timed | undefined> {
    const { jury, target } = this;
    if (!input) return undefined;
    const decision = await jury.validator?.(input);
    if (decision?.state === "rejected") this.refusal ??= decision.reason?.split("\n").at(-1);
    const answer = decision?.state === "rejected" ? ({ state: "declined" } as const) : await this.ask(input);
    if (answer.state === "declined") return void this.refusals++;
    const run = (): Promise<Outcome> => target.run(ordinarily(input));
    let outcome = await run();
    if (outcome.state === "time-limit" && isConfirmed) outcome = await run();
    this.runs++;
    if (outcome.state === "answered") return { input, seconds: outcome.seconds ?? 0, isStopped: false };
    if ((await decide(jury, input, outcome, answer)).isSkipped) return void this.refusals++;
    if (outcome.state === "time-limit")
      return { input, seconds: TIME_ALLOWANCE * jury.limits.seconds, isStopped: true };
    this.failure ??= `${outcome.state.replace("-", " ")}: ${outcome.detail}`;
    return undefined;
  }

  /** The reference is wanted only to skip inputs. So one that is slow, and has skipped none, is not waited for again. */
  private async ask(input: TableCase): Promise<Answer> {
    const { reference } = this.jury;
    const isAsked = reference && !reference.isFast && (reference.hasSkipped || !this.isReferenceTooSlow);
    const answer = isAsked
      ? await unlessHelperBreaks(() => reference.answer(input, BRIEF_SECONDS))
      : undefined;
    this.isReferenceTooSlow ||= answer?.state === "too-large";
    return answer ?? { state: "too-large" };
  }

  /** Noise only ever adds time, so the quicker of two runs is the truer. */
  async again<Result extends Timed>(first: Result): Promise<Result> {
    const second = first.isStopped ? undefined : await this.time(first.input);
    return second && second.seconds < first.seconds ? { ...first, ...second } : first;
  }
}
