/** Inputs of a chosen size and shape, for benchmarks and for `gen`. */
import { UserError } from "../problems/errors.js";
import { type Format, type IntegerField, itemsUnder, type Range } from "../problems/format/model.js";
import { clamp, contains, narrowFields } from "../problems/format/ranges.js";
import type { Table } from "../problems/format/table.js";
import { generate } from "./generate.js";
import { Random } from "./random.js";
import type { Shape } from "./shape.js";
import { atMost, largestSizes } from "./sizes.js";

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
 * A named grid gets exactly these sides, and a query for every ten cells. In any other format the
 * size is a ceiling on every length. Without a size, the input is the largest that the judge allows.
 */
export function generateWorkload(formats: Formats, shape: Shape, size: Size | undefined, key: string): Table {
  const random = new Random(key);
  const format = shape.paint ? gridFormat(formats, shape, size) : formats.judgeFormat;
  const ceiling = size && !shape.paint ? BigInt(Math.max(size.rows, size.columns)) : undefined;
  return generate(
    format,
    {
      shape,
      size: atMost(ceiling, largestSizes(format, shape, random)),
      pattern: (field) => shape.paint && (field.high.base ? "uniform" : "benchmark"),
    },
    random,
  );
}

function gridFormat({ format, judgeFormat }: Formats, shape: Shape, size?: Size): Format {
  const grid = itemsUnder(format.root).find((item) => item.kind === "text");
  const judged = (field?: IntegerField): Range =>
    field ? judgeFormat.ranges[field.id] : { min: 1n, max: 1n };
  const [rowField, columnField] = [grid?.rows?.base, grid?.columns.base];
  const { rows, columns } = size ?? {
    rows: Number(judged(rowField).max),
    columns: Number(judged(columnField).max),
  };
  if (rowField === columnField && rows !== columns) throw new UserError("this problem's grid is square");
  const fitsJudge =
    contains(judged(rowField), BigInt(rows)) && contains(judged(columnField), BigInt(columns));
  const pins = shape.pins?.(rows) ?? {};

  return narrowFields(format, (field) => {
    const widest = format.ranges[field.id];
    const exactly = (value: bigint, range: Range): Range => ({
      min: clamp(value, range),
      max: clamp(value, range),
    });
    if (field === rowField || field === columnField) {
      const side = BigInt(field === rowField ? rows : columns);
      if (side > widest.max) throw new UserError(`a side of ${side} is past the limit of ${widest.max}`);
      return exactly(side, widest);
    }
    // An input whose grid the judge would take is one that it would take whole.
    const allowed = fitsJudge ? judged(field) : widest;
    if (field.sizes) return exactly(BigInt(Math.ceil((rows * columns) / CELLS_PER_QUERY)), allowed);
    if (Object.hasOwn(pins, field.name)) return exactly(pins[field.name], allowed);
    return field.high.base ? undefined : judged(field);
  });
}
