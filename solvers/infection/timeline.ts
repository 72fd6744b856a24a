/** Its grid at any moment, and how many cell updates `naive` would make. A BFS finds both, so that nobody has to wait and see. */

import { largest } from "../../foundation/statistics.js";
import type { GridTimeline } from "../../judge/problem/capabilities.js";
import { illnessDays } from "./queue.js";
import type { InfectionInput } from "./statement.js";

export function infectionTimeline(input: InfectionInput): GridTimeline {
  const days = illnessDays(input);
  return {
    rows: input.side,
    columns: input.side,
    unit: "day",
    first: 1n,
    settled: BigInt(largest(days)),
    asked: input.day,
    focus: Math.max(0, days.indexOf(1)),
    marksFocus: false,
    at: (cell, time) => (days[cell] > 0 && days[cell] <= time ? "@" : "#."[input.cells[cell]]),
  };
}

export function infectionUpdates(input: InfectionInput): number {
  return input.cells.length * largest(illnessDays(input));
}
