/** Mistakes that people make in life. Each changes one thing about `queue`. */

import type { Solver } from "../../judge/problem/solver.js";
import { SearchQueue } from "../search-queue.js";
import { holdingStepsAs, IN_32_BITS, overflowing } from "./overflowing.js";
import { answerQueries, flipDistances, isFlipped, NEVER, queue } from "./queue.js";
import type { LifeAnswer, LifeInput } from "./statement.js";

function withDistances(change: (distance: number) => number): (input: LifeInput) => LifeAnswer {
  return (input) => answerQueries(input, flipDistances(input).map(change));
}

function wrappingDistances({ columns, cells }: LifeInput): Int32Array {
  const steps = [-columns, -1, 1, columns];
  const search = new SearchQueue(cells.length, NEVER);
  // A cell outside the array reads as undefined, so it neither matches nor is unreached.
  for (let cell = 0; cell < cells.length; cell++)
    if (steps.some((step) => cells[cell + step] === cells[cell])) search.reach(cell, 0);
  while (!search.isEmpty()) {
    const cell = search.take();
    for (const step of steps) search.reach(cell + step, search.distances[cell] + 1);
  }
  return search.distances;
}

export const buggyLife = {
  ...overflowing,
  saturating: {
    summary: "p stops at INT_MAX, as with cin >> int",
    bug: IN_32_BITS,
    solve: holdingStepsAs((steps) => Math.min(Number(steps), 2 ** 31 - 1)),
  },
  "small-infinity": {
    summary: "a cell that never flips is 0x3f3f3f3f away",
    bug: { cause: "small-infinity", mend: "test for the unreached cell by itself" },
    solve: withDistances((distance) => (distance === NEVER ? 0x3f3f3f3f : distance)),
  },
  "always-flips": {
    summary: "the grid that never flips is forgotten",
    bug: { cause: "unreachable-forgotten", mend: "test for the unreached cell by itself" },
    solve: withDistances((distance) => Math.max(distance, 0)),
  },
  "early-flip": {
    summary: "cells flip one step early",
    bug: { cause: "off-by-one", mend: "a cell at distance d first changes at step d + 1" },
    solve: (input) =>
      answerQueries(input, flipDistances(input), (distance, steps) => isFlipped(distance, steps + 1n)),
  },
  "swapped-axes": {
    summary: "a query's row and column are swapped",
    bug: { cause: "swapped-axes", mend: "i is the row, and j is the column" },
    solve: (input) => queue.solve({ ...input, queryRows: input.queryColumns, queryColumns: input.queryRows }),
  },
  "row-wrap": {
    summary: "neighbours wrap round a row's end",
    bug: { cause: "edge-wrap", mend: "check the column before stepping left or right" },
    solve: (input) => answerQueries(input, wrappingDistances(input)),
  },
  "byte-distance": {
    summary: "distances are kept in a byte",
    bug: { cause: "byte-overflow", mend: "a distance can reach n + m, so give it 16 bits or more" },
    solve: withDistances((distance) => (distance === NEVER ? NEVER : distance & 0xff)),
  },
} satisfies Record<string, Solver<LifeInput, LifeAnswer>>;
