/**
 * A parsed format. The whole notation comes down to three kinds of item: an integer, a text and a
 * repeat. A list is a repeat that stays on its line, and a tree is a repeat of two integers with a
 * rule. So every walk over an input has just three cases.
 */
import { type Expression, variablesOf } from "./expression.js";
import type { Rule } from "./rule.js";

export interface Format {
  readonly root: Repeat;
  /** Every integer field, by id, in the order of the input. */
  readonly integers: readonly IntegerField[];
  readonly texts: readonly TextField[];
  readonly rules: readonly Rule[];
  /** The widest range of each integer field, by id. Narrowing a format replaces this alone. */
  readonly ranges: readonly Range[];
}

export type Item = IntegerField | TextField | Repeat;

export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

interface Placed {
  /** The item's place among those of its kind in its table. */
  readonly slot: number;
  endsLine: boolean;
}

export interface IntegerField extends Placed {
  readonly kind: "integer";
  readonly id: number;
  readonly name: string;
  readonly low: Expression;
  readonly high: Expression;
  readonly owner: Repeat;
  /** Stored in 64 bits rather than 32. */
  readonly wide: boolean;
  /** The length of the string that follows, which the input does not print. */
  readonly unstated: boolean;
  /** An expression names it. */
  referenced: boolean;
  /** A size is part of a length or a count, an index is bounded by a size, and a value is neither. */
  role: "size" | "index" | "value";
  /** What a size is the size of. */
  sizes?: "cells" | "list" | "repeat";
}

export interface TextField extends Placed {
  readonly kind: "text";
  readonly name: string;
  readonly owner: Repeat;
  /** As the format spells it. */
  readonly spelling: string;
  /** The allowed characters in ASCII order. A cell holds its character's index here. */
  readonly alphabet: string;
  /** Absent for a single string. */
  readonly rows?: Expression;
  readonly columns: Expression;
}

export interface Repeat extends Placed {
  readonly kind: "repeat";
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

/** Whether a row of this repeat has just one value of the field to go by. */
export function isVisible(field: IntegerField, from: Repeat): boolean {
  return !field.owner.parent || ancestry(from).includes(field.owner);
}

/** Whether the field's range can change from one row of its table to the next. */
export function variesByRow({ low, high, owner }: IntegerField): boolean {
  return variablesOf(low, high).some((other) => other.owner === owner);
}

export function sizeFields({ integers }: Format): IntegerField[] {
  return integers.filter(({ role }) => role === "size");
}

/** Values and indices. */
export function valueFields({ integers }: Format): IntegerField[] {
  return integers.filter(({ role }) => role !== "size");
}
