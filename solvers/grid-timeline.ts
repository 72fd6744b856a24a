/** Each problem's grid at any moment, for drawing. */

import { illnessDays } from "./infection/queue.js";
import type { InfectionInput } from "./infection/statement.js";
import { flipDistances, isFlipped } from "./life/queue.js";
import { type LifeInput, queriedCell } from "./life/statement.js";
import { largest } from "./naive-cost.js";

export interface GridTimeline {
  readonly rows: number;
  readonly columns: number;
  readonly unit: string;
  readonly first: bigint;
  /** From here on, nothing new happens. */
  readonly settled: bigint;
  /** The moment that the input asks about. */
  readonly asked: bigint;
  /** The cell that it asks about, or else one where something happens. */
  readonly focus: number;
  readonly marksFocus: boolean;
  at(cell: number, time: bigint): string;
}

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
