/**
 * Bit-parallel life, 32 cells a word. Where no cell is far from a flipping one, the distances of
 * all cells are found digit by digit. Elsewhere, or for early steps, each query gets its distance from a lattice,
 * or from those digits where it is near a flipping cell.
 *
 * Time O(nm + t). Memory half a byte a cell, and a bit a cell for each of at most 27 more planes.
 */

import type { Solver } from "../../../judge/problem/solver.js";
import type { LifeAnswer, LifeInput } from "../statement.js";
import { isDense } from "./dilation.js";
import * as layoutModule from "./layout.js";
import { fillPlanes } from "./planes.js";
import { answerByBands, answerByLattice, hasManyEarly } from "./queries.js";

const { colours, layoutOf, wordAt } = layoutModule;

function unchangedColours({ queryRows, queryColumns }: LifeInput, stride: number): LifeAnswer {
  const answer = new Uint8Array(queryRows.length);
  for (let query = 0; query < answer.length; query++) {
    const column = queryColumns[query] - 1;
    answer[query] = (colours[wordAt(stride, queryRows[query] - 1, column)] >>> column) & 1;
  }
  return answer;
}

function solve(input: LifeInput): LifeAnswer {
  const layout = layoutOf(input);
  if (!fillPlanes(input.cells, layout)) return unchangedColours(input, layout.stride);
  return isDense(layout) && !hasManyEarly(input)
    ? answerByBands(input, layout)
    : answerByLattice(input, layout);
}

export const bits: Solver<LifeInput, LifeAnswer> = {
  summary: "bit-parallel distances, digit by digit or from a lattice",
  solve,
};
