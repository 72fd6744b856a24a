/** When a search must hurry, and when it must stop. */
import type { SearchBudget } from "../hunt/options.js";

/** The share of the time after which the largest cases go before the small ones. */
const HURRY_AFTER = 0.7;
/** To get through its largest cases, a search may take so many times as long. */
const MAX_OVERRUN = 6;
/** A program that is too slow may be wrong as well, and that matters first. So quick cases go on for a while. */
const SECONDS_AFTER_A_SLOW_RUN = 4;

export class SearchClock {
  private start: number;
  private excusedSeconds = 0;
  private slowRunAt?: number;

  constructor(
    private readonly budget: SearchBudget,
    private readonly now = (): number => performance.now() / 1000,
  ) {
    this.start = now();
  }

  get mustHurry(): boolean {
    return this.spentShare > HURRY_AFTER && this.slowRunAt === undefined;
  }

  isOver(isPastOpening: boolean): boolean {
    const { seconds, finishesOpening } = this.budget;
    const isSpent = this.spentShare > 1;
    if (this.slowRunAt !== undefined)
      return this.now() > this.slowRunAt + SECONDS_AFTER_A_SLOW_RUN || (isSpent && !finishesOpening);
    return isSpent && (!finishesOpening || isPastOpening || this.now() > this.start + MAX_OVERRUN * seconds);
  }

  /** By default, the largest cases do not eat into the small ones' time, until they have had half as much themselves. */
  excuse(seconds: number): void {
    if (this.budget.finishesOpening)
      this.excusedSeconds = Math.min(this.budget.seconds / 2, this.excusedSeconds + seconds);
  }

  restart(): void {
    this.start = this.now();
    this.slowRunAt &&= this.start;
  }

  noteSlowRun(): void {
    this.slowRunAt ??= this.now();
  }

  private get spentShare(): number {
    return (this.now() - this.start - this.excusedSeconds) / this.budget.seconds;
  }
}
