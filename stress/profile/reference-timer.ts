/** Says whether a brute force is quick on the largest inputs within ceilings. */

import type { Format } from "../../format/model.js";
import { Random } from "../../foundation/random.js";
import { type Case, ordinarily } from "../../generators/case.js";
import type { Ceilings } from "../../generators/cases/ceilings.js";
import { Sampler, type Sampling } from "../../generators/cases/sampler.js";
import { largestSizes } from "../../generators/cases/sizes.js";
import type { Shapes } from "../../generators/shapes/shape.js";
import type { ValuePattern } from "../../generators/values/patterns.js";
import {
  BRIEF_SECONDS,
  BrokenHelper,
  type Reference,
  unlessHelperBreaks,
} from "../../judge/helpers/reference.js";
import { accepts, doubtOf, type Jury } from "../../judge/jury.js";

interface TimingOptions {
  readonly room?: bigint;
  readonly onFailure?: (failure: BrokenHelper) => void;
}

/** Where one value bounds another, the middle is tried too: choosing k of n is quick at both ends. */
function kindsWithin(ceilings: Ceilings): [ValuePattern, Ceilings][] {
  const halved = [...ceilings]
    .filter(([{ role, high }]) => role === "value" && high.variables.length > 0)
    .map(([field, limit]) => [field, limit / 2n] as const);
  const kinds: [ValuePattern, Ceilings][] = [
    ["uniform", ceilings],
    ["highest", ceilings],
  ];
  return halved.length > 0 ? [...kinds, ["highest", new Map([...ceilings, ...halved])]] : kinds;
}

export class ReferenceTimer {
  /** Once this holds, whatever is still untried is taken to be slow. */
  isOutOfTime = (): boolean => false;
  /** The least that a run has taken, in an ordinary process and forked. */
  private readonly startUp = { ordinary: Number.POSITIVE_INFINITY, forked: Number.POSITIVE_INFINITY };
  private readonly sampler: Sampler;

  constructor(
    private readonly jury: Jury,
    private readonly reference: Reference,
    readonly format: Format,
    shapes: Shapes,
  ) {
    this.sampler = new Sampler({ format, shapes, isOutOfTime: () => this.isOutOfTime() }, "timing");
  }

  async measureStartUp(least: Ceilings): Promise<void> {
    const input = await this.sample(least, "uniform");
    for (const each of input ? [ordinarily(input), input] : [])
      if ((await unlessHelperBreaks(() => this.time(each))) === "stopped") return;
  }

  /** On a few kinds of input. `seconds` is beyond the time that it needs to start. */
  async isQuick(ceilings: Ceilings, seconds?: number, options: TimingOptions = {}): Promise<boolean> {
    for (const [values, within] of kindsWithin(ceilings)) {
      if (this.isOutOfTime()) return false;
      const input = await this.sample(within, values, options.room);
      if (!input && this.isOutOfTime()) return false;
      try {
        if (input && !(await this.answersIn(input, seconds))) return false;
      } catch (error) {
        if (!(error instanceof BrokenHelper)) throw error;
        // A crash on an input that may not be valid says nothing of its speed.
        if (input && doubtOf(this.jury, input, true)) continue;
        options.onFailure?.(error);
        return false;
      }
    }
    return true;
  }

  /** One slow run may be the machine's doing, so it takes two to count. */
  private async answersIn(input: Case, seconds?: number): Promise<boolean> {
    const first = await this.time(input, seconds);
    // A forked run that had to be stopped has been tried again already, in an ordinary process.
    const wasRepeated = first === "stopped" && Number.isFinite(this.startUp.forked);
    if (first === "quick" || !seconds || wasRepeated) return first === "quick";
    return (await this.time(input, seconds)) === "quick";
  }

  private async time(input: Case, seconds = Number.POSITIVE_INFINITY): Promise<"quick" | "slow" | "stopped"> {
    // Start-up itself varies, and the more so the longer it takes.
    const allowed = (mode: keyof typeof this.startUp): number => 1.5 * this.startUp[mode] + seconds;
    // One that hangs on the least input has shown no start-up, and is not waited for in full again and again.
    const limit = Number.isFinite(this.startUp.ordinary) ? allowed("ordinary") : seconds + BRIEF_SECONDS;
    const answer = await this.reference.attempt(input, Number.isFinite(limit) ? limit : undefined);
    if (answer.state === "too-large") return "stopped";
    const mode = answer.state === "answered" && answer.isForked ? "forked" : "ordinary";
    if (answer.state === "answered" || input.isOrdinary)
      this.startUp[mode] = Math.min(this.startUp[mode], answer.seconds ?? 0);
    return (answer.seconds ?? 0) <= allowed(mode) ? "quick" : "slow";
  }

  /** Gives nothing where no valid input comes of it. */
  private async sample(ceilings: Ceilings, values: ValuePattern, room?: bigint): Promise<Case | undefined> {
    const { format, shapes } = this.sampler.space;
    const [[name, shape]] = Object.entries(shapes);
    const size = largestSizes(format, shape, new Random(values));
    const sampling: Sampling = { shape: name, ceilings, layers: [{ room, size, values }] };
    const input = this.sampler.tryToDraw("largest", 0, sampling);
    return input && (await accepts(this.jury, input)) ? input : undefined;
  }
}
