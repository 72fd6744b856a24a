/**
 * The textbook multi-source BFS. A cell at distance d from the nearest cell that flips at once
 * stays still for d steps, then flips at every step.
 *
 * Time O(nm + t).
 */

import { type LifeAnswer, type LifeInput, queriedCell } from "../../problems/life.js";
import { DIRECTIONS, neighbour, OUTSIDE } from "../grid.js";
import type { Solver } from "../solver.js";

export const NEVER = -1;

/** `next` is a parameter so that a faulty solver can get it wrong. */
export function flipDistances({ rows, columns, cells }: LifeInput, next = neighbour): Int32Array {
  const distances = new Int32Array(cells.length).fill(NEVER);
  const queue = new Int32Array(cells.length);
  let tail = 0;
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      for (let direction = 0; direction < DIRECTIONS && distances[cell] === NEVER; direction++) {
        const other = next(row, column, direction, rows, columns);
        if (other === OUTSIDE || cells[other] !== cells[cell]) continue;
        distances[cell] = 0;
        queue[tail++] = cell;
      }
    }
  }
  for (let head = 0; head < tail; head++) {
    const cell = queue[head];
    const row = Math.floor(cell / columns);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const other = next(row, cell - row * columns, direction, rows, columns);
      if (other === OUTSIDE || distances[other] !== NEVER) continue;
      distances[other] = distances[cell] + 1;
      queue[tail++] = other;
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
