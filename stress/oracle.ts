import { countCells } from "../problems/format/measure.js";
import type { Table } from "../problems/format/table.js";
import type { Problem } from "./problem.js";

/** About a second of `naive`. */
const MAX_UPDATES = 1.5e8;
/** With so few cells it always finishes, and finding that out would double the work. */
const SURELY_SMALL = 4096;

/** Why `naive` cannot answer this input in reasonable time, unless it can. */
export function whyNaiveIsSkipped({ builtIn, adapt }: Problem, input: Table): string | undefined {
  const updates = builtIn && countCells(input) > SURELY_SMALL ? builtIn.naiveUpdates(adapt(input)) : 0;
  if (updates <= MAX_UPDATES) return undefined;
  return `it would take ${updates.toExponential(0).replace("+", "")} cell updates`;
}
