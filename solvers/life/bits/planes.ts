/** Fills the planes from the input, 32 cells at a time. */
import { viewOf } from "../../workspace.js";
import type { BitLayout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { colours, flipping, inLastWord, wordAt } = layoutModule;

/** Gathers eight cells into a byte. The multiply moves each cell's bit to the top, with no carries. */
function packEight(view: DataView, cell: number): number {
  const interleaved = view.getInt32(cell, true) | (view.getInt32((cell + 4) | 0, true) << 4);
  return Math.imul(interleaved, 0x01020408) >>> 24;
}

function packTail(cells: Uint8Array, from: number): number {
  let word = 0;
  for (let cell = from; cell < cells.length; cell++) word |= cells[cell] << (cell - from);
  return word;
}

function packRow(view: DataView, firstCell: number, first: number, end: number): void {
  for (let word = first | 0, cell = firstCell | 0; word < end; word++, cell = (cell + 32) | 0) {
    colours[word] =
      packEight(view, cell) |
      (packEight(view, (cell + 8) | 0) << 8) |
      (packEight(view, (cell + 16) | 0) << 16) |
      (packEight(view, (cell + 24) | 0) << 24);
  }
}

/** The bits past a row's end get the start of the next row, and `findInRow` masks them out. */
function packColours(
  cells: Uint8Array,
  view: DataView,
  { columns, words, stride }: BitLayout,
  row: number,
): void {
  const first = wordAt(stride, row, 0);
  const cell = row * columns;
  const whole = Math.min(words, (cells.length - cell) >> 5);
  packRow(view, cell, first, first + whole);
  if (whole < words) colours[first + whole] = packTail(cells, cell + 32 * whole);
}

/** Packs the colours, and marks the cells that have a neighbour of their own colour. Says whether there are any. */
export function fillPlanes(cells: Uint8Array, layout: BitLayout): boolean {
  const view = viewOf(cells);
  flipping.fill(0, 0, layout.size);
  packColours(cells, view, layout, 0);
  let found = 0;
  for (let row = 0; row < layout.rows; row++) {
    if (row + 1 < layout.rows) packColours(cells, view, layout, row + 1);
    found |= findInRow(layout, row);
  }
  return found !== 0;
}

function findInRow(layout: BitLayout, row: number): number {
  const { rows, words, stride } = layout;
  const hasUp = row > 0 ? -1 : 0;
  const hasDown = row + 1 < rows ? -1 : 0;
  const first = wordAt(stride, row, 0);
  const last = (first + words - 1) | 0;
  const inGridAtEnd = inLastWord(layout);
  let found = 0;
  let carry = 0;
  let here = colours[first];
  for (let word = first; word <= last; word++) {
    const next = colours[(word + 1) | 0];
    const inGrid = word < last ? -1 : inGridAtEnd;
    const hasRight = word < last ? -1 : inGridAtEnd >>> 1;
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
