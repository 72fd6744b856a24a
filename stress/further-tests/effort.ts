/** How much an explanation may cost. It goes by CPU time, so a busy machine gives the same one as a quiet machine, only later. */

import { stopAfter } from "../../foundation/control.js";
import { onError } from "../../foundation/unless-thrown.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";

/** `waiting` is by the clock, and ends one that builds or a busy machine have slowed far beyond its work. */
const SECONDS = { brief: { work: 7, waiting: 25 }, thorough: { work: 100, waiting: 120 } };
/** Where each step ends, as a share of the work. Of real findings, a fix explains the most, and one that has passed its screening is worth going over for. */
const ENDS = { cause: 0.35, when: 0.5, fix: 1, trial: 2 };

class OutOfTime extends Error {}

export class Effort {
  /** Some step was stopped with more to try. */
  wasCut = false;
  private step: keyof typeof ENDS = "cause";
  private readonly start: number;
  private readonly seconds: number;
  private readonly isLate: () => boolean;

  constructor(
    private readonly shells: ShellPool,
    readonly isThorough: boolean,
    signal?: AbortSignal,
  ) {
    const { work, waiting } = SECONDS[isThorough ? "thorough" : "brief"];
    [this.start, this.seconds, this.isLate] = [this.spent(), work, stopAfter(waiting, signal)];
  }

  checkTime(): void {
    if (this.isLate() || this.spent() - this.start > ENDS[this.step] * this.seconds) throw new OutOfTime();
  }

  /** A step that runs out of time, or meets a broken helper, leaves the later ones their turn. */
  async unlessCut<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    const noteCut = (): undefined => {
      this.wasCut = true;
    };
    return unlessHelperBreaks(task).catch(onError(OutOfTime, noteCut));
  }

  begin(step: keyof typeof ENDS): void {
    this.step = step;
  }

  during<Result>(step: keyof typeof ENDS, task: () => Promise<Result>): Promise<Result> {
    const outer = this.step;
    this.begin(step);
    return task().finally(() => this.begin(outer));
  }

  private spent(): number {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6 + this.shells.busySeconds;
  }
}
