import type { Expression } from "../items.js";
import { ANY, exactly, intersect, isEmpty, minOf, type Range } from "../values/ranges.js";
import { intervalOf, spanOf, variablesOf } from "./expression.js";

const MAX_VARIABLES = 6;

/**
 * An interval takes each name by itself, so it thinks that `n-k` can be negative after `k:1..n`. This sets each name in
 * turn to an end of what its own bounds allow, which is exact for linear expressions and bounds.
 */
export function lowestValue(expression: Expression, ranges: readonly Range[]): bigint {
  const loose = intervalOf(expression, ranges).min;
  const needed = new Set(expression.variables);
  for (const { low, high } of needed) for (const field of variablesOf(low, high)) needed.add(field);
  if (loose >= 0n || needed.size > MAX_VARIABLES) return loose;

  const fields = [...needed].sort((a, b) => a.id - b.id);
  const lowestFrom = (at: number, domains: readonly Range[]): bigint => {
    if (at === fields.length) return intervalOf(expression, domains).min;
    const { id } = fields[at];
    const range = intersect(ranges[id], spanOf(fields[at], domains));
    const ends = isEmpty(range) ? [] : [range.min, range.max];
    return ends.map((end) => lowestFrom(at + 1, domains.with(id, exactly(end)))).reduce(minOf, ANY.max);
  };
  return lowestFrom(0, ranges);
}
