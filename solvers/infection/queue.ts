/**
 * The textbook multi-source BFS. Someone at distance d from the nearest ill person falls ill on
 * day d + 1.
 *
 * Time O(n²).
 */

import type { Solver } from "../../judge/problem/solver.js";
import { SearchQueue } from "../search-queue.js";
import { HEALTHY, ILL, type InfectionInput } from "./statement.js";

export const NEVER = 0;

/** The day on which each room falls ill, up to the day asked for. */
export function illnessDays({ side, cells, day }: InfectionInput): Int32Array {
  // Rounding a huge day does no harm, since the illness has stopped long before it.
  const lastDay = Number(day);
  const search = new SearchQueue(cells.length, NEVER);
  const [healthy, ill] = [HEALTHY, ILL];
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === ill) search.reach(cell, 1);
  while (!search.isEmpty()) {
    const cell = search.take();
    const column = cell % side;
    const tomorrow = search.distances[cell] + 1;
    if (tomorrow > lastDay) break;
    if (cell >= side && cells[cell - side] === healthy) search.reach(cell - side, tomorrow);
    if (column > 0 && cells[cell - 1] === healthy) search.reach(cell - 1, tomorrow);
    if (column + 1 < side && cells[cell + 1] === healthy) search.reach(cell + 1, tomorrow);
    if (cell + side < cells.length && cells[cell + side] === healthy) search.reach(cell + side, tomorrow);
  }
  return search.distances;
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
