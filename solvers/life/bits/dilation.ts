/**
 * The cells within 0, 1, 2, 4, 8, 16, 32, 48, … steps of a flipping one, a plane for each radius.
 *
 * Four copies of a diamond, each moved along an axis by no more than its radius, cover the diamond
 * that is larger by that much. So one pass over a plane takes up to 16 steps at once.
 */
import { MAX_SIDE } from "../../../foundation/limits.js";
import type { BitLayout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { extendRow, flipping, inLastWord, stack, wordAt } = layoutModule;

const LONGEST_JUMP = 16;
const NEVER = 255;
/** With a flipping cell in each square of this side, no distance passes 190, which takes 17 planes. */
const SQUARE = 96;

/** Whether no cell is far from a flipping one. */
export function isDense(layout: BitLayout): boolean {
  const { rows, words } = layout;
  for (let top = 0; top < rows; top += SQUARE) {
    for (let left = 0; left < words; left += SQUARE / 32) {
      // A square at the edge is moved inwards, since a smaller one could be empty by chance.
      if (isQuiet(layout, Math.min(top + SQUARE, rows), Math.min(left + SQUARE / 32, words))) return false;
    }
  }
  return true;
}

function isQuiet({ stride }: BitLayout, endRow: number, endWord: number): boolean {
  for (let row = Math.max(0, endRow - SQUARE); row < endRow; row++) {
    for (let word = Math.max(0, endWord - SQUARE / 32); word < endWord; word++)
      if (flipping[wordAt(stride, row, 32 * word)] !== 0) return false;
  }
  return true;
}

/** For each row, the first plane in which it holds every cell. */
export const fullFrom: Uint8Array = new Uint8Array(MAX_SIDE);

/** Fills the stack from its start until a plane would hold every cell, or has the radius `reach`. Returns each plane's radius. */
export function dilateUntilFull(layout: BitLayout, reach: number): number[] {
  const { rows, size, stride } = layout;
  stack.set(flipping.subarray(0, size));
  fullFrom.fill(NEVER, 0, rows);
  const radii = [0];
  for (let plane = 1; ; plane++) {
    const radius = radii[plane - 1];
    const jump = Math.max(1, Math.min(radius, LONGEST_JUMP));
    radii.push(radius + jump);
    let fullRows = 0;
    for (let row = 0; row < rows; row++) {
      if (fullFrom[row] === NEVER && dilateRow(layout, (plane - 1) * size, row, jump) === -1)
        fullFrom[row] = plane;
      if (fullFrom[row] <= plane) fullRows++;
    }
    if (fullRows === rows) return radii;
    // The rows that were full already were left out, and are needed only now.
    for (let row = 0; row < rows; row++) {
      const first = plane * size + wordAt(stride, row, 0);
      if (fullFrom[row] < plane) stack.fill(-1, first, first + layout.words);
    }
    if (radii[plane] >= reach) return radii;
  }
}

/** Writes a row of the next plane, and returns the AND of its words. */
function dilateRow(layout: BitLayout, plane: number, row: number, jump: number): number {
  const { rows, words, stride, size } = layout;
  const first = (plane + wordAt(stride, row, 0)) | 0;
  const end = (first + words) | 0;
  const up = Math.imul(Math.min(jump, row), stride);
  const down = Math.imul(Math.min(jump, rows - 1 - row), stride);
  const shift = jump | 0;
  const back = (32 - jump) | 0;
  const toNext = size | 0;
  extendRow(layout, end);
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
