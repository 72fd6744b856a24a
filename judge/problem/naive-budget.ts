import { countCells } from "../../format/measure.js";
import type { Table } from "../../format/table.js";
import type { Problem } from "./problem.js";

/** About a second of `naive`. */
const MAX_UPDATES = 1.5e8;
/** With so few cells it always finishes, and finding that out would double the work. */
const SURELY_SMALL = 4096;

export type NaiveCost =
  { readonly state: "affordable" } | { readonly state: "skipped"; readonly reason: string };

export function naiveCost({ naiveUpdates, adapt }: Problem, input: Table): NaiveCost {
  const updates = naiveUpdates && countCells(input) > SURELY_SMALL ? naiveUpdates(adapt(input)) : 0;
  if (updates <= MAX_UPDATES) return { state: "affordable" };
  const count = updates.toExponential(0).replace("+", "");
  return { state: "skipped", reason: `it would take ${count} cell updates` };
}
