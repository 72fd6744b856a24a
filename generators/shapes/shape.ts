import type { Alternative, IntegerField } from "../../format/items.js";
import type { GraphPattern } from "../../format/rule.js";
import type { Table } from "../../format/table.js";
import type { Random } from "../../foundation/random.js";
import type { TextPattern, ValuePattern } from "../values/patterns.js";
import type { Recall } from "../values/recall.js";

/** A named kind of input. Whatever it leaves open is picked at random. */
export interface Shape {
  readonly summary: string;
  /** The cells of a grid, row by row, each as the place of its character in ASCII order. */
  paint?(random: Random, rows: number, columns: number): Uint8Array;
  /** Integers, by name, that a benchmark of this shape fixes. */
  pins?(side: number): Record<string, bigint>;
  readonly values?: ValuePattern;
  readonly texts?: TextPattern;
  readonly graphs?: GraphPattern;
  /** Later names take their values from the first that is like them. */
  readonly recall?: Recall;
  /** Its values are the point of it, so nothing else chooses them at the largest size. */
  readonly keepsValues?: boolean;
  /** It is a worst case for common code, or for a library's hash or sort, and is of use only at a large size. */
  readonly defeats?: "code" | "library";
  /** Changes an input that has been drawn, in place. Where that breaks a rule for good, the drawn one stands. */
  rewrite?(input: Table, random: Random): void;
  /** Every round of its `one of` takes this one, where it can. */
  readonly alternative?: Alternative;
  /** This size takes half of the largest that it may be. */
  readonly halved?: IntegerField;
  /** Spends a sum cap on this many tests, as far as it allows, rather than on one. */
  readonly tests?: bigint;
  /** Spends it on one large test, with small ones after it or before it. */
  readonly largeTest?: "first" | "last";
}

export type Shapes = Record<string, Shape>;
