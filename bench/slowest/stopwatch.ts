/** Times a program on inputs, in ordinary processes, one at a time. */
import { ordinarily, type TableCase } from "../../stress/case.js";
import type { HuntSetup } from "../../stress/hunt/setup.js";
import { type Outcome, TIME_ALLOWANCE } from "../../stress/judge/runner.js";

export interface Timed {
  readonly input: TableCase;
  /** CPU time. Where it was stopped, the time at which that was. */
  readonly seconds: number;
  /** It ran so long, twice over, that a hunt would call it too slow. */
  readonly isStopped: boolean;
}

export class Stopwatch {
  runs = 0;
  /** How it failed on the first input on which it did not get to the end. */
  failure?: string;

  constructor(private readonly setup: Pick<HuntSetup, "judge" | "limits">) {}

  /** Gives nothing for an input that is not valid, or on which it fails. */
  async time(input: TableCase | undefined, { isConfirmed = true } = {}): Promise<Timed | undefined> {
    const { judge, limits } = this.setup;
    if (!input || !(await judge.accepts(input))) return undefined;
    const run = (): Promise<Outcome> => judge.target.run({ ...ordinarily(input), table: input.table });
    let outcome = await run();
    if (outcome.state === "time-limit" && isConfirmed) outcome = await run();
    this.runs++;
    if (outcome.state === "time-limit")
      return { input, seconds: TIME_ALLOWANCE * limits.seconds, isStopped: true };
    if (outcome.state === "answered") return { input, seconds: outcome.seconds ?? 0, isStopped: false };
    this.failure ??= `${outcome.state.replace("-", " ")}: ${outcome.detail}`;
    return undefined;
  }

  /** Noise only ever adds time, so the quicker of two runs is the truer. */
  async again<Result extends Timed>(first: Result): Promise<Result> {
    const second = first.isStopped ? undefined : await this.time(first.input);
    return second && second.seconds < first.seconds ? { ...first, ...second } : first;
  }
}
