/** Mistakes that people make in infection. Each changes one thing about `queue` or `naive`. */
import { HEALTHY, ILL, type InfectionInput } from "../../problems/infection.js";
import { neighbours } from "../grid.js";
import { simulate } from "../infection/naive.js";
import { countIll, illnessDays, queue } from "../infection/queue.js";
import type { Solver } from "../solver.js";

function withNeighbours(
  neighboursOf: (cell: number, side: number) => number[],
): (input: InfectionInput) => number {
  return (input) => countIll(illnessDays(input, neighboursOf));
}

function stepInPlace(today: Uint8Array, side: number): Uint8Array {
  const rooms = today.slice();
  for (let cell = 0; cell < rooms.length; cell++) {
    if (rooms[cell] !== ILL) continue;
    for (const other of neighbours(cell, side, side)) if (rooms[other] === HEALTHY) rooms[other] = ILL;
  }
  return rooms;
}

function stepToOneNeighbour(today: Uint8Array, side: number): Uint8Array {
  const rooms = today.slice();
  for (let cell = 0; cell < rooms.length; cell++) {
    if (today[cell] !== ILL) continue;
    const victim = neighbours(cell, side, side).find((other) => rooms[other] === HEALTHY);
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
    solve: withNeighbours((cell, side) => [...neighbours(cell, side, side), (cell + side) % (side * side)]),
  },
  "right-for-left": {
    summary: "c + 1 is written for c − 1",
    fault: { cause: "wrong-neighbour", mend: "the left neighbour is c − 1; a table of directions helps" },
    solve: withNeighbours((cell, side) => neighbours(cell, side, side).filter((other) => other !== cell - 1)),
  },
  "one-neighbour": {
    summary: "each person infects only one neighbour a day",
    fault: { cause: "missed-neighbours", mend: "test the four neighbours with `if`, not `else if`" },
    solve: (input) => simulate(input, stepToOneNeighbour),
  },
} satisfies Record<string, Solver<InfectionInput, number>>;
