import type { Random } from "../../../foundation/random.js";

/** Numbers and words that the programs hold, or that the reference has printed. */
export interface Hints {
  readonly numbers: readonly bigint[];
  readonly words: readonly string[];
}

export const NO_HINTS: Hints = { numbers: [], words: [] };

export const pickAny = <Choice>(random: Random, choices: readonly Choice[]): Choice | undefined =>
  choices.length > 0 ? random.pick(choices) : undefined;
