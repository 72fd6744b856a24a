/** Mistakes that people make in infection. Each changes one thing about `queue` or `naive`. */

import type { Solver } from "../../judge/problem/solver.js";
import { SearchQueue } from "../search-queue.js";
import { simulate } from "./naive.js";
import { countIll, NEVER, queue } from "./queue.js";
import { HEALTHY, ILL, type InfectionInput } from "./statement.js";

const OUTSIDE = -1;
const [LEFT, DOWN] = [1, 3];

/** Up, left, right and down. */
function neighbours(cell: number, side: number): number[] {
  const column = cell % side;
  return [
    cell >= side ? cell - side : OUTSIDE,
    column > 0 ? cell - 1 : OUTSIDE,
    column + 1 < side ? cell + 1 : OUTSIDE,
    cell + side < side * side ? cell + side : OUTSIDE,
  ];
}

/** The search, with one of its directions gone wrong. */
function goingWrong(
  wrong: number,
  to: (cell: number, side: number) => number,
): (input: InfectionInput) => number {
  return ({ side, cells, day }) => {
    const search = new SearchQueue(cells.length, NEVER);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === ILL) search.reach(cell, 1);
    while (!search.isEmpty()) {
      const cell = search.take();
      if (search.distances[cell] >= day) break;
      for (const other of neighbours(cell, side).with(wrong, to(cell, side)))
        if (cells[other] === HEALTHY) search.reach(other, search.distances[cell] + 1);
    }
    return countIll(search.distances);
  };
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

export const buggyInfection = {
  "extra-day": {
    summary: "it spreads for m days, not m − 1",
    bug: { cause: "off-by-one", mend: "the input is day 1, so spread m − 1 times" },
    solve: (input) => queue.solve({ ...input, day: input.day + 1n }),
  },
  "same-day": {
    summary: "the newly ill infect others on the same day",
    bug: { cause: "in-place-update", mend: "read yesterday's grid, and write to another" },
    solve: (input) => simulate(input, stepInPlace),
  },
  "row-wrap": {
    summary: "the last row wraps round to the first",
    bug: { cause: "edge-wrap", mend: "step down only while r < n − 1" },
    solve: goingWrong(DOWN, (cell, side) => (cell + side) % (side * side)),
  },
  "right-for-left": {
    summary: "c + 1 is written for c − 1",
    bug: { cause: "wrong-neighbour", mend: "the left neighbour is c − 1; a table of directions helps" },
    solve: goingWrong(LEFT, () => OUTSIDE),
  },
  "one-neighbour": {
    summary: "each person infects only one neighbour a day",
    bug: { cause: "missed-neighbours", mend: "test the four neighbours with `if`, not `else if`" },
    solve: (input) => simulate(input, stepToOneNeighbour),
  },
} satisfies Record<string, Solver<InfectionInput, number>>;
