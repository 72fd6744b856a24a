import { endianness } from "node:os";
import { ancestry, type IntegerField, type Repeat } from "./model.js";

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
export const LOW = endianness() === "LE" ? 0 : 1;
export const HIGH = 1 - LOW;

/** The same memory as 32-bit halves, which keeps hot loops exact without a bigint. */
export function halvesOf(column: BigInt64Array): Int32Array {
  return new Int32Array(column.buffer, column.byteOffset, 2 * column.length);
}

const withNoRows = new WeakMap<Repeat, Table>();

/** An input can have millions of tables with no rows, so those of a repeat are all one object. */
export function emptyTable(repeat: Repeat, size: number): Table {
  if (size > 0) return newTable(repeat, size);
  const table = withNoRows.get(repeat) ?? newTable(repeat, 0);
  withNoRows.set(repeat, table);
  return table;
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

/** Copies all but the cells, which are replaced and never changed in place. */
export function copyTable(table: Table): Table {
  if (table.size === 0) return table;
  return {
    size: table.size,
    integers: table.integers.map((column) => column.slice()),
    texts: table.texts.map((column) => column.slice()),
    tables: table.tables.map((column) => column.map(copyTable)),
  };
}

export function keepRows(table: Table, keeps: (row: number) => boolean): void {
  const atRow = (_: unknown, row: number): boolean => keeps(row);
  table.size = new Uint8Array(table.size).filter(atRow).length;
  for (const [slot, column] of table.integers.entries()) table.integers[slot] = column.filter(atRow);
  for (const [slot, column] of table.texts.entries()) table.texts[slot] = column.filter(atRow);
  for (const [slot, column] of table.tables.entries()) table.tables[slot] = column.filter(atRow);
}

/** Every table of a repeat in an input, in order. */
export function tablesOf(input: Table, repeat: Repeat): Table[] {
  let tables = [input];
  for (const { slot } of ancestry(repeat)) tables = tables.flatMap((table) => table.tables[slot]);
  return tables;
}

export function placesOf(input: Table, repeat: Repeat): Place[] {
  return tablesOf(input, repeat).flatMap((table) =>
    Array.from({ length: table.size }, (_, row) => ({ table, row })),
  );
}

export function columnsOf(input: Table, field: IntegerField): Column[] {
  return tablesOf(input, field.owner).map((table) => table.integers[field.slot]);
}

export function valuesOf(input: Table, field: IntegerField): bigint[] {
  return columnsOf(input, field).flatMap((column) => Array.from<number | bigint, bigint>(column, BigInt));
}

/** A copy of the input in which each value of one field has been replaced. */
export function withValues(
  input: Table,
  field: IntegerField,
  replace: (value: bigint, index: number) => bigint,
): Table {
  const copy = copyTable(input);
  let index = 0;
  for (const column of columnsOf(copy, field)) {
    for (let row = 0; row < column.length; row++) store(column, row, replace(BigInt(column[row]), index++));
  }
  return copy;
}
