/**
 * The textbook multi-source BFS. A cell at distance d from the nearest cell that flips at once
 * stays still for d steps, then flips at every step.
 *
 * Time O(nm + t).
 */
import { type LifeAnswer, type LifeInput, queriedCell } from "../../problems/life.js";
import { neighbours } from "../grid.js";
import type { Solver } from "../solver.js";

export const NEVER = -1;

export function flipDistances({ rows, columns, cells }: LifeInput, neighboursOf = neighbours): Int32Array {
  const distances = new Int32Array(cells.length).fill(NEVER);
  const queue: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (neighboursOf(cell, rows, columns).some((other) => cells[other] === cells[cell])) {
      distances[cell] = 0;
      queue.push(cell);
    }
  }
  for (const cell of queue) {
    for (const other of neighboursOf(cell, rows, columns)) {
      if (distances[other] !== NEVER) continue;
      distances[other] = distances[cell] + 1;
      queue.push(other);
    }
  }
  return distances;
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
