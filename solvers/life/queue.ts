/**
 * The textbook multi-source BFS. A cell at distance d from the nearest cell that flips at once
 * stays still for d steps, then flips at every step.
 *
 * Time O(nm + t).
 */

import type { Solver } from "../../judge/problem/solver.js";
import { SearchQueue } from "../search-queue.js";
import { type LifeAnswer, type LifeInput, queriedCell } from "./statement.js";

export const NEVER = -1;

export function flipDistances({ rows, columns, cells }: LifeInput): Int32Array {
  const search = new SearchQueue(cells.length, NEVER);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      const colour = cells[cell];
      const flips =
        (row > 0 && cells[cell - columns] === colour) ||
        (column > 0 && cells[cell - 1] === colour) ||
        (column + 1 < columns && cells[cell + 1] === colour) ||
        (row + 1 < rows && cells[cell + columns] === colour);
      if (flips) search.reach(cell, 0);
    }
  }
  while (!search.isEmpty()) {
    const cell = search.take();
    const column = cell % columns;
    const next = search.distances[cell] + 1;
    if (cell >= columns) search.reach(cell - columns, next);
    if (column > 0) search.reach(cell - 1, next);
    if (column + 1 < columns) search.reach(cell + 1, next);
    if (cell + columns < cells.length) search.reach(cell + columns, next);
  }
  return search.distances;
}

export function isFlipped(distance: number, steps: bigint): boolean {
  return distance !== NEVER && steps > distance && (steps - BigInt(distance)) % 2n === 1n;
}

export function answerQueries(input: LifeInput, distances: Int32Array, flipped = isFlipped): LifeAnswer {
  const colours = new Uint8Array(input.querySteps.length);
  for (let query = 0; query < colours.length; query++) {
    const cell = queriedCell(input, query);
    colours[query] = input.cells[cell] ^ Number(flipped(distances[cell], input.querySteps[query]));
  }
  return colours;
}

export const queue: Solver<LifeInput, LifeAnswer> = {
  summary: "the textbook multi-source BFS, with bigint arithmetic",
  solve: (input) => answerQueries(input, flipDistances(input)),
};
