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
  boundaries: string[];
}

/** Later cases add no boundaries worth the time it takes to look. */
export const CASES_SEARCHED = 400;
const VALUES_SEARCHED = 200;

export function noStatistics(): InputStatistics {
  return { cases: 0, unchecked: 0, declined: 0, shapes: {}, sizes: Object.create(null), boundaries: [] };
}

export function noteSizes({ sizes }: InputStatistics, format: Format, table: Table): void {
  for (const field of format.integers.filter((field) => field.sizes))
    for (const column of columnsOf(table, field))
      for (const stored of column) {
        const [name, size] = [sizeName(field), Number(field.spelling ? formatValue(field, stored) : stored)];
        sizes[name] ??= { min: size, max: size };
        sizes[name].min = Math.min(sizes[name].min, size);
        sizes[name].max = Math.max(sizes[name].max, size);
      }
}

export function noteBoundaries(statistics: InputStatistics, format: Format, table: Table): void {
  const reached = new Set<string | undefined>(statistics.boundaries);
  for (const field of format.integers.filter(
    ({ sizes, spelling, unstated }) => !(sizes || spelling || unstated),
  ))
    for (const column of columnsOf(table, field))
      for (const stored of column.slice(0, VALUES_SEARCHED)) {
        const size = Math.abs(Number(stored));
        if (size > 100)
          reached.add(BOUNDARIES.find(({ value }) => Math.abs(Number(value) - size) <= 3)?.name);
      }
  statistics.boundaries = BOUNDARIES.map(({ name }) => name).filter((name) => reached.has(name));
}
