/**
 * Multi-source BFS over a flat grid, a day at a time, with the frontier in a ring buffer. A border
 * of empty rooms removes every edge check.
 *
 * Time O(n²). Memory 1 byte a cell, plus the frontier.
 */

import type { Solver } from "../../judge/problem/solver.js";
import { RingBuffer } from "../ring-buffer.js";
import { nightsOfSpread } from "./days.js";
import type { InfectionInput } from "./statement.js";
import * as infection from "./statement.js";

const { HEALTHY, ILL } = infection;

function withBorder({ side, cells }: InfectionInput): Uint8Array {
  const rooms = new Uint8Array((side + 2) * (side + 1));
  for (let row = 0; row < side; row++)
    rooms.set(cells.subarray(row * side, (row + 1) * side), (row + 1) * (side + 1));
  return rooms;
}

function infect(rooms: Uint8Array, frontier: RingBuffer, cell: number): void {
  if (rooms[cell] !== HEALTHY) return;
  rooms[cell] = ILL;
  frontier.push(cell);
}

function infectNeighbours(rooms: Uint8Array, width: number, frontier: RingBuffer, cell: number): void {
  frontier.makeRoomForFour();
  infect(rooms, frontier, (cell - width) | 0);
  infect(rooms, frontier, (cell - 1) | 0);
  infect(rooms, frontier, (cell + 1) | 0);
  infect(rooms, frontier, (cell + width) | 0);
}

/** Spreads from those ill on day 1, straight from the input, so they are never queued. Returns their number. */
function firstNight(
  { side, cells }: InfectionInput,
  rooms: Uint8Array,
  frontier: RingBuffer,
  spreads: boolean,
): number {
  let ill = 0;
  for (let row = 0; row < side; row++) {
    for (let column = 0, start = row * side; column < side; column++) {
      if (cells[start + column] !== ILL) continue;
      ill++;
      if (spreads) infectNeighbours(rooms, side + 1, frontier, (row + 1) * (side + 1) + column);
    }
  }
  return ill;
}

/** Returns how many were in the frontier, or joined it. */
function laterNights(rooms: Uint8Array, width: number, frontier: RingBuffer, nights: number): number {
  let ill = frontier.size;
  for (let night = 0; night < nights && frontier.size > 0; night++) {
    for (let left = frontier.size; left > 0; left--)
      infectNeighbours(rooms, width, frontier, frontier.shift());
    ill += frontier.size;
  }
  return ill;
}

function solve(input: InfectionInput): number {
  const nights = nightsOfSpread(input);
  const rooms = withBorder(input);
  const frontier = new RingBuffer();
  const illAtFirst = firstNight(input, rooms, frontier, nights > 0);
  return illAtFirst + laterNights(rooms, input.side + 1, frontier, nights - 1);
}

export const ring: Solver<InfectionInput, number> = {
  summary: "BFS over flat typed arrays, with a ring buffer",
  solve,
};
