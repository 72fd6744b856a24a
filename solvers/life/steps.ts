import * as table from "../../format/table.js";

// V8 builds a module's private constants into its machine code, but loads and checks an import or
// an export at every use, which also stops it from hoisting checks out of the loop. So each file
// with a hot loop copies what it imports into constants.
const { HIGH, LOW } = table;

/** Farther than any cell of any grid, and so the distance of a cell that never flips. */
export const FAR = 0x3fff;
const MOST_STEPS = FAR;

/**
 * Reads p from its two 32-bit halves, and folds it to a number that gives the same answers: beyond
 * every real distance, only its parity matters. The result is at most FAR.
 */
export function foldedSteps(halves: Int32Array, query: number): number {
  const low = halves[(query << 1) | LOW];
  const beyond = halves[(query << 1) | HIGH] | (low >>> 13);
  // All ones when p is 2^13 or more. A branch here would often be mispredicted.
  const isLarge = (beyond | -beyond) >> 31;
  return (low | (isLarge & ~1)) & MOST_STEPS;
}

/** 1 when steps − distance is positive and odd, else 0. */
export function flipBit(distance: number, steps: number): number {
  return ((distance - steps) >>> 31) & (distance ^ steps);
}
