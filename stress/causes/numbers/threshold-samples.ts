/** Inputs whose values lie on one side of a threshold. */

import type { IntegerField } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { narrowFields } from "../../../format/narrow.js";
import { valuesOf } from "../../../format/table.js";
import { intersect, magnitude, maxOf, type Range } from "../../../format/values/ranges.js";
import { withValuesUpTo } from "../../../generators/cases/capacity.js";
import type { TableCase } from "../../case.js";
import type { Prober, Sampling } from "../prober.js";

/** The value of a field in the counterexample that lies farthest from zero. */
export function extremeValue({ failure }: Prober, field: IntegerField): bigint {
  return valuesOf(failure.input.table, field).reduce((a, b) => (magnitude(b) > magnitude(a) ? b : a), 0n);
}

/** The field's magnitude lies in the window, on the counterexample's side of zero. No other value is larger. */
export function inWindow(prober: Prober, field: IntegerField, { min, max }: Range): Format {
  const window = extremeValue(prober, field) < 0n ? { min: -max, max: -min } : { min, max };
  const capped = withValuesUpTo(prober.format, () => max);
  return narrowFields(capped, (other) =>
    other === field ? intersect(window, capped.ranges[field.id]) : undefined,
  );
}

interface Threshold {
  readonly field: IntegerField;
  readonly edge: bigint;
}

/** Half of them just below the edge, and half anywhere below it. */
export function samplesBelow(
  prober: Prober,
  count: number,
  { field, edge }: Threshold,
  sampling: Sampling,
): TableCase[] {
  const near = inWindow(prober, field, { min: maxOf(0n, edge - 8n), max: edge - 1n });
  const formats = [near, withValuesUpTo(prober.format, () => edge - 1n)];
  return formats.flatMap((format) => prober.samples(count / 2, { ...sampling, format }));
}

export function samplesAbove(
  prober: Prober,
  count: number,
  { field, edge }: Threshold,
  sampling: Sampling,
): TableCase[] {
  const formats = [1n, 64n].map((width) => inWindow(prober, field, { min: edge, max: edge + width }));
  return formats.flatMap((format) => prober.samples(count / 2, { ...sampling, format }));
}

export function isUnreachable({ problem }: Prober, { table }: TableCase): boolean {
  return problem.unreachable?.applies(problem.adapt(table)) ?? false;
}
