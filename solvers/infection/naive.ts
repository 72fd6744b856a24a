/**
 * The statement, day by day. Once a day changes nothing no later one will, which answers any m.
 * It knows nothing of distances, so it is the oracle for the other solvers.
 *
 * Time O(n² · days). Memory 2 bytes a cell.
 */

import type { Solver } from "../../judge/problem/solver.js";
import { HEALTHY, ILL, type InfectionInput } from "./statement.js";

export function stepInfection(today: Uint8Array, side: number): Uint8Array {
  const tomorrow = today.slice();
  for (let row = 0, cell = 0; row < side; row++) {
    for (let column = 0; column < side; column++, cell++) {
      if (today[cell] !== HEALTHY) continue;
      const isExposed =
        (row > 0 && today[cell - side] === ILL) ||
        (row + 1 < side && today[cell + side] === ILL) ||
        (column > 0 && today[cell - 1] === ILL) ||
        (column + 1 < side && today[cell + 1] === ILL);
      if (isExposed) tomorrow[cell] = ILL;
    }
  }
  return tomorrow;
}

export function simulate({ side, cells, day }: InfectionInput, step = stepInfection): number {
  let rooms = cells;
  for (let today = 1n; today < day; today++) {
    const tomorrow = step(rooms, side);
    if (Buffer.compare(tomorrow, rooms) === 0) break;
    rooms = tomorrow;
  }
  return rooms.reduce((ill, room) => ill + Number(room === ILL), 0);
}

export const naive: Solver<InfectionInput, number> = {
  summary: "the statement, day by day, until nothing changes",
  solve: (input) => simulate(input),
};
