/**
 * The cells within 0, 1, 2, 4, 8, 16, 32, 48, … steps of a flipping one, a plane for each radius.
 *
 * Four copies of a diamond, each moved along an axis by no more than its radius, cover the diamond
 * that is larger by that much. So one pass over a plane takes up to 16 steps at once.
 */
import type { Layout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { flipping, inLastWord, stack, wordAt } = layoutModule;

const LONGEST_JUMP = 16;
/** With a flipping cell in each square of this side, no distance passes 190, which takes 17 planes. */
const SQUARE = 96;

/** Whether no cell is far from a flipping one. */
export function isDense(layout: Layout): boolean {
  const { rows, words } = layout;
  for (let top = 0; top < rows; top += SQUARE) {
    for (let left = 0; left < words; left += SQUARE / 32) {
      // A square at the edge is moved inwards, since a smaller one could be empty by chance.
      if (isQuiet(layout, Math.min(top + SQUARE, rows), Math.min(left + SQUARE / 32, words))) return false;
    }
  }
  return true;
}

function isQuiet({ stride }: Layout, endRow: number, endWord: number): boolean {
  for (let row = Math.max(0, endRow - SQUARE); row < endRow; row++) {
    for (let word = Math.max(0, endWord - SQUARE / 32); word < endWord; word++)
      if (flipping[wordAt(stride, row, 32 * word)] !== 0) return false;
  }
  return true;
}

/** Fills the stack from its start until a plane holds every cell, and returns each plane's radius. */
export function dilateUntilFull(layout: Layout): number[] {
  stack.set(flipping.subarray(0, layout.size));
  const radii = [0];
  for (let isFull = false; !isFull; ) {
    const radius = radii[radii.length - 1];
    const jump = Math.max(1, Math.min(radius, LONGEST_JUMP));
    let common = -1;
    for (let row = 0; row < layout.rows; row++)
      common &= dilateRow(layout, (radii.length - 1) * layout.size, row, jump);
    radii.push(radius + jump);
    isFull = common === -1;
  }
  return radii;
}

/** Writes a row of the next plane, and returns the AND of its words. A move past an edge stops at the edge. */
function dilateRow(layout: Layout, plane: number, row: number, jump: number): number {
  const { rows, words, stride, size } = layout;
  const first = (plane + wordAt(stride, row, 0)) | 0;
  const end = (first + words) | 0;
  const up = Math.imul(Math.min(jump, row), stride);
  const down = Math.imul(Math.min(jump, rows - 1 - row), stride);
  const shift = jump | 0;
  const back = (32 - jump) | 0;
  const toNext = size | 0;
  stack[end] = stack[end - 1] >> 31;
  let here = stack[first];
  let left = -(here & 1) | 0;
  let common = -1;
  let grown = -1;
  for (let word = first; word < end; word++) {
    common &= grown;
    const right = stack[(word + 1) | 0];
    const sideways = (here << shift) | (left >>> back) | (here >>> shift) | (right << back);
    grown = here | sideways | stack[(word - up) | 0] | stack[(word + down) | 0];
    stack[(word + toNext) | 0] = grown;
    left = here;
    here = right;
  }
  return common & (grown | ~inLastWord(layout));
}
