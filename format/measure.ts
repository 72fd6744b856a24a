import { intervalOf } from "./expressions/expression.js";
import type { Expression, IntegerField } from "./items.js";
import { type Format, sizeFields } from "./model.js";
import { columnsOf, type Table } from "./table.js";
import { exactly, maxOf } from "./values/ranges.js";
import { formatValue } from "./values/spelling.js";

export function largestValue(input: Table, field: IntegerField): bigint | undefined {
  let largest: number | bigint | undefined;
  for (const column of columnsOf(input, field)) {
    for (const value of column) if (largest === undefined || value > largest) largest = value;
  }
  return largest === undefined ? undefined : BigInt(largest);
}

/** The cells of all the strings and grids in an input. */
export function countCells({ texts, tables }: Table): number {
  const own = texts.flat().reduce((total, cells) => total + cells.length, 0);
  return tables.flat().reduce((total, table) => total + countCells(table), own);
}

export function sizeName({ name, unstated }: IntegerField): string {
  return unstated?.of === "string" ? `|${name}|` : unstated?.of === "rounds" ? "rounds" : name;
}

/** Such as "7×9 with 12 queries", or "t = 3, n ≤ 40". */
export function describeSize(format: Format, input: Table): string {
  const largest = format.integers.map((field) =>
    exactly((field.role === "size" && largestValue(input, field)) || 0n),
  );
  const size = (length: Expression): bigint => maxOf(0n, intervalOf(length, largest).max);
  const grid = format.texts.find(({ owner }) => !owner.parent);
  if (grid?.rows) {
    const repeat = format.root.body.find((item) => item.kind === "repeat");
    const count = repeat ? size(repeat.count) : 0n;
    const rows = repeat ? ` with ${count.toLocaleString("en")} ${repeat.noun[count === 1n ? 0 : 1]}` : "";
    return `${size(grid.rows)}×${size(grid.columns)}${rows}`;
  }
  const sizes = sizeFields(format);
  if (sizes.length === 0 && format.integers.length === 1 && !format.integers[0].owner.parent) {
    return `${format.integers[0].name} = ${formatValue(format.integers[0], input.integers[0][0])}`;
  }
  // The alternatives of a `one of` may share a name.
  const isLarger = (one: IntegerField, other: IntegerField): boolean =>
    sizeName(one) === sizeName(other) &&
    (largest[one.id].max - largest[other.id].max || other.id - one.id) > 0;
  return sizes
    .filter((base) => !sizes.some((other) => isLarger(other, base)))
    .map(
      (base) =>
        `${sizeName(base)} ${base.owner.parent ? "≤" : "="} ${formatValue(base, largest[base.id].max)}`,
    )
    .join(", ");
}
