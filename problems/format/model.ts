/**
 * A parsed format. The whole notation comes down to three kinds of item: an integer, a text and a
 * repeat. A list is a repeat that stays on its line, a permutation is a distinct list, and a tree
 * is a repeat of two integers with a rule. So every walk over an input has just three cases.
 */
export interface Format {
  readonly root: Repeat;
  /** Every integer field, by id, in the order of the input. */
  readonly integers: readonly IntegerField[];
  /** The widest range of each integer field, by id. Narrowing a format replaces this alone. */
  readonly ranges: readonly Range[];
  readonly caps: readonly Cap[];
}

export type Item = IntegerField | TextField | Repeat;

export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

/** A number, or an earlier integer plus a number. */
export interface Bound {
  readonly base?: IntegerField;
  readonly offset: bigint;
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
  readonly low: Bound;
  readonly high: Bound;
  readonly owner: Repeat;
  /** Stored in 64 bits rather than 32. */
  readonly wide: boolean;
  /** The length of the string that follows, which the input does not print. */
  readonly unstated: boolean;
  /** A bound, a length or a cap names it. */
  referenced: boolean;
  /** What it is the size of, if anything. */
  sizes?: "cells" | "list" | "repeat";
}

export interface TextField extends Placed {
  readonly kind: "text";
  readonly name: string;
  /** As the format spells it. */
  readonly spelling: string;
  /** The allowed characters in ASCII order. A cell holds its character's index here. */
  readonly alphabet: string;
  /** Absent for a single string. */
  readonly rows?: Bound;
  readonly columns: Bound;
}

export interface Repeat extends Placed {
  readonly kind: "repeat";
  /** The name of the list or graph that this spells out. */
  readonly name?: string;
  readonly count: Bound;
  readonly body: Item[];
  readonly parent?: Repeat;
  /** What messages call one row, and several. */
  readonly noun: Noun;
  distinct?: boolean;
  sorted?: boolean;
  graph?: GraphRule;
}

export type Noun = readonly [one: string, many: string];

/** The first two integers of each row are an edge of a simple graph. */
export interface GraphRule {
  readonly vertices: Bound;
  readonly connected: boolean;
  readonly tree: boolean;
}

/** The product of the factors, summed over all the rows of `owner`, is at most `limit`. */
export interface Cap {
  readonly factors: readonly IntegerField[];
  readonly owner: Repeat;
  readonly limit: bigint;
}

export function constant(offset: bigint): Bound {
  return { offset };
}

export function shifted(bound: Bound, by: bigint): Bound {
  return { base: bound.base, offset: bound.offset + by };
}

export function spell({ base, offset }: Bound): string {
  if (!base) return String(offset);
  return `${base.name}${offset > 0n ? "+" : ""}${offset || ""}`;
}

/** The repeats that lead down to this one, outermost first, without the root. */
export function ancestry(repeat: Repeat): Repeat[] {
  return repeat.parent ? [...ancestry(repeat.parent), repeat] : [];
}

export function itemsUnder(repeat: Repeat): Item[] {
  return repeat.body.flatMap((item) => (item.kind === "repeat" ? [item, ...itemsUnder(item)] : [item]));
}

/** Whether the field's range can change from one row of its table to the next. */
export function variesByRow({ low, high, owner }: IntegerField): boolean {
  return low.base?.owner === owner || high.base?.owner === owner;
}

/** The sizes whose product a cap limits: its own factors, and the counts of the repeats around them. */
export function capExtents(cap: Cap): Bound[] {
  return [
    ...ancestry(cap.owner).map(({ count }) => count),
    ...cap.factors.map((base) => ({ base, offset: 0n })),
  ];
}
