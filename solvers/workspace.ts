/**
 * The `bits` solvers work in arrays that are allocated once, at the size of the largest grid. V8
 * builds the address and length of a constant array into machine code, whereas it fetches and
 * checks those of any other array on every turn of a loop. Pages that a grid does not reach are
 * never touched, so they cost no memory, and each solve clears what it is about to use.
 */
import { MAX_SIDE } from "../foundation/limits.js";

/** Room for a bit for each cell, and for a border. */
const PLANE_BYTES = ((MAX_SIDE + 32) * (MAX_SIDE + 32)) / 8;

export function allocatePlane(copies = 1): Int32Array {
  return new Int32Array(new ArrayBuffer(copies * PLANE_BYTES));
}

/** V8 collects garbage at once when it sees this much allocated, touched or not. It does not count shared memory. */
export function allocateSharedPlanes(copies: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(copies * PLANE_BYTES));
}

/** A typed array ignores a write past its end, so a larger grid would get wrong answers in silence. */
export function requireFit(side: number): void {
  if (side > MAX_SIDE) throw new RangeError(`a side of ${side} is past the limit of ${MAX_SIDE}`);
}

export function viewOf(cells: Uint8Array): DataView {
  return new DataView(cells.buffer, cells.byteOffset, cells.length);
}
