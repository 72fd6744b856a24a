/** When a search must stop. That is all that the clock decides. */

import type { Shard } from "../../foundation/workers.js";

/** To get through its largest cases, a search may take so many times as long. */
const MAX_OVERRUN = 6;

export interface SearchBudget {
  readonly cases: number;
  readonly seconds: number;
  /** Time does not end the search until every shape has run at the largest size. */
  readonly finishesOpening: boolean;
  readonly shard?: Shard;
}

export class SearchClock {
  private start: number;

  constructor(
    private readonly budget: SearchBudget,
    private readonly now = (): number => performance.now() / 1000,
  ) {
    this.start = now();
  }

  /** The time that this takes does not count. */
  async excluding(task: () => Promise<unknown>): Promise<void> {
    const before = this.now();
    await task();
    this.start += this.now() - before;
  }

  isOver(isPastOpening: boolean): boolean {
    const { seconds, finishesOpening } = this.budget;
    const allowed = finishesOpening && !isPastOpening ? MAX_OVERRUN * seconds : seconds;
    return this.now() > this.start + allowed;
  }
}
