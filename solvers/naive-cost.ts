/** How many cell updates `naive` would make, found by BFS so that nobody has to wait and see. */

import { illnessDays } from "./infection/queue.js";
import type { InfectionInput } from "./infection/statement.js";
import { flipDistances } from "./life/queue.js";
import type { LifeInput } from "./life/statement.js";

export const largest = (values: Int32Array): number =>
  values.reduce((most, value) => Math.max(most, value), 0);

export function lifeUpdates(input: LifeInput): number {
  return input.cells.length * (largest(flipDistances(input)) + 2);
}

export function infectionUpdates(input: InfectionInput): number {
  return input.cells.length * largest(illnessDays(input));
}
