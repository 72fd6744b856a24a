/** Inputs whose values lie on one side of a threshold. */

import type { IntegerField } from "../../../../format/items.js";
import type { Format } from "../../../../format/model.js";
import { narrowFields } from "../../../../format/narrow.js";
import { valuesOf } from "../../../../format/table.js";
import { intersect, magnitude, maxOf, type Range } from "../../../../format/values/ranges.js";
import type { TableCase } from "../../../../generators/case.js";
import { withValuesUpTo } from "../../../../generators/cases/ceilings.js";
import type { Wanted } from "../../../probes/probe-inputs.js";
import type { Probing } from "../../../probes/probes.js";

/** The value of a field in the counterexample that lies farthest from zero. */
export function extremeValue({ failure }: Probing, field: IntegerField): bigint {
  return valuesOf(failure.input.table, field).reduce((a, b) => (magnitude(b) > magnitude(a) ? b : a), 0n);
}

/** The field's magnitude lies in the window, on the counterexample's side of zero. No other value is larger. */
export function inWindow(probing: Probing, field: IntegerField, { min, max }: Range): Format {
  const window = extremeValue(probing, field) < 0n ? { min: -max, max: -min } : { min, max };
  const capped = withValuesUpTo(probing.format, () => max);
  return narrowFields(capped, (other) =>
    other === field ? intersect(window, capped.ranges[field.id]) : undefined,
  );
}

/** Half of them just below the edge, and half anywhere below it. */
export function samplesBelow(
  probing: Probing,
  count: number,
  field: IntegerField,
  edge: bigint,
  wanted: Wanted,
): TableCase[] {
  const near = inWindow(probing, field, { min: maxOf(0n, edge - 8n), max: edge - 1n });
  const formats = [near, withValuesUpTo(probing.format, () => edge - 1n)];
  return formats.flatMap((within) => probing.inputs.samples(count / 2, { ...wanted, within }));
}

export function isUnreachable({ problem }: Probing, { table }: TableCase): boolean {
  return problem.unreachable?.applies(problem.adapt(table)) ?? false;
}
