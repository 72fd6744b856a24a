/** Fills the planes from the input, and steps them, 32 cells at a time. */
import { allocatePlane, viewOf } from "../../workspace.js";
import type { Layout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { colours, flipping, wordAt } = layoutModule;
const nextFlipping = allocatePlane();

/** Gathers eight cells into a byte. The multiply moves each cell's bit to the top, with no carries. */
function packEight(view: DataView, cell: number): number {
  const interleaved = view.getInt32(cell, true) | (view.getInt32((cell + 4) | 0, true) << 4);
  return Math.imul(interleaved, 0x01020408) >>> 24;
}

function packWord(view: DataView, cell: number): number {
  return (
    packEight(view, cell) |
    (packEight(view, (cell + 8) | 0) << 8) |
    (packEight(view, (cell + 16) | 0) << 16) |
    (packEight(view, (cell + 24) | 0) << 24)
  );
}

function packTail(cells: Uint8Array, from: number): number {
  let word = 0;
  for (let cell = from; cell < cells.length; cell++) word |= cells[cell] << (cell - from);
  return word;
}

function packRow(view: DataView, firstCell: number, first: number, end: number): void {
  for (let word = first | 0, cell = firstCell | 0; word < end; word++, cell = (cell + 32) | 0) {
    colours[word] = packWord(view, cell);
  }
}

/** The bits past a row's end get the start of the next row, and `findFlipping` masks them out. */
export function packColours(cells: Uint8Array, { rows, columns, words, stride }: Layout): void {
  const view = viewOf(cells);
  for (let row = 0; row < rows; row++) {
    const first = wordAt(stride, row, 0);
    const cell = row * columns;
    const whole = Math.min(words, (cells.length - cell) >> 5);
    packRow(view, cell, first, first + whole);
    if (whole < words) colours[first + whole] = packTail(cells, cell + 32 * whole);
  }
}

/** Marks the cells that have a neighbour of their own colour, and says whether there are any. */
export function findFlipping(layout: Layout): boolean {
  flipping.fill(0, 0, layout.size);
  nextFlipping.fill(0, 0, layout.size);
  let found = 0;
  for (let row = 0; row < layout.rows; row++) found |= findInRow(layout, row);
  return found !== 0;
}

function findInRow({ rows, columns, words, stride }: Layout, row: number): number {
  const hasUp = row > 0 ? -1 : 0;
  const hasDown = row + 1 < rows ? -1 : 0;
  const first = wordAt(stride, row, 0);
  const last = (first + words - 1) | 0;
  // A shift counts modulo 32, so −columns is the number of bits past the row's end, and 0 in a full word.
  //   columns = 37:   −37 & 31 = 27   and   −1 >>> 27 = 0…0 11111, for the columns 32..36
  const inLastWord = (-1 >>> -columns) | 0;
  let found = 0;
  let carry = 0;
  let here = colours[first];
  for (let word = first; word <= last; word++) {
    const next = colours[(word + 1) | 0];
    const inGrid = word < last ? -1 : inLastWord;
    const hasRight = word < last ? -1 : inLastWord >>> 1;
    const likeRight = ~(here ^ ((here >>> 1) | (next << 31))) & hasRight;
    const likeUp = ~(here ^ colours[(word - stride) | 0]) & hasUp;
    const likeDown = ~(here ^ colours[(word + stride) | 0]) & hasDown;
    const likeAny = (likeRight | (likeRight << 1) | carry | likeUp | likeDown) & inGrid;
    flipping[word] = likeAny;
    found |= likeAny;
    carry = likeRight >>> 31;
    here = next;
  }
  return found;
}

/**
 * The flipping cells change colour, and their neighbours join them. Bits may spill past a row's end,
 * which does no harm: no way round the outside of a grid is shorter than the way through it.
 */
export function step(layout: Layout): void {
  for (let row = 0; row < layout.rows; row++) stepRow(layout, row);
  flipping.set(nextFlipping.subarray(0, layout.size));
}

function stepRow({ words, stride }: Layout, row: number): void {
  const first = wordAt(stride, row, 0);
  const end = (first + words) | 0;
  let left = 0;
  let here = flipping[first];
  for (let word = first; word < end; word++) {
    const right = flipping[(word + 1) | 0];
    const sideways = (here << 1) | (left >>> 31) | (here >>> 1) | (right << 31);
    nextFlipping[word] = here | sideways | flipping[(word - stride) | 0] | flipping[(word + stride) | 0];
    colours[word] ^= here;
    left = here;
    here = right;
  }
}
