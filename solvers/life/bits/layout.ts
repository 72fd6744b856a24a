/**
 * A plane holds one bit for each cell: column c of a row is bit c % 32 of its word c / 32. A spare
 * word before each row, and a spare row above and below, give every word four neighbours.
 */

import { allocatePlane, allocateSharedPlanes, requireFit } from "../../workspace.js";
import type { LifeInput } from "../statement.js";

export const colours: Int32Array = allocatePlane();
/** The cells that change colour at the next step, and at every step after it. */
export const flipping: Int32Array = allocatePlane();

/** Where the bands stop short of some cells, those that they reach. */
export const near: Int32Array = allocatePlane();

/** Planes one after another: up to 17 dilated ones, a spare, two for each of four halvings of the bands, and the late colours. */
export const stack: Int32Array = allocateSharedPlanes(27);

export interface BitLayout {
  readonly rows: number;
  readonly columns: number;
  /** The words of one row, without the spare one. */
  readonly words: number;
  /** From a word to the one below it. */
  readonly stride: number;
  /** The words of a whole plane. */
  readonly size: number;
}

export function layoutOf({ rows, columns }: LifeInput): BitLayout {
  requireFit(Math.max(rows, columns));
  const words = (columns + 31) >> 5;
  return { rows, columns, words, stride: words + 1, size: (rows + 2) * (words + 1) + 1 };
}

export function wordAt(stride: number, row: number, column: number): number {
  return (Math.imul((row + 1) | 0, stride) + 1 + (column >> 5)) | 0;
}

/** Repeats the last cell of a row of the stack through its spare bits and word, so that a move past the edge stops at the edge. */
export function extendRow({ columns }: BitLayout, end: number): void {
  const last = (stack[end - 1] << -columns) >> -columns;
  stack[end - 1] = last;
  stack[end] = last >> 31;
}

/** The bits of a row's last word that lie in the grid. */
export function inLastWord({ columns }: BitLayout): number {
  // A shift counts modulo 32, so −columns is the number of bits past the row's end, and 0 in a full word.
  //   columns = 37:   −37 & 31 = 27   and   −1 >>> 27 = 0…0 11111, for the columns 32..36
  return (-1 >>> -columns) | 0;
}
