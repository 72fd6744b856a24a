/** Its grid at any moment, and how many cell updates `naive` would make. A BFS finds both, so that nobody has to wait and see. */

import { largest } from "../../foundation/statistics.js";
import type { GridTimeline } from "../../judge/problem/capabilities.js";
import { flipDistances, isFlipped } from "./queue.js";
import { type LifeInput, queriedCell } from "./statement.js";

export function lifeTimeline(input: LifeInput, answer: number): GridTimeline {
  const query = Math.min(answer, input.querySteps.length - 1);
  const distances = flipDistances(input);
  return {
    rows: input.rows,
    columns: input.columns,
    unit: "step",
    first: 0n,
    settled: BigInt(largest(distances) + 2),
    asked: input.querySteps[query],
    focus: queriedCell(input, query),
    marksFocus: true,
    at: (cell, time) => String(input.cells[cell] ^ Number(isFlipped(distances[cell], time))),
  };
}

export function lifeUpdates(input: LifeInput): number {
  return input.cells.length * (largest(flipDistances(input)) + 2);
}
