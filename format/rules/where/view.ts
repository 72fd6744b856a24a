/** A name as a rule sees it: a list, a column, a string or a grid, perhaps with some of its indices given. */

import { memoized } from "../../../foundation/memoized.js";
import { intervalOf, variablesOf } from "../../expressions/expression.js";
import {
  alternativeOf,
  ancestry,
  type Expression,
  type Field,
  type IntegerField,
  type Item,
  isWithin,
  type Repeat,
  type RuleView,
  type TextField,
} from "../../items.js";
import { ABSENT, type Scope } from "../../scope.js";
import { type Place, rowHas, type Table } from "../../table.js";
import { TIMES, UNDEFINED } from "../../values/operators.js";
import { ANY, exactly, hull, intersect, type Range } from "../../values/ranges.js";
import { codeOf, meaningOf, meaningsOf } from "../../values/spelling.js";

/** One value's row, and the rows of the repeats around it. */
export interface Spot<Of extends Item = Item> extends Place {
  readonly item: Of;
  readonly outer?: Spot;
  readonly repeat: Repeat;
  /** It stands for all the rows of its table, so that a long list needs no spot for each value. */
  readonly isColumn?: boolean;
}

export function enter(scope: Scope, spot: Spot, row = spot.row): void {
  if (spot.outer) enter(scope, spot.outer);
  scope.enter(spot.repeat, spot.table, row);
}

export const codesOf = memoized(({ alphabet }: TextField): bigint[] => [...alphabet].map(codeOf));

export class View implements RuleView {
  readonly kind = "view";
  readonly name: string;
  readonly anchor: Repeat;
  /** The same in every rule, so that they can share what is remembered under it. */
  readonly key: string;
  /** The counts and sides that an index can go along, outermost first. */
  readonly extents: Expression[];
  /** How many of them are repeats. */
  private readonly depth: number;
  /** By the id of a repeat, the items of its body that are the name's fields, or hold them. */
  private readonly leading: Item[][] = [];

  constructor(
    readonly fields: Field[],
    private readonly from: Repeat,
    readonly indices: Expression[] = [],
  ) {
    const [first] = fields;
    const path = ancestry(first.owner).filter((repeat) => !isWithin(from, repeat));
    this.name = first.name;
    this.anchor = path[0]?.parent ?? first.owner;
    this.key = `${this.name} in ${this.anchor.id}`;
    this.depth = path.length;
    const sides =
      first.kind === "text" ? [first.rows, first.columns].filter((side) => side !== undefined) : [];
    this.extents = [...path.map(({ count }) => count), ...sides];
    for (const item of new Set(fields.flatMap((field) => [...ancestry(field.owner), field]))) {
      const holder = item.kind === "repeat" ? item.parent : item.owner;
      if (holder) this.leading[holder.id] = [...(this.leading[holder.id] ?? []), item];
    }
  }

  get open(): Expression[] {
    return this.extents.slice(this.indices.length);
  }

  get isText(): boolean {
    return this.fields[0].kind === "text";
  }

  get text(): string {
    return this.name + this.indices.map(({ text }) => `[${text}]`).join("");
  }

  /** What its values, and how many there are, depend on. */
  get variables(): IntegerField[] {
    const integers = this.fields.filter((field) => field.kind === "integer");
    return [...integers, ...variablesOf(...this.extents, ...this.indices)];
  }

  at(indices: Expression[]): View {
    return new View(this.fields, this.from, indices);
  }

  /** Other fields in the same places, such as the lengths of its strings. */
  of(fields: Field[]): View {
    return new View(fields, this.from, this.indices);
  }

  /** All that one of its values can be. */
  values(domains: readonly Range[]): Range {
    const ranges = this.fields.map((field) =>
      field.kind === "text"
        ? { min: codeOf(field.alphabet[0]), max: codeOf(field.alphabet[field.alphabet.length - 1]) }
        : meaningsOf(field, domains[field.id]),
    );
    return ranges.reduce(hull);
  }

