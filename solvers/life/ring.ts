/**
 * Multi-source BFS over a flat grid, with the frontier in a ring buffer. A border around the grid
 * removes every edge check, and the two scans that come first read four cells at a time. Most cells
 * of a random grid are sources, so only the layer beyond them is queued. Each query is answered as
 * the search passes its p, so no distance is stored.
 *
 * Time O(nm + t). Memory 1 byte a cell and 4 a query, plus the frontier.
 */
import { halvesOf } from "../../format/table.js";
import type { Solver } from "../../judge/problem/solver.js";
import * as bitTricks from "../bit-tricks.js";
import { RingBuffer } from "../ring-buffer.js";
import type { LifeAnswer, LifeInput } from "./statement.js";
import * as stepsModule from "./steps.js";

const { smaller } = bitTricks;
const { foldedSteps } = stepsModule;

/** The flags in a cell's byte. */
const COLOUR = 1;
const BORDER = 2;
const SOURCE = 4;
const UNSEEN = 8;
/** At an odd distance from the nearest source. */
const ODD = 16;
/** Multiplies a flag into each of four bytes. */
const FOUR = 0x01010101;
const END = -1;

interface Grid {
  readonly width: number;
  readonly flags: Uint8Array;
  readonly fours: DataView;
}

function withBorder({ rows, columns, cells }: LifeInput): Grid {
  const width = (columns + 4) & ~3;
  const flags = new Uint8Array((rows + 2) * width).fill(BORDER);
  for (let row = 0; row < rows; row++)
    flags.set(cells.subarray(row * columns, (row + 1) * columns), (row + 1) * width);
  return { width, flags, fours: new DataView(flags.buffer) };
}

/** The low bit of each byte says whether that neighbour is a border or has the other colour. */
function unlike(cells: number, neighbours: number): number {
  return (cells ^ neighbours) | (neighbours >>> 1);
}

function markSources({ width, fours }: Grid, row: number): void {
  for (let cell = row * width, end = cell + width; cell < end; cell += 4) {
    const cells = fours.getInt32(cell, true);
    const sideways =
      unlike(cells, fours.getInt32(cell - 1, true)) & unlike(cells, fours.getInt32(cell + 1, true));
    const above = unlike(cells, fours.getInt32(cell - width, true));
    const still = sideways & above & unlike(cells, fours.getInt32(cell + width, true));
    const inside = ~(cells >>> 1) & FOUR;
    const marks = Math.imul(inside & ~still, SOURCE) | Math.imul(inside & still, UNSEEN);
    fours.setInt32(cell, cells | marks, true);
  }
}

function queueFirstLayer({ width, flags, fours }: Grid, row: number, frontier: RingBuffer): void {
  for (let cell = row * width, end = cell + width; cell < end; cell += 4) {
    const sideways = fours.getInt32(cell - 1, true) | fours.getInt32(cell + 1, true);
    const around = sideways | fours.getInt32(cell - width, true) | fours.getInt32(cell + width, true);
    // The shift moves each cell's UNSEEN flag onto its neighbours' SOURCE flag.
    let fresh = (fours.getInt32(cell, true) >>> 1) & around & (SOURCE * FOUR);
    while (fresh !== 0) {
      const bit = 31 - Math.clz32(fresh);
      fresh ^= 1 << bit;
      frontier.makeRoomForFour();
      visit(flags, frontier, cell + (bit >> 3), ODD);
    }
  }
}

function visit(flags: Uint8Array, frontier: RingBuffer, cell: number, parity: number): void {
  const before = flags[cell];
  if ((before & UNSEEN) === 0) return;
  flags[cell] = (before & COLOUR) | parity;
  frontier.push(cell);
}

function queueNextLayer({ width, flags }: Grid, frontier: RingBuffer, parity: number): void {
  for (let left = frontier.size; left > 0; left--) {
    const cell = frontier.shift();
    frontier.makeRoomForFour();
    visit(flags, frontier, (cell - width) | 0, parity);
    visit(flags, frontier, (cell - 1) | 0, parity);
    visit(flags, frontier, (cell + 1) | 0, parity);
    visit(flags, frontier, (cell + width) | 0, parity);
  }
}

/** The queries as linked lists, one for each p up to `last`, which also takes every larger p. */
function listByStep(halves: Int32Array, last: number): { first: Int32Array; next: Int32Array } {
  const first = new Int32Array(last + 1).fill(END);
  const next = new Int32Array(halves.length / 2);
  for (let query = 0; query < next.length; query++) {
    const steps = smaller(foldedSteps(halves, query), last);
    next[query] = first[steps];
    first[steps] = query;
  }
  return { first, next };
}

function solve(input: LifeInput): LifeAnswer {
  const { rows, columns, queryRows, queryColumns, querySteps } = input;
  const grid = withBorder(input);
  const { width, flags } = grid;
  const halves = halvesOf(querySteps);
  const { first, next } = listByStep(halves, rows + columns);
  const colours = new Uint8Array(querySteps.length);
  const frontier = new RingBuffer();

  for (let row = 1; row <= rows; row++) markSources(grid, row);
  for (let step = 0; step < first.length; step++) {
    if (step === 1) for (let row = 1; row <= rows; row++) queueFirstLayer(grid, row, frontier);
    else queueNextLayer(grid, frontier, step & 1 ? ODD : 0);

    // The cells seen so far are those at most `step` from a source. They flip when p − distance is odd.
    for (let query = first[step]; query !== END; query = next[query]) {
      const cell = flags[queryRows[query] * width + queryColumns[query] - 1];
      const flips = (foldedSteps(halves, query) ^ Number((cell & ODD) > 0)) & Number((cell & UNSEEN) === 0);
      colours[query] = (cell ^ flips) & COLOUR;
    }
  }
  return colours;
}

export const ring: Solver<LifeInput, LifeAnswer> = {
  summary: "BFS over flat typed arrays, with a ring buffer",
  solve,
};
