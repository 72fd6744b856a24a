/** What a run of cases took in, so that a pass can say what it is worth. */

import { sizeName } from "../format/measure.js";
import type { Format } from "../format/model.js";
import { columnsOf, type Table } from "../format/table.js";
import { formatValue } from "../format/values/spelling.js";
import { BOUNDARIES } from "../generators/values/numbers.js";

export interface InputStatistics {
  cases: number;
  /** Cases that ran for crashes and limits alone. */
  unchecked: number;
  /** Those among them that the reference or the checker skipped. */
  declined: number;
  readonly shapes: Record<string, number>;
  readonly sizes: Record<string, { min: number; max: number }>;
  /** The boundaries that a value came within 3 of. */
  readonly boundaries: string[];
}

/** Later cases add no boundaries worth the time it takes to look. */
export const CASES_SEARCHED = 400;
const VALUES_SEARCHED = 200;

export function noStatistics(): InputStatistics {
  return { cases: 0, unchecked: 0, declined: 0, shapes: {}, sizes: Object.create(null), boundaries: [] };
}

export function noteInput(
  statistics: InputStatistics,
  format: Format,
  table: Table,
  notesValues: boolean,
): void {
  for (const field of format.integers) {
    if (!field.sizes && (!notesValues || field.spelling || field.unstated)) continue;
    for (const column of columnsOf(table, field)) {
      if (field.sizes)
        for (const stored of column) {
          const size = Number(field.spelling ? formatValue(field, stored) : stored);
          widen(statistics, sizeName(field), size, size);
        }
      else
        for (const value of column.slice(0, VALUES_SEARCHED))
          noteBoundary(statistics, Math.abs(Number(value)));
    }
  }
}

function widen({ sizes }: InputStatistics, name: string, min: number, max: number): void {
  sizes[name] ??= { min, max };
  sizes[name].min = Math.min(sizes[name].min, min);
  sizes[name].max = Math.max(sizes[name].max, max);
}

function noteBoundary({ boundaries }: InputStatistics, value: number): void {
  const near = value > 100 && BOUNDARIES.find((boundary) => Math.abs(Number(boundary.value) - value) <= 3);
  if (!near || boundaries.includes(near.name)) return;
  const names = BOUNDARIES.map(({ name }) => name);
  boundaries.push(near.name);
  boundaries.sort((a, b) => names.indexOf(a) - names.indexOf(b));
}
