/**
 * Spread along corridors, where a tile holds one contagious person with one way to go. Branches are
 * easy to predict there, so it is quickest to test each way out and skip the closed ones.
 */
import type { Outbreak } from "./tiles.js";
import * as tiles from "./tiles.js";

const { active, contagious, healthy, inTileAbove, inTileBelow, inTileLeft, inTileRight, withinTile } = tiles;

/** A frontier of at most this many tiles creeps. */
export const NARROW = 128;
/** It stops at twice as many pairs, so that a frontier near the line does not switch every night. */
const MOST_QUEUED = 2 * 2 * NARROW;
/** A queue of pairs: a tile, and some of its cells. One night can make five pairs out of each. */
const ring = new Int32Array(8 * MOST_QUEUED);
const PAIR_MASK = ring.length - 2;

function enqueue(tail: number, tile: number, cells: number): number {
  ring[tail & PAIR_MASK] = tile;
  ring[(tail & PAIR_MASK) + 1] = cells;
  return (tail + 2) | 0;
}

function pass(tail: number, tile: number, cells: number): number {
  if (cells === 0) return tail;
  const fresh = healthy[tile] & cells;
  if (fresh === 0) return tail;
  healthy[tile] ^= fresh;
  return enqueue(tail, tile, fresh);
}

/** Goes on until the nights run out, or the frontier widens. */
export function creep(outbreak: Outbreak, stride: number): void {
  let head = 0;
  let tail = 0;
  for (let index = 0; index < outbreak.activeTiles; index++) {
    tail = enqueue(tail, active[index], contagious[active[index]]);
    contagious[active[index]] = 0;
  }

  let nights = outbreak.nights | 0;
  for (let dawn = tail; head !== tail; ) {
    const tile = ring[head & PAIR_MASK];
    const cells = ring[(head & PAIR_MASK) + 1];
    head = (head + 2) | 0;
    tail = pass(tail, tile, withinTile(cells));
    tail = pass(tail, (tile - 1) | 0, inTileLeft(cells));
    tail = pass(tail, (tile + 1) | 0, inTileRight(cells));
    tail = pass(tail, (tile - stride) | 0, inTileAbove(cells));
    tail = pass(tail, (tile + stride) | 0, inTileBelow(cells));
    if (head !== dawn) continue;
    dawn = tail;
    if (--nights === 0 || tail - head > MOST_QUEUED) break;
  }

  let count = 0;
  for (; head !== tail; head += 2) {
    const tile = ring[head & PAIR_MASK];
    if (contagious[tile] === 0) active[count++] = tile;
    contagious[tile] |= ring[(head & PAIR_MASK) + 1];
  }
  outbreak.activeTiles = count;
  outbreak.nights = nights;
}
