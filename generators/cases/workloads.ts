/** Inputs of a chosen size and shape, for benchmarks and for `gen`. */

import type { IntegerField } from "../../format/items.js";
import { type Format, sizeFields } from "../../format/model.js";
import { narrowFields } from "../../format/narrow.js";
import type { Table } from "../../format/table.js";
import { clamp, contains, exactly, type Range } from "../../format/values/ranges.js";
import { requireWithinByteLimit } from "../../format/volume.js";
import { UserError } from "../../foundation/errors.js";
import { Random } from "../../foundation/random.js";
import { overlaid, type Shape } from "../shapes/shape.js";
import { type Ceilings, mainSizes, measuredFields, NO_CEILINGS, withinCeilings } from "./ceilings.js";
import { largestSizes } from "./sizes.js";
import { spendingCaps } from "./uneven-caps.js";

export interface Size {
  readonly rows: number;
  readonly columns: number;
}

interface Formats {
  readonly format: Format;
  readonly judgeFormat: Format;
}

const CELLS_PER_QUERY = 10;

/**
 * A named grid gets exactly these sides, and a query for every ten cells. In any other format the size is a ceiling on
 * every length, or on every value where there is no length. Without a size, the input is the largest that the judge allows.
 */
export function generateWorkload(
  formats: Formats,
  shape: Shape,
  size: Size | undefined,
  key: string,
  onSmaller?: Shape["onSmaller"],
): Table {
  const random = new Random(key);
  if (shape.make) return madeAt(formats, shape, size, random);
  const format = shape.paint ? gridFormat(formats, shape, size) : formats.judgeFormat;
  const ceilings = size && !shape.paint ? ceilingsAt(format, size) : NO_CEILINGS;
  requireWithinByteLimit(withinCeilings(format, ceilings));
  const isMeasure = (field: IntegerField): boolean =>
    field.role !== "size" && ceilings.has(field) && !shape.keepsValues && mainSizes(format).includes(field);
  const boundsSize = (field: IntegerField): boolean =>
    sizeFields(format).some(({ high }) => high.variables.includes(field));
  const values: Shape["values"] = (field) => {
    if (shape.paint) return field.role === "index" ? "uniform" : "benchmark";
    return isMeasure(field) || boundsSize(field) ? "highest" : undefined;
  };
  const layer = { onSmaller, values, size: largestSizes(format, shape, random) };
  return spendingCaps(format, overlaid(shape, layer), random, ceilings);
}

function ceilingsAt(format: Format, { rows, columns }: Size): Ceilings {
  const sides = mainSizes(format);
  const ceilingOf = (field: IntegerField): number =>
    (sides.length === 2 && [rows, columns][sides.indexOf(field)]) || Math.max(rows, columns);
  return new Map(measuredFields(format).map((field) => [field, BigInt(ceilingOf(field))]));
}

export const largestSize = (format: Format): number =>
  Math.min(...mainSizes(format).map(({ id }) => Number(format.ranges[id].max)));

function madeAt({ judgeFormat }: Formats, shape: Shape, size: Size | undefined, random: Random): Table {
  const asked = size ? Math.max(size.rows, size.columns) : largestSize(judgeFormat);
  const made = shape.make?.(asked, random);
  if (!made) throw new UserError(`that shape has no input of size ${asked}. Give another --size`);
  return made;
}

function gridFormat({ format, judgeFormat }: Formats, shape: Shape, size?: Size): Format {
  const [grid] = format.texts;
  const judged = (field?: IntegerField): Range => (field ? judgeFormat.ranges[field.id] : exactly(1n));
  const [rowField, columnField] = [grid.rows?.variables[0], grid.columns.variables[0]];
  const rows = size?.rows ?? Number(judged(rowField).max);
  const columns = size?.columns ?? Number(judged(columnField).max);
  if (rowField === columnField && rows !== columns)
    throw new UserError("this problem's grid is square, so give --size one side");
  const fitsJudge =
    contains(judged(rowField), BigInt(rows)) && contains(judged(columnField), BigInt(columns));
  const pins = shape.pins?.(rows) ?? {};

  return narrowFields(format, (field) => {
    const widest = format.ranges[field.id];

    if (field === rowField || field === columnField) {
      const side = BigInt(field === rowField ? rows : columns);
      if (side > widest.max) throw new UserError(`a side of ${side} is past the limit of ${widest.max}`);
      return exactly(clamp(side, widest));
    }
    // An input whose grid the judge would take is one that it would take whole.
    const allowed = fitsJudge ? judged(field) : widest;
    if (field.role === "size")
      return exactly(clamp(BigInt(Math.ceil((rows * columns) / CELLS_PER_QUERY)), allowed));
    if (Object.hasOwn(pins, field.name)) return exactly(clamp(pins[field.name], allowed));
    return field.role === "index" ? undefined : judged(field);
  });
}
