import type { Format } from "../../../format/model.js";
import type { Table } from "../../../format/table.js";
import type { Random } from "../../../foundation/random.js";

/** Numbers and words that the programs hold, or that the reference has printed. */
export interface Hints {
  readonly numbers: readonly bigint[];
  readonly words: readonly string[];
}

export const NO_HINTS: Hints = { numbers: [], words: [] };

export interface Mutating {
  readonly format: Format;
  readonly random: Random;
  readonly hints: Hints;
}

/** Gives nothing where the input has no place for it. What it gives may need repair. */
export type Mutation = (input: Table, context: Mutating) => Table | undefined;

export const pickAny = <Choice>(random: Random, choices: readonly Choice[]): Choice | undefined =>
  choices.length > 0 ? random.pick(choices) : undefined;

export const nudged = (value: bigint, random: Random): bigint => value + BigInt(random.pick([-1, 0, 0, 1]));
