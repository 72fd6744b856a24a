/** Spread by a pass over every tile, which is quickest when the frontier is everywhere. */
import * as bitTricks from "../../bit-tricks.js";
import { allocatePlane } from "../../workspace.js";
import type { Town } from "./tiles.js";
import * as tiles from "./tiles.js";

const { isSet } = bitTricks;
const { contagious, healthy, inTileAbove, inTileBelow, inTileLeft, inTileRight, withinTile } = tiles;
const infected = allocatePlane();

/** One night. Returns how many tiles are active after it. */
export function sweep({ stride, size }: Town): number {
  let count = 0;
  for (let first = stride; first < size - stride; first += stride) count += sweepBand(first, stride);
  contagious.set(infected.subarray(stride, size - stride), stride);
  return count;
}

function sweepBand(first: number, stride: number): number {
  let count = 0;
  let before = 0;
  let here = contagious[first];
  for (let tile = first | 0, end = (first + stride) | 0; tile < end; tile++) {
    const after = contagious[(tile + 1) | 0];
    const vertical =
      inTileBelow(contagious[(tile - stride) | 0]) | inTileAbove(contagious[(tile + stride) | 0]);
    const fresh = healthy[tile] & (withinTile(here) | inTileRight(before) | inTileLeft(after) | vertical);
    healthy[tile] ^= fresh;
    infected[tile] = fresh;
    count = (count + isSet(fresh)) | 0;
    before = here;
    here = after;
  }
  return count;
}
