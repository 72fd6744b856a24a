/** Every input up to a size, by index. */
import type { Table } from "../format/table.js";

export interface Enumeration {
  readonly summary: string;
  readonly count: number;
  at(index: number): Table;
}

/** The digits of a number, lowest first, as cells. */
function cellsOf(number: number, base: number, length: number): Uint8Array {
  return new Uint8Array(length).map((_, place) => Math.floor(number / base ** place) % base);
}

function concatenate(summary: string, parts: Omit<Enumeration, "summary">[]): Enumeration {
  const at = (index: number, part = 0): Table =>
    index < parts[part].count ? parts[part].at(index) : at(index - parts[part].count, part + 1);
  return { summary, count: parts.reduce((total, { count }) => total + count, 0), at: (index) => at(index) };
}

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

function lifeGrids(rows: number, columns: number): Omit<Enumeration, "summary"> {
  const steps = [0n, ...upTo(rows + columns - 1).map(BigInt), 10n ** 18n];
  const asked = steps.flatMap((p) => upTo(rows).flatMap((i) => upTo(columns).map((j) => ({ i, j, p }))));
  const queries: Table = {
    size: asked.length,
    integers: [
      Int32Array.from(asked, ({ i }) => i),
      Int32Array.from(asked, ({ j }) => j),
      BigInt64Array.from(asked, ({ p }) => p),
    ],
    texts: [],
    tables: [],
  };
  const integers = [rows, columns, asked.length].map((value) => Int32Array.of(value));
  return {
    count: 2 ** (rows * columns),
    at: (index) => ({ size: 1, integers, texts: [[cellsOf(index, 2, rows * columns)]], tables: [[queries]] }),
  };
}

function towns(side: number): Omit<Enumeration, "summary"> {
  const days = [...upTo(side * side - 1).map(BigInt), 10n ** 18n];
  return {
    count: 3 ** (side * side) * days.length,
    at: (index) => ({
      size: 1,
      integers: [Int32Array.of(side), BigInt64Array.of(days[index % days.length])],
      texts: [[cellsOf(Math.floor(index / days.length), 3, side * side)]],
      tables: [],
    }),
  };
}

export const everyLifeGrid: Enumeration = concatenate(
  "every grid up to 4×4, every cell, every step",
  upTo(4).flatMap((rows) => upTo(4).map((columns) => lifeGrids(rows, columns))),
);

export const everyTown: Enumeration = concatenate("every grid up to 3×3, every day", upTo(3).map(towns));
