import type { InfectionInput } from "./statement.js";

/** The nights of spread before the day asked for. More nights than rooms change nothing, so it fits 32 bits. */
export function nightsOfSpread({ cells, day }: InfectionInput): number {
  return day > cells.length ? cells.length : Number(day) - 1;
}
