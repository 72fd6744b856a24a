/**
 * The whole notation comes down to three kinds of item: an integer, a text and a repeat. A list is a repeat that stays on
 * its line, and a tree is a repeat of two integers with a rule. Words and reals are integers with a spelling of their own,
 * and an integer past 64 bits is a text.
 * A count that the input does not state, and the choice that a `one of` makes, are integers that are not printed. So every
 * walk over an input has just three cases.
 */

import type { Operator } from "./values/operators.js";
import type { Range } from "./values/ranges.js";
import { readValue, type Spelling } from "./values/spelling.js";

export type Field = IntegerField | TextField;

export type Item = Field | Repeat;

export interface Placed {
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
  | { readonly of: "string" | "list" | "index" | "empty line" }
  | { readonly of: "rounds"; closingLine: string[] }
  | { readonly of: "alternative"; readonly openings: Item[][] };

export interface Bounded {
  readonly low: Expression;
  readonly high: Expression;
}

export interface IntegerField extends Placed, Bounded {
  readonly kind: "integer";
  readonly id: number;
  readonly name: string;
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
  /** Present where it is the digits of an integer past 64 bits. */
  readonly large?: Range;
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
  /** Its rounds are tests, each with an answer of its own. */
  readonly areTests?: boolean;
  /** What messages call one row, and several. */
  readonly noun: Noun;
}

export type Noun = readonly [one: string, many: string];

/** A bound, a length or a condition, as a tree. A condition is 1 or 0. */
export type Expression = {
  /** As the format writes it. It is for messages alone. */
  readonly text: string;
  readonly variables: readonly IntegerField[];
} & (
  | { readonly kind: "constant"; readonly value: bigint }
  /** It has several variables where the alternatives of a `one of` share the name. */
  | { readonly kind: "variable" }
  | {
      readonly kind: "operation";
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
    }
  /** What only a rule can say, such as `sum(a)` or `a[i]`. `term` makes one. */
  | {
      readonly kind: "term";
      readonly name: string;
      readonly views: readonly RuleView[];
      readonly operands: readonly Expression[];
      interval(domains: readonly Range[]): Range;
    }
);

/** A `for i in 1..n` of a rule. */
export interface Loop extends Bounded {
  readonly name: string;
  /** What its name stands for in the condition. */
  readonly value: Expression;
  /** One turn in which the condition holds is enough. */
  readonly isSome: boolean;
}

/** The values of a name that a rule speaks of: a list, a column or a string, perhaps with some of its indices given. */
export interface RuleView {
  /** Several, where the alternatives of a `one of` share the name. */
  readonly fields: readonly Field[];
  /** The innermost repeat that holds both the name and the rule. */
  readonly anchor: Repeat;
  readonly indices: readonly Expression[];
  /** The extents that no index has been given for. */
  readonly open: readonly Expression[];
}

/** The repeats that lead down to this one, outermost first, without the root. */
export function ancestry(repeat: Repeat): Repeat[] {
  return repeat.parent ? [...ancestry(repeat.parent), repeat] : [];
}

/** The `one of` line that a field is on, or that a repeat around it is on. */
export function alternativeOf(field: Field): Alternative | undefined {
  return [field, ...ancestry(field.owner)].find(({ alternative }) => alternative)?.alternative;
}

/** For the integer that says which line of a `one of` a round has, the items that tell each line from the others. */
export const openingsOf = (item?: Item): Item[][] =>
  item?.kind === "integer" && item.unstated?.of === "alternative" ? item.unstated.openings : [];

export const fixedWordOf = (item: Item): string | undefined =>
  item.kind === "integer" && !item.name ? item.spelling?.words?.[0] : undefined;

export const isCounter = (item: Item): boolean => item.kind === "integer" && item.role === "counter";
export const isLarge = (field: Field): field is TextField & { large: Range } =>
  field.kind === "text" && field.large !== undefined;

export const isPrinted = (item: Item): boolean => item.kind !== "integer" || !item.unstated;

export function isWithin(repeat: Repeat, outer: Repeat): boolean {
  return repeat === outer || (repeat.parent !== undefined && isWithin(repeat.parent, outer));
}

/** Whether a row of this repeat has just one value of the field to go by. */
export function isVisible({ owner }: Field, from: Repeat): boolean {
  return isWithin(from, owner);
}

/** Whether the field's range can change from one row of its table to the next. */
export function variesByRow({ low, high, owner }: IntegerField): boolean {
  return [...low.variables, ...high.variables].some((other) => other.owner === owner);
}

/** The integer that holds the length of a string, where the input does not state it. */
export function lengthField({ name, columns }: TextField): IntegerField | undefined {
  return columns.variables.find((field) => field.unstated?.of === "string" && field.name === name);
}

export function fieldsIn(item: Item): Field[] {
  return item.kind === "repeat" ? item.body.flatMap(fieldsIn) : [item];
}

/** Where the integer is a length or a count that the input does not state: a named field of the string, list or repeat. */
export function measuredBy(length: IntegerField): Field | undefined {
  const { owner, unstated } = length;
  if (unstated?.of !== "string" && unstated?.of !== "list" && unstated?.of !== "rounds") return undefined;
  return fieldsIn(owner.body[owner.body.indexOf(length) + 1]).find((field) => field.name && isPrinted(field));
}

/** Whether the word is one that the field could be written as, whatever its bounds and its length. */
export function canSpell(field: Field, word: string): boolean {
  if (field.kind === "integer") return readValue(field, word) !== undefined;
  return [...word].every((letter) => field.alphabet.includes(letter));
}
