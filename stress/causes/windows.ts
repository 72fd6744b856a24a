/** Inputs whose values lie on one side of a threshold. */
import type { Format, IntegerField, Range } from "../../problems/format/model.js";
import { intersect, magnitude, most, narrowFields } from "../../problems/format/ranges.js";
import { valuesOf } from "../../problems/format/table.js";
import type { TableCase } from "../case.js";
import { withValuesUpTo } from "../reach.js";
import type { Lab, Sampling } from "./lab.js";

/** The value of a field in the counterexample that lies farthest from zero. */
export function extremeValue({ failure }: Lab, field: IntegerField): bigint {
  return valuesOf(failure.input.table, field).reduce((a, b) => (magnitude(b) > magnitude(a) ? b : a), 0n);
}

/** The field's magnitude lies in the window, on the counterexample's side of zero. No other value is larger. */
export function inWindow(lab: Lab, field: IntegerField, { min, max }: Range): Format {
  const window = extremeValue(lab, field) < 0n ? { min: -max, max: -min } : { min, max };
  const capped = withValuesUpTo(lab.format, max);
  return narrowFields(capped, (other) =>
    other === field ? intersect(window, capped.ranges[field.id]) : undefined,
  );
}

/** Half of them just below the edge, and half anywhere below it. */
export function samplesBelow(
  lab: Lab,
  count: number,
  field: IntegerField,
  edge: bigint,
  sampling: Sampling,
): TableCase[] {
  const near = inWindow(lab, field, { min: most(0n, edge - 8n), max: edge - 1n });
  return [near, withValuesUpTo(lab.format, edge - 1n)].flatMap((format) =>
    lab.samples(count / 2, { ...sampling, format }),
  );
}

export function samplesAbove(
  lab: Lab,
  count: number,
  field: IntegerField,
  edge: bigint,
  sampling: Sampling,
): TableCase[] {
  return [1n, 64n].flatMap((width) =>
    lab.samples(count / 2, { ...sampling, format: inWindow(lab, field, { min: edge, max: edge + width }) }),
  );
}

export function isUnreachable({ problem }: Lab, { table }: TableCase): boolean {
  return problem.builtIn?.unreachable?.applies(problem.adapt(table)) ?? false;
}
