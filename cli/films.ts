/** Each problem's grid at any moment, for drawing. */
import type { InfectionInput } from "../problems/infection.js";
import { type LifeInput, queriedCell } from "../problems/life.js";
import { illnessDays } from "../solvers/infection/queue.js";
import { flipDistances, isFlipped } from "../solvers/life/queue.js";

export interface Film {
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

const latest = (times: Int32Array): bigint => BigInt(times.reduce((most, time) => Math.max(most, time), 0));

function lifeFilm(input: LifeInput, query: number): Film {
  const distances = flipDistances(input);
  return {
    rows: input.rows,
    columns: input.columns,
    unit: "step",
    first: 0n,
    settled: latest(distances) + 2n,
    asked: input.querySteps[query],
    focus: queriedCell(input, query),
    marksFocus: true,
    at: (cell, time) => String(input.cells[cell] ^ Number(isFlipped(distances[cell], time))),
  };
}

function infectionFilm(input: InfectionInput): Film {
  const days = illnessDays(input);
  return {
    rows: input.side,
    columns: input.side,
    unit: "day",
    first: 1n,
    settled: latest(days),
    asked: input.day,
    focus: Math.max(0, days.indexOf(1)),
    marksFocus: false,
    at: (cell, time) => (days[cell] > 0 && days[cell] <= time ? "@" : "#."[input.cells[cell]]),
  };
}

/** For one of the suite's own problems. In life, it follows one query. */
export function filmOf(parsed: unknown, query = 0): Film {
  const input = parsed as LifeInput | InfectionInput;
  return "querySteps" in input
    ? lifeFilm(input, Math.min(query, input.querySteps.length - 1))
    : infectionFilm(input);
}
