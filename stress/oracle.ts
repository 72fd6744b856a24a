import type { Problem } from "./problem.js";

/** About a second of `naive`. */
const MAX_UPDATES = 1.5e8;

/** Why `naive` cannot answer this input in reasonable time, unless it can. */
export function whyNaiveIsSkipped<Input>({ builtIn }: Problem<Input>, input: Input): string | undefined {
  const updates = builtIn?.naiveUpdates(input) ?? 0;
  if (updates <= MAX_UPDATES) return undefined;
  return `it would take ${updates.toExponential(0).replace("+", "")} cell updates`;
}
