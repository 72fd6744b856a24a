/** Edits an input and puts the rest of it in order: lengths follow their sizes, and values their bounds. */
import { Components, edgeKey } from "../../problems/format/components.js";
import type { Bound, Format, IntegerField, Repeat, TextField } from "../../problems/format/model.js";
import { clamp, Scope } from "../../problems/format/ranges.js";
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
    format: Format,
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
  private sliceOf({ base }: Bound): Slice | undefined {
    const { slice } = this;
    if (!slice || base !== slice.size || (slice.occurrence ?? this.occurrence) !== this.occurrence)
      return undefined;
    return slice.from < 0 ? { ...slice, from: this.before.count({ base, offset: 0n }) + slice.from } : slice;
  }

  /** Which positions of a length survive the slice, and the new value of the length's own size. */
  private keeper(length: Bound, isColumn = false): (position: number) => boolean {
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
      value -= BigInt(this.sliceOf({ base: field, offset: 0n })?.count ?? 0);
    } else if (renumbers && !field.sizes) value = this.renumbered(field, value);
    value = clamp(value, this.after.range(field));
    store(column, place.row, value);
    this.after.set(field, value);
  }

  private renumbered({ low, high }: IntegerField, index: bigint): bigint {
    const slice = this.sliceOf(high);
    if (!slice) return index;
    const countsFromZero = high.offset < 0n && (low.base || low.offset === 0n);
    const first = BigInt(slice.from + (countsFromZero ? 0 : 1));
    return index - clamp(index - first, { min: 0n, max: BigInt(slice.count) });
  }

  private text({ rows, columns }: TextField, cells: Uint8Array): Uint8Array {
    const isUnchanged = (side?: Bound): boolean =>
      !side || this.before.value(side) === this.after.value(side);
    if (isUnchanged(rows) && isUnchanged(columns)) return cells;
    const width = this.before.count(columns);
    const keepsRow = rows ? this.keeper(rows) : () => true;
    const keepsColumn = this.keeper(columns, true);
    return cells.filter((_, cell) => keepsRow(Math.floor(cell / width)) && keepsColumn(cell % width));
  }

  private repeat(repeat: Repeat, table: Table): void {
    const { count, graph, distinct, body, parent } = repeat;
    const vertices = graph && this.sliceOf(graph.vertices);
    if (graph && vertices) {
      contract(table, this.before.count(graph.vertices), vertices);
      if (count.base && count.base !== graph.vertices.base)
        this.setSize(count.base, BigInt(table.size) - count.offset);
    } else if (table.size !== this.after.count(count)) {
      const isRowOfMatrix = parent?.name !== undefined;
      keepRows(table, this.keeper(count, isRowOfMatrix));
    }
    const [first] = body;
    const isPermutation =
      distinct && first.kind === "integer" && this.sliceOf(count) && this.sliceOf(first.high);
    if (isPermutation) closeRanks(table, this.after.range(first).min);
    this.table(repeat, table, !isPermutation);
  }

  private setSize(size: IntegerField, value: bigint): void {
    const place = this.sizePlaces.get(size);
    if (place) store(place.table.integers[size.slot], place.row, value);
    this.after.set(size, value);
  }
}

/** Merges each dropped vertex into a neighbour, so that a tree stays a tree and a graph connected. */
function contract(edges: Table, vertices: number, { from, count }: Slice): void {
  const [starts, ends] = edges.integers;
  const merged = new Components(vertices);
  const endsOf = (row: number): [number, number] => [
    merged.find(Number(starts[row])),
    merged.find(Number(ends[row])),
  ];
  const isDropped = (vertex: number): boolean => vertex > from && vertex <= from + count;
  for (let row = 0; row < edges.size; row++) {
    const [u, v] = endsOf(row);
    if (isDropped(u)) merged.merge(u, v);
    else if (isDropped(v)) merged.merge(v, u);
  }
  const firstRows = new Map<number, number>();
  for (let row = edges.size - 1; row >= 0; row--) {
    const [u, v] = endsOf(row);
    store(starts, row, u);
    store(ends, row, v);
    if (u !== v) firstRows.set(edgeKey(u, v, vertices), row);
  }
  const kept = new Set(firstRows.values());
  keepRows(edges, (row) => kept.has(row));
}

function closeRanks({ integers: [list] }: Table, lowest: bigint): void {
  const order = [...list.keys()].sort((a, b) => (list[a] < list[b] ? -1 : 1));
  for (const [rank, row] of order.entries()) store(list, row, lowest + BigInt(rank));
}
