/** What must hold among the rows of a repeat. The reader, the generator and the shrinker know rules by this alone. */

import type { Random } from "../foundation/random.js";
import type { Fixer } from "./fixer.js";
import type { Alternative, Expression, Field, IntegerField, Loop, Repeat } from "./items.js";
import type { Scope } from "./scope.js";
import type { Column, Table } from "./table.js";
import type { Range } from "./values/ranges.js";

export type RowCheck = (row: number) => void;

export interface Rule {
  /** Called once for each input, then for each table of the repeat, then for each row as it is read. */
  checker(scope: Scope, fail: (reason: string) => never): (table: Table) => RowCheck;

  readonly statement: RuleStatement;
  /** Its line in the format, to name when it cannot be met. */
  readonly line?: number;
  /** What must be possible in each round of the rule's repeat. The generator looks ahead to these as it draws sizes. */
  readonly conditions?: readonly Expression[];
  /** The same, for what must be possible before the first round. */
  readonly preconditions?: readonly Expression[];
  readonly cap?: Cap;
  /** Fills these columns itself, where chance would not meet the rule. */
  readonly constructs?: { fields: IntegerField[]; fill(table: Table, drawing: Drawing): void };
  /**
   * These two fix the present round, or a full table, and say whether the rule held already. One rule's repair may
   * break another, so all are called again until all hold.
   */
  repairRound?(fixer: Fixer): boolean;
  repairTable?(table: Table, fixer: Fixer): boolean;
  /** Follows a slice that the shrinker drops, and says whether it has renumbered the values too. */
  followSlice?(table: Table, edit: SliceEdit): boolean;
  /** It draws a graph, and a shape may choose one of these patterns for it. */
  readonly graphPatterns?: readonly GraphPattern[];
}

/** What a rule asks, as data, from which a validator can be written. */
export type RuleStatement =
  /** A large integer keeps to its field's range. */
  | { readonly kind: "range" }
  | { readonly kind: "sorted" | "distinct"; readonly field: IntegerField }
  | {
      readonly kind: "graph";
      readonly words: readonly string[];
      readonly vertices: Expression;
      readonly ends: readonly IntegerField[];
    }
  | {
      readonly kind: "cap";
      readonly text: string;
      readonly each: Expression;
      readonly limit: Expression;
      /** The total is over the rounds of `owner`, within each round of `period`. */
      readonly owner: Repeat;
      readonly period: Repeat;
    }
  | {
      readonly kind: "where";
      readonly text: string;
      readonly loops: readonly Loop[];
      readonly conditions: readonly Expression[];
      /** It passes over a round that takes another alternative, or has none of the fields of one of these names. */
      readonly alternative?: Alternative;
      readonly scalars: readonly (readonly Field[])[];
    };

/** The product of the factors, summed over the rounds of the counts, is at most the limit. */
export interface Cap {
  readonly counts: readonly Expression[];
  readonly factors: readonly Expression[];
  readonly limit: Expression;
  /** The repeats whose rounds each have a cap of their own. */
  readonly periods: readonly Expression[];
}

export type TreePattern =
  "random" | "path" | "star" | "binary" | "deep" | "caterpillar" | "broom" | "double-star";

/** A graph grows from a tree, or from many small cycles. */
export type GraphPattern = TreePattern | "cycles";

/** The generator, as a rule sees it. */
export interface Drawing {
  readonly random: Random;
  readonly scope: Scope;
  readonly shape: { readonly graphs?: GraphPattern };
  column(field: IntegerField): ColumnDrawing;
}

export interface ColumnDrawing {
  readonly range: Range;
  /** The next value of the column's pattern. */
  next(): number | bigint;
  uniform(): number | bigint;
  /** Puts a full column in the pattern's order, if it has one. */
  arrange(column: Column): void;
}

/** Counted from 0. */
export type Positions = { readonly from: number; readonly count: number };

/** The shrinker, as a rule sees it. */
export interface SliceEdit {
  readonly before: Scope;
  readonly after: Scope;
  /** The positions that go from this length, if any do. */
  sliceOf(length: Expression): Positions | undefined;
  /** Drops the rows that the repeat's own count has lost. */
  dropRows(): void;
  /** Makes the repeat's count follow the rows that are left. */
  recount(): void;
}
