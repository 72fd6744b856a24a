/** Mistakes that people make in infection. Each changes one thing about `queue` or `naive`. */

import { HEALTHY, ILL, type InfectionInput } from "../../problems/infection.js";
import { DIRECTIONS, neighbour, OUTSIDE } from "../grid.js";
import { simulate } from "../infection/naive.js";
import { countIll, illnessDays, queue } from "../infection/queue.js";
import type { Solver } from "../solver.js";

const [LEFT, DOWN] = [1, 3];

/** The search, with one of its directions gone wrong. */
function goingWrong(
  wrong: number,
  to: (row: number, column: number, side: number) => number,
): (input: InfectionInput) => number {
  const next: typeof neighbour = (row, column, direction, side) =>
    direction === wrong ? to(row, column, side) : neighbour(row, column, direction, side, side);
  return (input) => countIll(illnessDays(input, next));
}

function neighbours(cell: number, side: number): number[] {
  const inDirection = (_: unknown, direction: number): number =>
    neighbour(Math.floor(cell / side), cell % side, direction, side, side);
  return Array.from({ length: DIRECTIONS }, inDirection).filter((other) => other !== OUTSIDE);
}

function stepInPlace(today: Uint8Array, side: number): Uint8Array {
  const rooms = today.slice();
  for (let cell = 0; cell < rooms.length; cell++) {
    if (rooms[cell] !== ILL) continue;
    for (const other of neighbours(cell, side)) if (rooms[other] === HEALTHY) rooms[other] = ILL;
  }
  return rooms;
}

function stepToOneNeighbour(today: Uint8Array, side: number): Uint8Array {
  const rooms = today.slice();
  for (let cell = 0; cell < rooms.length; cell++) {
    if (today[cell] !== ILL) continue;
    const victim = neighbours(cell, side).find((other) => rooms[other] === HEALTHY);
    if (victim !== undefined) rooms[victim] = ILL;
  }
  return rooms;
}

export const faultyInfection = {
  "extra-day": {
    summary: "it spreads for m days, not m − 1",
    fault: { cause: "off-by-one", mend: "the input is day 1, so spread m − 1 times" },
    solve: (input) => queue.solve({ ...input, day: input.day + 1n }),
  },
  "same-day": {
    summary: "the newly ill infect others on the same day",
    fault: { cause: "in-place-update", mend: "read yesterday's grid, and write to another" },
    solve: (input) => simulate(input, stepInPlace),
  },
  "row-wrap": {
    summary: "the last row wraps round to the first",
    fault: { cause: "edge-wrap", mend: "step down only while r < n − 1" },
    solve: goingWrong(DOWN, (row, column, side) => ((row + 1) % side) * side + column),
  },
  "right-for-left": {
    summary: "c + 1 is written for c − 1",
    fault: { cause: "wrong-neighbour", mend: "the left neighbour is c − 1; a table of directions helps" },
    solve: goingWrong(LEFT, () => OUTSIDE),
  },
  "one-neighbour": {
    summary: "each person infects only one neighbour a day",
    fault: { cause: "missed-neighbours", mend: "test the four neighbours with `if`, not `else if`" },
    solve: (input) => simulate(input, stepToOneNeighbour),
  },
} satisfies Record<string, Solver<InfectionInput, number>>;
