/**
 * The distance from any cell to the nearest flipping one, without visiting every cell.
 *
 * Distances are worked out on every 16th row and column only, which cut the grid into tiles. A
 * shortest path that ends outside a tile can start by going straight to one of the tile's sides.
 * So a query takes four look-ups, and a search of its own tile if anything flips there.
 */
import { MAX_SIDE } from "../../../foundation/limits.js";
import * as bitTricks from "../../bit-tricks.js";
import * as stepsModule from "../steps.js";
import type { BitLayout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { highestBit, lowestBit, smaller } = bitTricks;
const { FAR } = stepsModule;
const { flipping, wordAt } = layoutModule;

const TILE = 16;
const MAX_TILES = MAX_SIDE / TILE;
/** From a line to the next. A power of two would make all lines compete for the same cache sets. */
const LINE = MAX_SIDE + 32;
const VERTICAL = (MAX_TILES + 1) * LINE;

/** Row 16k starts at k · LINE, and column 16k at VERTICAL + k · LINE. */
const lines = new Int16Array(2 * VERTICAL);
/** For each tile, a bit for each row in which something flips. */
const busyRows = new Uint16Array(MAX_TILES * MAX_TILES);

const tileAt = (row: number, column: number): number => (Math.imul(row >> 4, MAX_TILES) + (column >> 4)) | 0;
const sideAbove = (row: number, column: number): number => (Math.imul(row >> 4, LINE) + column) | 0;
const sideLeft = (row: number, column: number): number => (VERTICAL + Math.imul(column >> 4, LINE) + row) | 0;
/** The half of a word that belongs to the tile of this column. */
const tileRow = (word: number, column: number): number => (flipping[word] >>> (column & TILE)) & 0xffff;

export function buildLattice(layout: BitLayout): void {
  const down = Math.ceil(layout.rows / TILE);
  const across = Math.ceil(layout.columns / TILE);
  clear(0, down, across * TILE);
  clear(VERTICAL, across, down * TILE);
  for (let top = 0; top < layout.rows; top += TILE) seedBand(layout, top);
  sweep(0, down, across * TILE);
  sweep(VERTICAL, across, down * TILE);
}

function clear(start: number, lastLine: number, length: number): void {
  for (let line = 0; line <= lastLine; line++)
    lines.fill(FAR, start + line * LINE, start + line * LINE + length);
}

function seedBand({ rows, columns, stride }: BitLayout, top: number): void {
  const height = Math.min(TILE, rows - top);
  for (let left = 0; left < columns; left += 2 * TILE) {
    const first = wordAt(stride, top, left);
    let any = 0;
    for (let y = 0, word = first; y < height; y++, word = (word + stride) | 0) any |= flipping[word];
    // The halves of a word are two tiles. Where a half is 0, `&&` stores that 0 and seeds nothing.
    busyRows[tileAt(top, left)] = any & 0xffff && seedSides(stride, top, left, height);
    busyRows[tileAt(top, left + TILE)] = any >>> TILE && seedSides(stride, top, left + TILE, height);
  }
}

/**
 * Gives each point on a tile's sides its distance to the first flipping cell straight across the
 * tile. Returns the tile's busy rows.
 */
function seedSides(stride: number, top: number, left: number, height: number): number {
  const first = wordAt(stride, top, left);
  const topSide = sideAbove(top, left);
  const leftSide = sideLeft(top, left);
  let rows = 0;
  let columns = 0;
  for (let y = 0; y < height; y++) {
    const bits = tileRow(first + y * stride, left);
    if (bits === 0) continue;
    lines[leftSide + y] = smaller(lines[leftSide + y], lowestBit(bits));
    lines[leftSide + LINE + y] = TILE - highestBit(bits);
    lowerAtBits(topSide, bits & ~columns, y);
    rows |= 1 << y;
    columns |= bits;
  }
  for (let y = highestBit(rows), unseen = columns; unseen !== 0; y--) {
    const bits = tileRow(first + y * stride, left);
    lowerAtBits(topSide + LINE, bits & unseen, TILE - y);
    unseen &= ~bits;
  }
  return rows;
}

function lowerAtBits(side: number, bits: number, distance: number): void {
  for (let rest = bits; rest !== 0; rest &= rest - 1) {
    const point = side + lowestBit(rest);
    lines[point] = smaller(lines[point], distance);
  }
}

/** The two-sweep distance transform, on parallel lines that lie a tile apart. */
function sweep(start: number, lastLine: number, length: number): void {
  for (let line = 0; line <= lastLine; line++) relax(start + line * LINE, length, 1, line > 0 ? -LINE : 0);
  for (let line = lastLine; line >= 0; line--) {
    relax(start + line * LINE + length - 1, length, -1, line < lastLine ? LINE : 0);
  }
}

/** Lowers each point of a line by way of the point before it, and of its twin on the line just done. */
function relax(from: number, length: number, direction: number, toTwin: number): void {
  const end = (from + direction * length) | 0;
  let distance = FAR;
  for (let point = from | 0; point !== end; point = (point + direction) | 0) {
    distance = Math.min((distance + 1) | 0, smaller(lines[point], lines[(point + toTwin) | 0] + TILE));
    lines[point] = distance;
  }
}

/** Exact, unless a nearer flipping cell lies in the cell's own tile. */
export function distanceBySides(row: number, column: number): number {
  const y = row & (TILE - 1);
  const x = column & (TILE - 1);
  const above = sideAbove(row, column);
  const left = sideLeft(row, column);
  return smaller(
    smaller(lines[above] + y, lines[(above + LINE) | 0] + TILE - y),
    smaller(lines[left] + x, lines[(left + LINE) | 0] + TILE - x),
  );
}

/** 1 when something flips in the cell's own tile, else 0. */
export function isTileBusy(row: number, column: number): number {
  return -busyRows[tileAt(row, column)] >>> 31;
}

/**
 * The distance of a cell in a busy tile. Each busy row that is nearer than the way by the sides is slid away
 * from the cell by its vertical gap, and all are laid over each other. Then the nearest bit is the answer.
 */
export function distanceInTile(stride: number, row: number, column: number): number {
  const y = row & (TILE - 1);
  const x = column & (TILE - 1);
  const first = wordAt(stride, row - y, column);
  const bySides = distanceBySides(row, column);
  const reach = smaller(bySides, TILE);
  // The rows before y + reach, and after y − reach.
  const nearRows = ~(-1 << (y + reach)) & ((-2 << y) >> reach);
  let toRight = 0;
  let toLeft = 0;
  for (let rows = busyRows[tileAt(row, column)] & nearRows; rows !== 0; rows &= rows - 1) {
    const other = lowestBit(rows);
    const bits = tileRow((first + Math.imul(other, stride)) | 0, column);
    // |y − other|, with no branch. Sliding a row away by that much adds it to each of the row's distances.
    //   bits      . . . * . q . .     two columns to the right of q, at a gap of 1
    //   toRight   . . . . * . . .     bit 3, counted from the low end. toLeft counts from the high end
    const gap = -smaller(y - other, other - y) | 0;
    toRight |= (bits >>> x) << gap;
    toLeft |= (bits << (31 - x)) >>> gap;
  }
  // An empty side must lose. `& 31` turns the −1 of lowestBit into 31, and clz32 gives 32. No distance passes 30 in a busy tile.
  return smaller(bySides, smaller(lowestBit(toRight) & 31, Math.clz32(toLeft)));
}
