/** Spread from a list of the tiles that hold someone contagious, so that quiet tiles cost nothing. */
import * as bitTricks from "../../bit-tricks.js";
import { allocatePlane } from "../../workspace.js";
import type { Town } from "./tiles.js";
import * as tiles from "./tiles.js";

const { isSet } = bitTricks;
const { active, contagious, healthy, inTileAbove, inTileBelow, inTileLeft, inTileRight, withinTile } = tiles;

/** Pairs of a tile and its contagious cells, set aside so that tonight's victims stay apart from them. */
const tonight = allocatePlane(2);

export function listActive({ size }: Town): number {
  let count = 0;
  for (let tile = 0; tile < size; tile++) {
    active[count] = tile;
    count = (count + isSet(contagious[tile])) | 0;
  }
  return count;
}

/** Infects the healthy among some cells, and lists their tile if that wakes it. Has no branch to mispredict. */
function expose(count: number, tile: number, cells: number): number {
  const well = healthy[tile];
  const before = contagious[tile];
  healthy[tile] = well & ~cells;
  contagious[tile] = before | (well & cells);
  active[count] = tile;
  return (count + (isSet(well & cells) & ~isSet(before))) | 0;
}

function exposeAround(listed: number, tile: number, cells: number, stride: number): number {
  let count = expose(listed, (tile - 1) | 0, inTileLeft(cells));
  count = expose(count, (tile + 1) | 0, inTileRight(cells));
  count = expose(count, (tile - stride) | 0, inTileAbove(cells));
  return expose(count, (tile + stride) | 0, inTileBelow(cells));
}

/** One night. Returns the new length of the list. */
export function spreadFromList(listed: number, stride: number): number {
  for (let index = 0; index < listed; index++) {
    const tile = active[index];
    tonight[index << 1] = tile;
    tonight[(index << 1) | 1] = contagious[tile];
    contagious[tile] = 0;
  }
  let count = 0;
  for (let index = 0; index < listed; index++) {
    const tile = tonight[index << 1];
    const cells = tonight[(index << 1) | 1];
    count = exposeAround(expose(count, tile, withinTile(cells)), tile, cells, stride);
  }
  return count;
}

/** When the nights cannot run out, their order does not matter: fill each tile, then pass it on. */
export function flood(listed: number, stride: number): void {
  for (let count = listed; count > 0; ) {
    const tile = active[--count];
    let well = healthy[tile];
    let cells = 0;
    for (let fresh = contagious[tile]; fresh !== 0; fresh = withinTile(fresh) & well) {
      cells |= fresh;
      well &= ~fresh;
    }
    healthy[tile] = well;
    contagious[tile] = 0;
    count = exposeAround(count, tile, cells, stride);
  }
}
