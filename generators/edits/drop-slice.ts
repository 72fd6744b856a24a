/** Drops a slice from an input: lengths follow their sizes, and indices are renumbered. Repairs come afterwards. */
import { intervalOf, isConstant } from "../../format/expressions/expression.js";
import type { Expression, IntegerField, Repeat, TextField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import type { SliceEdit } from "../../format/rule.js";
import { Scope } from "../../format/scope.js";
import { copyTable, keepRows, type Table } from "../../format/table.js";
import { clamp, contains, type Range, trim } from "../../format/values/ranges.js";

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

class Rewriter {
  private readonly before: Scope;
  private readonly after: Scope;
  private occurrence = -1;

  constructor(
    private readonly format: Format,
    private readonly slice: Slice,
  ) {
    this.before = new Scope(format.ranges);
    this.after = new Scope(format.ranges);
  }

  table(repeat: Repeat, table: Table, renumbers = true): void {
    // Most of a large input is in lists of plain values, in which there is nothing to rewrite.
    if (repeat.body.every((item) => item.kind === "integer" && item.role === "value")) return;
    const original = { ...table, integers: table.integers.map((column) => column.slice()) };
    this.after.walk(repeat, table, (item, row) => {
      this.before.enter(repeat, original, row);
      if (item.kind === "integer") this.integer(item, row, renumbers);
      else if (item.kind === "text") table.texts[item.slot][row] = this.text(item, this.after.cells(item));
      else this.repeat(item, table.tables[item.slot][row]);
    });
  }

  /** The slice, if it applies to this length at this point of the input. */
  private sliceOf({ variables }: Pick<Expression, "variables">): Slice | undefined {
    const { slice } = this;
    if (!variables.includes(slice.size) || (slice.occurrence ?? this.occurrence) !== this.occurrence)
      return undefined;
    return slice.from < 0 ? { ...slice, from: Number(this.before.get(slice.size)) + slice.from } : slice;
  }

  /** Which positions of a length survive the slice. A length of 2·n loses two for each one of n. */
  private keeper(length: Expression, isColumn = false): (position: number) => boolean {
    const kept = this.after.count(length);
    const dropped = this.before.count(length) - kept;
    const slice = this.sliceOf(length);
    if (!slice || dropped <= 0) return (position) => position < kept;
    const start = (isColumn ? slice.fromColumn : undefined) ?? slice.from;
    const from = Math.min(start * Math.ceil(dropped / slice.count), kept);
    return (position) => position < from || position >= from + dropped;
  }

  private integer(field: IntegerField, row: number, renumbers: boolean): void {
    const { after } = this;
    if (field.role === "counter") after.set(field, row + 1);
    else if (field.role === "size") {
      if (field === this.slice.size) this.occurrence++;
      const value = after.get(field) - BigInt(this.sliceOf({ variables: [field] })?.count ?? 0);
      after.set(field, clamp(value, after.range(field)));
    } else if (field.role === "index" && renumbers) this.renumber(field);
  }

  /** A value that is bounded by a counter points at one of the earlier rounds. */
  private renumber(field: IntegerField): void {
    const { before, after } = this;
    const { low, high } = field;
    const length = high.variables.find(({ role }) => role === "counter")?.high ?? high;
    const slice = this.sliceOf(length);
    if (!slice) return;
    const isShort = before.evaluate(length) < before.get(slice.size);
    const startsAtZero = isShort && (!isConstant(low) || before.evaluate(low) === 0n);
    // In a list of n − 1 parents, position 0 is vertex 2.
    const first = length === high ? Number(!startsAtZero) : 1 + Number(isShort);
    const index = after.get(field);
    const lost = clamp(index - BigInt(slice.from + first), { min: 0n, max: BigInt(slice.count) });
    after.set(field, index - lost);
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
    const { count, parent } = repeat;
    const { before, after, format } = this;
    const isRowOfMatrix = parent?.name !== undefined;
    const dropRows = (): void => {
      if (table.size > Math.max(0, after.count(count))) keepRows(table, this.keeper(count, isRowOfMatrix));
    };
    const recount = (): void => {
      const [size] = count.variables;
      const fits = (part: Range): boolean =>
        contains(intervalOf(count, format.ranges.with(size.id, part)), BigInt(table.size));
      if (count.variables.length === 1) after.set(size, trim(format.ranges[size.id], fits).min);
    };
    const edit: SliceEdit = { before, after, dropRows, recount, sliceOf: (length) => this.sliceOf(length) };
    const isRenumbered = format.rulesOf[repeat.id].some((rule) => rule.followSlice?.(table, edit));
    dropRows();
    this.table(repeat, table, !isRenumbered);
  }
}
