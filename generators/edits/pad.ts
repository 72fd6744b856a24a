/** Makes sizes larger, and keeps what the input holds together, a pattern in a grid included. Repairs come afterwards. */

import type { Expression, IntegerField, Repeat, TextField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { Scope } from "../../format/scope.js";
import { rowsOf, type Table } from "../../format/table.js";
import { clamp } from "../../format/values/ranges.js";
import type { Random } from "../../foundation/random.js";

export interface Padding {
  readonly size: IntegerField;
  /** How many positions to add at each end. */
  readonly before: number;
  readonly after: number;
}

interface Growth {
  sizeOf(size: IntegerField, value: bigint): bigint;
  /** For a position of a length that has grown, the one that it is a copy of. It may lie outside the old length. */
  source(at: number, count: number, grown: number): number;
  /** Chooses a row to copy where the source lies outside. Without it, that is the first row. */
  readonly random?: Random;
}

/** New cells get the commonest letter, and new rows are copies of others. */
export function pad(format: Format, input: Table, { size, before, after }: Padding, random: Random): Table {
  return enlarged(format, input, {
    sizeOf: (field, value) => value + BigInt(field === size ? before + after : 0),
    source: (at, count, grown) => at - Math.min(before, Math.max(0, grown - count)),
    random,
  });
}

export function enlarged(format: Format, input: Table, { sizeOf, source, random }: Growth): Table {
  const [old, now] = [new Scope(format.ranges), new Scope(format.ranges)];
  const sources = (length?: Expression): { from: number[]; count: number } => {
    const [count, grown] = length ? [old.count(length), now.count(length)] : [1, 1];
    return { count, from: Array.from({ length: Math.max(0, grown) }, (_, at) => source(at, count, grown)) };
  };

  const padText = ({ rows, columns }: TextField, cells: Uint8Array): Uint8Array => {
    const [down, across] = [sources(rows), sources(columns)];
    const counts = new Int32Array(128);
    for (const cell of cells) counts[cell]++;
    const filler = counts.indexOf(Math.max(...counts));
    const cellAt = (row: number, column: number): number =>
      row >= 0 && row < down.count && column >= 0 && column < across.count
        ? cells[row * across.count + column]
        : filler;
    return Uint8Array.from(down.from.flatMap((row) => across.from.map((column) => cellAt(row, column))));
  };

  const padTable = (repeat: Repeat, table: Table): Table => {
    if (table.size === 0) return table;
    const within = (row: number): number =>
      row >= 0 && row < table.size ? row : (random?.below(table.size) ?? 0);
    const places = sources(repeat.count).from.map((row) => ({ table, row: within(row) }));
    const result = rowsOf(repeat, places);
    now.walk(repeat, result, (item, row) => {
      const from = places[row].row;
      old.enter(repeat, table, from);
      if (item.kind === "text") result.texts[item.slot][row] = padText(item, old.cells(item));
      else if (item.kind === "repeat")
        result.tables[item.slot][row] = padTable(item, table.tables[item.slot][from]);
      else if (item.role === "size") now.set(item, clamp(sizeOf(item, now.get(item)), now.range(item)));
    });
    return result;
  };
  return padTable(format.root, input);
}
