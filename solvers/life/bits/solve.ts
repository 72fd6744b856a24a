/**
 * Bit-parallel life, 32 cells a word. It steps the whole grid for as long as that pays, which on a
 * random grid settles nearly every query. A cell that is still not flipping by then gets its
 * distance from the lattice.
 *
 * Time O(nm + t). Memory half a byte a cell, and a bit a cell for each of at most 32 steps.
 */
import type { LifeAnswer, LifeInput } from "../../../problems/life.js";
import type { Solver } from "../../solver.js";
import type { Layout } from "./layout.js";
import * as layoutModule from "./layout.js";
import { findFlipping, packColours, step } from "./planes.js";
import { answerQueries, type Progress } from "./queries.js";

const { colours, flipping, layoutOf, wordAt } = layoutModule;

const MAX_STEPS = 32;
const SAMPLED_QUERIES = 1024;
/** Measured costs: building the lattice, in steps of the grid, and one look-up in it, in words stepped. */
const STEPS_PER_LATTICE = 12;
const WORDS_PER_LOOKUP = 6;

/** Estimates, from an even sample, how many queries ask about a cell that is not flipping yet. */
function countWaiting({ queryRows, queryColumns }: LifeInput, stride: number): number {
  const every = Math.ceil(queryRows.length / SAMPLED_QUERIES);
  let waiting = 0;
  for (let query = 0; query < queryRows.length; query += every) {
    const column = queryColumns[query] - 1;
    waiting += (~flipping[wordAt(stride, queryRows[query] - 1, column)] >>> column) & 1;
  }
  // Even a sample with none may have missed a few.
  return (waiting + 1 / 2) * every;
}

/** Whether stepping on at the present rate would settle the waiting queries sooner than the lattice. */
function steppingPays(waiting: number, settledPerStep: number, { size }: Layout): boolean {
  return waiting < settledPerStep * (STEPS_PER_LATTICE + (waiting * WORDS_PER_LOOKUP) / size);
}

function stepWhileItPays(input: LifeInput, layout: Layout): Progress {
  const history: Int32Array[] = [];
  let waiting = countWaiting(input, layout.stride);
  // The first step is guessed to settle as many queries as are settled already.
  let settled = Math.min(waiting, input.queryRows.length - waiting);
  while (history.length < MAX_STEPS && steppingPays(waiting, settled, layout)) {
    history.push(colours.slice(0, layout.size));
    step(layout);
    settled = waiting - countWaiting(input, layout.stride);
    waiting -= settled;
  }
  return { history, waitingShare: waiting / input.queryRows.length };
}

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
  packColours(input.cells, layout);
  if (!findFlipping(layout)) return unchangedColours(input, layout.stride);
  return answerQueries(input, layout, stepWhileItPays(input, layout));
}

export const bits: Solver<LifeInput, LifeAnswer> = {
  summary: "bit-parallel steps, then distances from a lattice",
  solve,
};
