/**
 * The textbook multi-source BFS. Someone at distance d from the nearest ill person falls ill on
 * day d + 1.
 *
 * Time O(n²).
 */
import { HEALTHY, ILL, type InfectionInput } from "../../problems/infection.js";
import { neighbours } from "../grid.js";
import type { Solver } from "../solver.js";

export const NEVER = 0;

/** The day on which each room falls ill, up to the day asked for. */
export function illnessDays({ side, cells, day }: InfectionInput, neighboursOf = neighbours): Int32Array {
  const days = new Int32Array(cells.length).fill(NEVER);
  const queue: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] !== ILL) continue;
    days[cell] = 1;
    queue.push(cell);
  }
  for (const cell of queue) {
    if (BigInt(days[cell]) >= day) break;
    for (const other of neighboursOf(cell, side, side)) {
      if (cells[other] !== HEALTHY || days[other] !== NEVER) continue;
      days[other] = days[cell] + 1;
      queue.push(other);
    }
  }
  return days;
}

export function countIll(days: Int32Array): number {
  let ill = 0;
  for (const day of days) if (day !== NEVER) ill++;
  return ill;
}

export const queue: Solver<InfectionInput, number> = {
  summary: "the textbook multi-source BFS, with bigint arithmetic",
  solve: (input) => countIll(illnessDays(input)),
};
