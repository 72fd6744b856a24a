/** Which cases also run under the sanitizers. One such run takes as long as forty warm ones. */
import type { Case } from "../case.js";

const FIRST = 24;
const EVERY = 307;
const LARGEST = 2;

export class SanitizerSchedule {
  /** The largest that the reference takes, and those beyond it, each get their share. */
  private readonly largest = { within: 0, beyond: 0 };

  constructor(private readonly knownCases: number) {}

  includes(position: number, { isBeyondReference }: Case, isLarge: boolean): boolean {
    if (position < this.knownCases + FIRST) return true;
    return isLarge
      ? this.largest[isBeyondReference ? "beyond" : "within"]++ < LARGEST
      : position % EVERY === 0;
  }
}
