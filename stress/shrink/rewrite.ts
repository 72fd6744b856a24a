/** Edits an input and puts the rest of it in order: lengths follow their sizes, and values their bounds. */

import { type Expression, isConstant, solveFor } from "../../problems/format/expression.js";
import type { Format, IntegerField, Repeat, TextField } from "../../problems/format/model.js";
import { clamp, exactly } from "../../problems/format/ranges.js";
import type { SliceEdit } from "../../problems/format/rule.js";
import { Scope } from "../../problems/format/scope.js";
import { copyTable, keepRows, type Place, store, type Table } from "../../problems/format/table.js";

/** Some consecutive positions along one size: queries, elements, rows, columns or vertices. */
export interface Slice {
  readonly size: IntegerField;
  /** Which of the size's values, when it is inside a repeat. All of them, if absent. */
  readonly occurrence?: number;
  /** Counted from 0, or back from the end when negative. */
  readonly from: number;
  readonly count: number;
  /** Where the columns go from, in a square grid. The same as the rows, if absent. */
  readonly fromColumn?: number;
}

/** Whatever has the size as its length loses the slice, and whatever indexes it is renumbered. */
export function dropSlice(format: Format, input: Table, slice: Slice): Table {
  const copy = copyTable(input);
  new Rewriter(format, slice).table(format.root, copy);
  return copy;
}

/** Brings every value back within its bounds, in place, after some have been changed. */
export function conform(format: Format, edited: Table): Table {
  new Rewriter(format).table(format.root, edited);
  return edited;
}

class Rewriter {
  private readonly before: Scope;
  private readonly after: Scope;
  private readonly sizePlaces = new Map<IntegerField, Place>();
  private occurrence = -1;

  constructor(
    private readonly format: Format,
    private readonly slice?: Slice,
  ) {
    this.before = new Scope(format);
    this.after = new Scope(format);
  }

  table(repeat: Repeat, table: Table, renumbers = true): void {
    for (let row = 0; row < table.size; row++) {
      for (const item of repeat.body) {
        if (item.kind === "integer") this.integer(item, { table, row }, renumbers);
        else if (item.kind === "text")
          table.texts[item.slot][row] = this.text(item, table.texts[item.slot][row]);
        else this.repeat(item, table.tables[item.slot][row]);
      }
    }
  }

  /** The slice, if it applies to this bound at this point of the input. */
  private sliceOf({ variables }: Pick<Expression, "variables">): Slice | undefined {
    const { slice } = this;
    if (
      !slice ||
      !variables.includes(slice.size) ||
      (slice.occurrence ?? this.occurrence) !== this.occurrence
    )
      return undefined;
    return slice.from < 0 ? { ...slice, from: Number(this.before.get(slice.size)) + slice.from } : slice;
  }

  /** Which positions of a length survive the slice, and the new value of the length's own size. */
  private keeper(length: Expression, isColumn = false): (position: number) => boolean {
    const kept = this.after.count(length);
    const slice = this.sliceOf(length);
    if (!slice) return (position) => position < kept;
    const from = Math.min((isColumn ? slice.fromColumn : undefined) ?? slice.from, kept);
    const dropped = this.before.count(length) - kept;
    return (position) => position < from || position >= from + dropped;
  }

  private integer(field: IntegerField, place: Place, renumbers: boolean): void {
    const column = place.table.integers[field.slot];
    let value = BigInt(column[place.row]);
    this.before.set(field, value);
    if (field.sizes) this.sizePlaces.set(field, place);
    if (field === this.slice?.size) {
      this.occurrence++;
      value -= BigInt(this.sliceOf({ variables: [field] })?.count ?? 0);
    } else if (renumbers && !field.sizes) value = this.renumbered(field, value);
    value = clamp(value, this.after.range(field));
    store(column, place.row, value);
    this.after.set(field, value);
  }

  private renumbered({ low, high }: IntegerField, index: bigint): bigint {
    const slice = this.sliceOf(high);
    if (!slice) return index;
    const countsFromZero =
      high.evaluate(this.before) < this.before.get(slice.size) &&
      (!isConstant(low) || low.evaluate(this.before) === 0n);
    const first = BigInt(slice.from + (countsFromZero ? 0 : 1));
    return index - clamp(index - first, { min: 0n, max: BigInt(slice.count) });
  }

  private text({ rows, columns }: TextField, cells: Uint8Array): Uint8Array {
    const isUnchanged = (side?: Expression): boolean =>
      !side || this.before.count(side) === this.after.count(side);
    if (isUnchanged(rows) && isUnchanged(columns)) return cells;
    const width = this.before.count(columns);
    const keepsRow = rows ? this.keeper(rows) : () => true;
    const keepsColumn = this.keeper(columns, true);
    return cells.filter((_, cell) => keepsRow(Math.floor(cell / width)) && keepsColumn(cell % width));
  }

  private repeat(repeat: Repeat, table: Table): void {
    const { count, parent, rules } = repeat;
    const { before, after } = this;
    const isRowOfMatrix = parent?.name !== undefined;
    const dropRows = (): void => {
      if (table.size > after.count(count)) keepRows(table, this.keeper(count, isRowOfMatrix));
    };
    const recount = (): void => {
      for (const size of count.variables)
        this.setSize(size, solveFor(size, count, exactly(BigInt(table.size)), this.format.ranges).min);
    };
    const edit: SliceEdit = { before, after, dropRows, recount, sliceOf: (length) => this.sliceOf(length) };
    const isRenumbered = rules.some((rule) => rule.followSlice?.(table, edit));
    dropRows();
    this.table(repeat, table, !isRenumbered);
  }

  private setSize(size: IntegerField, value: bigint): void {
    const place = this.sizePlaces.get(size);
    if (place) store(place.table.integers[size.slot], place.row, value);
    this.after.set(size, value);
  }
}
