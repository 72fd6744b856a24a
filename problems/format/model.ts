/**
 * A parsed format. The whole notation comes down to three kinds of item: an integer, a text and a
 * repeat. A list is a repeat that stays on its line, and a tree is a repeat of two integers with a
 * rule. Words and reals are integers with a spelling of their own. A count that the input does not
 * state, and the choice that a `one of` makes, are integers that are not printed. So every walk over
 * an input has just three cases.
 */

import { type Expression, variablesOf } from "./expressions/expression.js";
import type { Spelling } from "./io/spelling.js";
import type { Rule } from "./rules/rule.js";

export interface Format {
  readonly root: Repeat;
  /** Every integer field, by id, in the order of the input. */
  readonly integers: readonly IntegerField[];
  readonly texts: readonly TextField[];
  readonly rules: readonly Rule[];
  /** The widest range of each integer field, by id. Narrowing a format replaces this alone. */
  readonly ranges: readonly Range[];
  readonly settings: FormatSettings;
  /** What its comments admit that it leaves out. An input may break one of these. */
  readonly notStated: readonly string[];
}

/** How the draft of a format starts one such line, which a checker settles. */
export const CHECKER_NEEDED = "a checker is needed";
/** In such a line, these words say that a range or a layout may be far from the real one. */
export const IS_A_GUESS = "is a guess from the samples";
export const NOT_STATED = "# not stated:";

/** What a format may say of its problem, beside the input. */
export interface FormatSettings {
  seconds?: number;
  megabytes?: number;
  tolerance?: number;
  ignoreCase?: boolean;
}

export type Field = IntegerField | TextField;
export type Item = Field | Repeat;

export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

interface Placed {
  /** The item's place among those of its kind in its table. */
  readonly slot: number;
  endsLine: boolean;
  /** Inside a `one of`, it is there only in the rounds that take its alternative. */
  readonly alternative?: Alternative;
}

export interface Alternative {
  readonly selector: IntegerField;
  /** Counted from 1. */
  readonly number: number;
}

/** How the reader works out an integer that is not printed. */
export type Unstated =
  | { readonly of: "string" | "list" | "index" }
  | { readonly of: "rounds"; closingLine: string[] }
  /** For each alternative, the items that tell it from the others. */
  | { readonly of: "alternative"; readonly openings: Item[][] };

export interface IntegerField extends Placed {
  readonly kind: "integer";
  readonly id: number;
  readonly name: string;
  readonly low: Expression;
  readonly high: Expression;
  readonly owner: Repeat;
  /** Stored in 64 bits rather than 32. */
  readonly wide: boolean;
  readonly unstated?: Unstated;
  /** Absent for a plain integer. */
  readonly spelling?: Spelling;
  /**
   * A size is part of a length or a count, and an index is bounded by a size. A choice is one of a few words or
   * alternatives. A counter numbers the rounds. A value is none of these.
   */
  role: "size" | "index" | "choice" | "counter" | "value";
  /** What a size is the size of. */
  sizes?: "cells" | "list" | "repeat";
}

export interface TextField extends Placed {
  readonly kind: "text";
  readonly name: string;
  readonly owner: Repeat;
  /** The alphabet as the format writes it. */
  readonly characters: string;
  /** The allowed characters in ASCII order. A cell holds its character's index here. */
  readonly alphabet: string;
  /** Absent for a single string. */
  readonly rows?: Expression;
  readonly columns: Expression;
}

export interface Repeat extends Placed {
  readonly kind: "repeat";
  /** 0 for the root, and counting up from there. */
  readonly id: number;
  /** The name of the list or graph that this spells out. */
  readonly name?: string;
  readonly count: Expression;
  readonly body: Item[];
  readonly parent?: Repeat;
  /** What messages call one row, and several. */
  readonly noun: Noun;
  readonly rules: Rule[];
}

export type Noun = readonly [one: string, many: string];

/** The repeats that lead down to this one, outermost first, without the root. */
export function ancestry(repeat: Repeat): Repeat[] {
  return repeat.parent ? [...ancestry(repeat.parent), repeat] : [];
}

export function isWithin(repeat: Repeat, outer: Repeat): boolean {
  return repeat === outer || (repeat.parent !== undefined && isWithin(repeat.parent, outer));
}

/** Whether a row of this repeat has just one value of the field to go by. */
export function isVisible({ owner }: IntegerField | TextField, from: Repeat): boolean {
  return isWithin(from, owner);
}

/** Whether the field's range can change from one row of its table to the next. */
export function variesByRow({ low, high, owner }: IntegerField): boolean {
  return variablesOf(low, high).some((other) => other.owner === owner);
}

export function sizeFields({ integers }: Format): IntegerField[] {
  return integers.filter(({ role }) => role === "size");
}

/** Values, indices and choices, of those that have more than one to take. */
export function valueFields({ integers, ranges }: Format): IntegerField[] {
  return integers.filter(
    ({ id, role }) =>
      role !== "size" && role !== "counter" && (role !== "choice" || ranges[id].min < ranges[id].max),
  );
}

/** Those that are printed as the integers that they hold. */
export function plainValueFields(format: Format): IntegerField[] {
  return valueFields(format).filter(({ spelling, unstated }) => !spelling && !unstated);
}

/** The integer that holds the length of a string, where the input does not state it. */
export function lengthField({ name, columns }: TextField): IntegerField | undefined {
  return columns.variables.find((field) => field.unstated?.of === "string" && field.name === name);
}
