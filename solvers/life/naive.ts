/**
 * The statement, step by step. Once the grid is what it was two steps ago it alternates for ever,
 * which answers any p. It knows nothing of distances, so it is the oracle for the other solvers.
 *
 * Time O(nm · depth + t log t). Memory 3 bytes a cell.
 */

import type { Solver } from "../../judge/problem/solver.js";
import { type LifeAnswer, type LifeInput, queriedCell } from "./statement.js";

export function stepLife(before: Uint8Array, rows: number, columns: number): Uint8Array {
  const after = new Uint8Array(before.length);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      const colour = before[cell];
      const flips =
        (row > 0 && before[cell - columns] === colour) ||
        (row + 1 < rows && before[cell + columns] === colour) ||
        (column > 0 && before[cell - 1] === colour) ||
        (column + 1 < columns && before[cell + 1] === colour);
      after[cell] = flips ? 1 - colour : colour;
    }
  }
  return after;
}

function solve(input: LifeInput): LifeAnswer {
  const { rows, columns, querySteps } = input;
  const earliestFirst = [...querySteps.keys()].sort((a, b) => (querySteps[a] < querySteps[b] ? -1 : 1));
  const colours = new Uint8Array(querySteps.length);
  let step = 0n;
  let previous = input.cells;
  let current = input.cells;
  let repeats = false;

  for (const query of earliestFirst) {
    while (step < querySteps[query] && !repeats) {
      const next = stepLife(current, rows, columns);
      repeats = Buffer.compare(next, previous) === 0;
      [previous, current] = [current, next];
      step++;
    }
    const grid = (querySteps[query] - step) % 2n === 0n ? current : previous;
    colours[query] = grid[queriedCell(input, query)];
  }
  return colours;
}

export const naive: Solver<LifeInput, LifeAnswer> = {
  summary: "the statement, step by step, until the grid repeats",
  solve,
};
