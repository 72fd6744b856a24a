import type { Table } from "../../format/table.js";
import type { Enumeration } from "../../judge/problem/capabilities.js";
import { cellsOf, concatenate, upTo } from "../exhaustive.js";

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

export const everyLifeGrid: Enumeration = concatenate(
  "every grid up to 4×4, every cell, every step",
  upTo(4).flatMap((rows) => upTo(4).map((columns) => lifeGrids(rows, columns))),
);