  /** How many values it can have. */
  volume(domains: readonly Range[], extents = this.open): Range {
    const volume = extents
      .map((extent) => intersect(intervalOf(extent, domains), { ...ANY, min: 0n }))
      .reduce(TIMES.interval, exactly(1n));
    return this.fields.some(alternativeOf) ? { ...volume, min: 0n } : volume;
  }

  /** Works a value out once for each round of the anchor, unless it depends on an index. */
  remember<Value>(scope: Scope, key: unknown, compute: () => Value, survivesEdits = false): Value {
    if (this.indices.length > 0) return compute();
    const { table, row } = scope.placeIn(this.anchor);
    const item = this.presentIn(this.anchor, table, row);
    const columns = item.kind === "repeat" ? table.tables : table.texts;
    const source = item.kind === "integer" ? {} : columns[item.slot][row];
    return scope.remember(key, source, survivesEdits && !this.isText ? undefined : this.name, compute);
  }

  spots(scope: Scope): Spot<Field>[] {
    const spots: Spot<Field>[] = [];
    const visit = (repeat: Repeat, table: Table, row: number, depth: number, outer?: Spot): void => {
      let isAbsent = true;
      for (const item of this.leading[repeat.id]) {
        if (!rowHas(item, table, row)) continue;
        isAbsent = false;
        if (item.kind !== "repeat") {
          spots.push({ item, repeat, table, row, outer });
          continue;
        }
        const [inner, spot] = [table.tables[item.slot][row], { item, repeat, table, row, outer }];
        const [only] = this.leading[item.id];
        if (depth < this.indices.length)
          visit(item, inner, this.position(scope, depth, inner.size), depth + 1, spot);
        else if (only.kind === "integer" && !only.alternative)
          spots.push({ item: only, repeat: item, table: inner, row: 0, outer: spot, isColumn: true });
        else for (let next = 0; next < inner.size; next++) visit(item, inner, next, depth + 1, spot);
      }
      if (isAbsent && depth <= this.indices.length) throw ABSENT;
    };
    const { table, row } = scope.placeIn(this.anchor);
    visit(this.anchor, table, row, 0);
    return spots;
  }

  /** The one value that a full set of indices picks out. Rules ask for millions, so this builds no spots. */
  valueIn(scope: Scope): bigint {
    let { table, row } = scope.placeIn(this.anchor);
    for (let repeat = this.anchor, depth = 0; ; depth++) {
      const item = this.presentIn(repeat, table, row);
      if (item.kind === "integer") return meaningOf(item, BigInt(table.integers[item.slot][row]));
      if (item.kind === "text") {
        const cells = table.texts[item.slot][row];
        const width = item.rows ? scope.count(item.columns) : cells.length;
        const start = item.rows ? width * this.position(scope, depth++, cells.length / width) : 0;
        return codesOf(item)[cells[start + this.position(scope, depth, width)]];
      }
      table = table.tables[item.slot][row];
      row = this.position(scope, depth, table.size);
      repeat = item;
      if (this.isText) scope.enter(repeat, table, row);
    }
  }

  /** The characters that the indices pick out of one string or grid. They share its memory. */
  cellsAt(scope: Scope, spot: Spot<Field>): Uint8Array {
    const { item, table, row } = spot;
    let cells = table.texts[item.slot][row];
    for (let depth = this.depth; depth < this.indices.length; depth++) {
      enter(scope, spot);
      const width = item.kind === "text" && item.rows && depth === this.depth ? scope.count(item.columns) : 1;
      const start = width * this.position(scope, depth, cells.length / width);
      cells = cells.subarray(start, start + width);
    }
    return cells;
  }

  private presentIn(repeat: Repeat, table: Table, row: number): Item {
    for (const item of this.leading[repeat.id]) if (rowHas(item, table, row)) return item;
    throw ABSENT;
  }

  private position(scope: Scope, depth: number, length: number): number {
    const index = scope.count(this.indices[depth]);
    if (!(index >= 1 && index <= length)) throw UNDEFINED;
    return index - 1;
  }
}
