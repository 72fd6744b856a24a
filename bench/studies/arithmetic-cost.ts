/** What exactness costs: the time to decide one query, once its distance is known, in each kind of arithmetic. */
import { halvesOf } from "../../format/table.js";
import { INEXACT_TYPES } from "../../solvers/life/overflowing.js";
import * as queueModule from "../../solvers/life/queue.js";
import { type LifeInput, queriedCell } from "../../solvers/life/statement.js";
import * as stepsModule from "../../solvers/life/steps.js";
import { timeCalls } from "../measure/timing.js";
import type { Overflow } from "../runs/run.js";

const { flipDistances, isFlipped } = queueModule;
const { flipBit, foldedSteps } = stepsModule;

const ROUNDS = 3;

/** Each p is already in the type under test, as a program that read it into that type would have it. */
export function timeArithmetic(input: LifeInput): Overflow["costs"] {
  const { querySteps } = input;
  const byCell = flipDistances(input);
  const distances = Int32Array.from(querySteps.keys(), (query) => byCell[queriedCell(input, query)]);
  const halves = halvesOf(querySteps);
  const int32 = Int32Array.from(querySteps, INEXACT_TYPES.int32);
  const uint32 = Uint32Array.from(querySteps, INEXACT_TYPES.uint32);
  const float64 = Float64Array.from(querySteps, INEXACT_TYPES.float64);

  // A loop of its own for each, since a shared one would be compiled for all the types at once.
  const loops: Record<string, (flips: Uint8Array) => void> = {
    bigint(flips) {
      for (let q = 0; q < flips.length; q++) flips[q] = isFlipped(distances[q], querySteps[q]) ? 1 : 0;
    },
    "two halves"(flips) {
      for (let q = 0; q < flips.length; q++) flips[q] = flipBit(distances[q], foldedSteps(halves, q));
    },
    int32(flips) {
      for (let q = 0; q < flips.length; q++)
        flips[q] = Number(int32[q] > distances[q]) & (int32[q] - distances[q]);
    },
    uint32(flips) {
      for (let q = 0; q < flips.length; q++)
        flips[q] = Number(uint32[q] > distances[q]) & (uint32[q] - distances[q]);
    },
    float64(flips) {
      for (let q = 0; q < flips.length; q++)
        flips[q] = Number(float64[q] > distances[q]) & (float64[q] - distances[q]);
    },
  };

  const flips = new Uint8Array(distances.length);
  const costs = Object.keys(loops).map((name) => ({
    arithmetic: name,
    isExact: !(name in INEXACT_TYPES),
    nanoseconds: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const cost of costs)
      cost.nanoseconds.push((1e6 * timeCalls(() => flips, loops[cost.arithmetic]).warmMs) / flips.length);
  }
  return costs;
}
