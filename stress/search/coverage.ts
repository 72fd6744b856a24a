/** What a run of cases took in, so that a pass can say what it is worth. Plain data, to cross from a worker. */

import { sizeName } from "../../format/measure.js";
import type { Format } from "../../format/model.js";
import { columnsOf, type Table } from "../../format/table.js";
import { formatValue } from "../../format/values/spelling.js";
import { BOUNDARIES } from "../../generators/values/numbers.js";

export interface Coverage {
  cases: number;
  /** Cases that ran for crashes and limits alone. */
  unchecked: number;
  /** Those among them that the reference or the checker declined. */
  declined: number;
  readonly shapes: Record<string, number>;
  readonly sizes: Record<string, { min: number; max: number }>;
  /** The boundaries that a value came within 3 of. */
  readonly boundaries: string[];
}

/** Later cases add no boundaries worth the time it takes to look. */
export const CASES_SEARCHED = 400;
const VALUES_SEARCHED = 200;

export function emptyCoverage(): Coverage {
  return { cases: 0, unchecked: 0, declined: 0, shapes: {}, sizes: Object.create(null), boundaries: [] };
}

export function cover(coverage: Coverage, format: Format, table: Table, notesValues: boolean): void {
  for (const field of format.integers) {
    if (!field.sizes && (!notesValues || field.spelling || field.unstated)) continue;
    for (const column of columnsOf(table, field)) {
      if (field.sizes)
        for (const stored of column) {
          const size = Number(field.spelling ? formatValue(field, stored) : stored);
          widen(coverage, sizeName(field), size, size);
        }
      else
        for (const value of column.slice(0, VALUES_SEARCHED)) noteBoundary(coverage, Math.abs(Number(value)));
    }
  }
}

export function coverShape(coverage: Coverage, shape: string, cases = 1): void {
  coverage.shapes[shape] = (coverage.shapes[shape] ?? 0) + cases;
}

export function mergeCoverage(into: Coverage, from: Coverage): void {
  into.cases += from.cases;
  into.unchecked += from.unchecked;
  for (const [shape, cases] of Object.entries(from.shapes)) coverShape(into, shape, cases);
  for (const [name, { min, max }] of Object.entries(from.sizes)) widen(into, name, min, max);
  for (const { name, value } of BOUNDARIES)
    if (from.boundaries.includes(name)) noteBoundary(into, Number(value));
}

function widen({ sizes }: Coverage, name: string, min: number, max: number): void {
  sizes[name] ??= { min, max };
  sizes[name].min = Math.min(sizes[name].min, min);
  sizes[name].max = Math.max(sizes[name].max, max);
}

function noteBoundary({ boundaries }: Coverage, value: number): void {
  const near = value > 100 && BOUNDARIES.find((boundary) => Math.abs(Number(boundary.value) - value) <= 3);
  if (!near || boundaries.includes(near.name)) return;
  const names = BOUNDARIES.map(({ name }) => name);
  boundaries.push(near.name);
  boundaries.sort((a, b) => names.indexOf(a) - names.indexOf(b));
}
