import { memoized } from "../foundation/memoized.js";
import type { IntegerField, Item, Repeat } from "./items.js";

export type Column = Int32Array | BigInt64Array;

/**
 * The values of a repeat, a column for each item of its body: `integers[field.slot][row]`, and
 * likewise for the others. A whole input is the table of the format's root, which has one row.
 */
export interface Table {
  size: number;
  readonly integers: Column[];
  readonly texts: Uint8Array[][];
  readonly tables: Table[][];
}

/** One row of one table. */
export interface Place {
  readonly table: Table;
  readonly row: number;
}

/** Where the low and high 32 bits of a 64-bit value lie in `halvesOf`. */
export const LOW: number = halvesOf(BigInt64Array.of(1n)).indexOf(1);
export const HIGH = 1 - LOW;

/** The same memory as 32-bit halves, which keeps hot loops exact without a bigint. */
export function halvesOf(column: BigInt64Array): Int32Array {
  return new Int32Array(column.buffer, column.byteOffset, 2 * column.length);
}

const withNoRows = memoized((repeat: Repeat): Table => newTable(repeat, 0));

/** An input can have millions of tables with no rows, so those of a repeat are all one object. */
export function emptyTable(repeat: Repeat, size: number): Table {
  return size > 0 ? newTable(repeat, size) : withNoRows(repeat);
}

function newTable({ body }: Repeat, size: number): Table {
  const table: Table = { size, integers: [], texts: [], tables: [] };
  for (const item of body) {
    if (item.kind === "integer")
      table.integers.push(item.wide ? new BigInt64Array(size) : new Int32Array(size));
    else if (item.kind === "text") table.texts.push([]);
    else table.tables.push([]);
  }
  return table;
}

export function store(column: Column, row: number, value: bigint | number): void {
  if (column instanceof Int32Array) column[row] = Number(value);
  else column[row] = BigInt(value);
}

export function copyTable(table: Table): Table {
  if (table.size === 0) return table;
  return {
    size: table.size,
    integers: table.integers.map((column) => column.slice()),
    texts: table.texts.map((column) => column.map((cells) => cells.slice())),
    tables: table.tables.map((column) => column.map(copyTable)),
  };
}

/** Whether a row has an item, which it lacks where it takes another alternative. */
export function rowHas({ alternative }: Item, table: Table, row: number): boolean {
  return !alternative || table.integers[alternative.selector.slot][row] === alternative.number;
}

/** What stands in a row for a text or a repeat that it lacks. */
export function fillAbsent(item: Item, table: Table, row: number): void {
  if (item.kind === "text") table.texts[item.slot][row] = NO_CELLS;
  if (item.kind === "repeat") table.tables[item.slot][row] = emptyTable(item, 0);
}

const NO_CELLS = new Uint8Array(0);

/** A table of another size. Its rows are these ones, over again if there are too few. */
export function resized(repeat: Repeat, table: Table, size: number): Table {
  const placeOf = (_: unknown, row: number): Place => ({ table, row: row % table.size });
  return table.size > 0 ? rowsOf(repeat, Array.from({ length: size }, placeOf)) : blankTable(repeat, size);
}

/** Every integer is 0, and every text and repeat is empty. */
export function blankTable(repeat: Repeat, size: number): Table {
  const result = emptyTable(repeat, size);
  for (const item of repeat.body) for (let row = 0; row < size; row++) fillAbsent(item, result, row);
  return result;
}

/** A new table, with a copy of each of these rows. */
export function rowsOf(repeat: Repeat, places: Place[]): Table {
  const result = emptyTable(repeat, places.length);
  for (const { kind, slot } of repeat.body) {
    for (const [to, { table, row }] of places.entries()) {
      if (kind === "integer") result.integers[slot][to] = table.integers[slot][row];
      else if (kind === "text") result.texts[slot][to] = table.texts[slot][row].slice();
      else result.tables[slot][to] = copyTable(table.tables[slot][row]);
    }
  }
  return result;
}

/** Moves the rows that stay up in place, a stretch at a time. */
export function keepRows(table: Table, keeps: (row: number) => boolean): void {
  const { integers, texts, tables } = table;
  let size = 0;
  for (let row = 0; row < table.size; row++) {
    const from = row;
    while (row < table.size && keeps(row)) row++;
    if (row > from)
      for (const column of [...integers, ...texts, ...tables]) column.copyWithin(size, from, row);
    size += row - from;
  }
  for (const column of [...texts, ...tables]) column.length = size;
  Object.assign(table, { size, integers: integers.map((column) => column.slice(0, size)) });
}

/** Every table of a repeat in an input, in order. */
export function tablesOf(input: Table, repeat: Repeat): Table[] {
  return repeat.parent
    ? tablesOf(input, repeat.parent).flatMap(({ tables }) => tables[repeat.slot])
    : [input];
}

export function placesOf(input: Table, repeat: Repeat): Place[] {
  return tablesOf(input, repeat).flatMap(rowsIn);
}

export function rowsIn(table: Table): Place[] {
  return Array.from({ length: table.size }, (_, row) => ({ table, row }));
}

/** Without the rows that take another alternative. */
export function columnsOf(input: Table, field: IntegerField): Column[] {
  return tablesOf(input, field.owner).map((table) => {
    const column = table.integers[field.slot];
    return field.alternative ? column.filter((_: unknown, row: number) => rowHas(field, table, row)) : column;
  });
}

export function valuesOf(input: Table, field: IntegerField): bigint[] {
  const values: bigint[] = [];
  for (const column of columnsOf(input, field)) for (const value of column) values.push(BigInt(value));
  return values;
}

/** A copy of the input in which each value of one field has been replaced. */
export function withValues(
  input: Table,
  field: IntegerField,
  replace: (value: bigint, index: number) => bigint,
): Table {
  const copy = copyTable(input);
  let index = 0;
  for (const table of tablesOf(copy, field.owner)) {
    const column = table.integers[field.slot];
    for (let row = 0; row < column.length; row++)
      if (rowHas(field, table, row)) store(column, row, replace(BigInt(column[row]), index++));
  }
  return copy;
}
