/**
 * The textbook multi-source BFS. Someone at distance d from the nearest ill person falls ill on
 * day d + 1.
 *
 * Time O(n²).
 */

import { HEALTHY, ILL, type InfectionInput } from "../../problems/infection.js";
import { DIRECTIONS, neighbour, OUTSIDE } from "../grid.js";
import type { Solver } from "../solver.js";

export const NEVER = 0;

/** The day on which each room falls ill, up to the day asked for. */
export function illnessDays({ side, cells, day }: InfectionInput, next = neighbour): Int32Array {
  // Rounding a huge day does no harm, since the illness has stopped long before it.
  const lastDay = Number(day);
  const days = new Int32Array(cells.length).fill(NEVER);
  const queue = new Int32Array(cells.length);
  let tail = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] !== ILL) continue;
    days[cell] = 1;
    queue[tail++] = cell;
  }
  for (let head = 0; head < tail && days[queue[head]] < lastDay; head++) {
    const cell = queue[head];
    const row = Math.floor(cell / side);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const other = next(row, cell - row * side, direction, side, side);
      if (other === OUTSIDE || cells[other] !== HEALTHY || days[other] !== NEVER) continue;
      days[other] = days[cell] + 1;
      queue[tail++] = other;
    }
  }
  return days;
}

export function countIll(days: Int32Array): number {
  let ill = 0;
  for (let cell = 0; cell < days.length; cell++) if (days[cell] !== NEVER) ill++;
  return ill;
}

export const queue: Solver<InfectionInput, number> = {
  summary: "the textbook multi-source BFS",
  solve: (input) => countIll(illnessDays(input)),
};
