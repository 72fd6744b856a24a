import type { IntegerField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import type { Shapes } from "../../generators/shapes/shape.js";

export interface ShrinkAids {
  /** To draw fresh inputs by. With none, the result comes of edits alone. */
  readonly shapes?: Shapes;
  /** The names that make a run long, which are lowered first. */
  readonly costly?: IntegerField[];
  /** Even a tiny input takes milliseconds, so fewer of the last resorts are tried. */
  readonly isSlowToRun?: boolean;
}

export interface Shrinking extends ShrinkAids {
  readonly format: Format;
  /** The smallest failing input so far. It changes whenever a candidate is kept. */
  readonly best: Table;
  /** At most this many places are tried for each length of chunk. */
  readonly effort: number;
  /** The passes that run only once, and have. */
  readonly spent: Set<string>;
}

/** Yields candidates, and hears whether each was kept. */
export type Candidates<Result = void> = Generator<Table, Result, boolean>;
export type Pass = (shrinking: Shrinking) => Candidates;

export interface Chunk {
  readonly from: number;
  readonly count: number;
}

/** A power of two, so that cutting it out leaves the parity of every position as it was. */
export function chunkLength(length: number, pieces: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(length / pieces)));
}

/** Chunks spread over a length, last first, so that dropping one does not move those still to come. */
export function chunksOf(length: number, count: number, effort: number): Chunk[] {
  const all = Math.ceil(length / count);
  const tried = Math.min(all, effort);
  return Array.from({ length: tried }, (_, index) => {
    const from = count * Math.round((all - 1) * (1 - index / Math.max(1, tried - 1)));
    return { from, count: Math.min(count, length - from) };
  });
}

/** The whole, then halves, quarters and so on down to single positions. */
export function finerChunks(length: number, effort: number): Chunk[] {
  const chunks: Chunk[] = [];
  for (let count = chunkLength(length, 1); count >= 1; count /= 2)
    chunks.push(...chunksOf(length, count, effort));
  return chunks;
}
