/** How many values a name holds: the product of its extents, which are the lengths and counts around it. */

import { pastByteLimit } from "../foundation/files.js";
import { MAX_INPUT_BYTES } from "../foundation/limits.js";
import { intervalOf, variablesOf } from "./expressions/expression.js";
import { fieldOf } from "./expressions/forms.js";
import { ancestry, type Expression, type Field, type IntegerField, type Repeat } from "./items.js";
import type { Format } from "./model.js";
import type { Cap } from "./rule.js";
import { clamp, exactly, maxOf, minOf, type Range } from "./values/ranges.js";
import { formatValue } from "./values/spelling.js";

export function extentsOf(owner: Repeat, ...sides: (Expression | undefined)[]): Expression[] {
  return [...ancestry(owner).map(({ count }) => count), ...sides.filter((side) => side !== undefined)];
}

export function extentsOfField(field: Field): Expression[] {
  return field.kind === "text" ? extentsOf(field.owner, field.rows, field.columns) : extentsOf(field.owner);
}

export function product(extents: readonly Expression[], domains: readonly Range[], end: keyof Range): bigint {
  return extents.reduce((total, extent) => total * maxOf(1n, intervalOf(extent, domains)[end]), 1n);
}

/** The most that a product can be under a cap: its limit, times the values that each unit of it can buy. */
function largestUnder(
  { counts, factors, limit, periods }: Cap,
  extents: Expression[],
  ranges: readonly Range[],
): bigint {
  const spent = [...periods, ...counts, ...factors];
  const own = variablesOf(...extents);
  const largest = ranges.map((range, id) =>
    exactly(own.some((field) => field.id === id) ? range.max : clamp(1n, range)),
  );
  const total = product([...periods, limit], ranges, "max");
  return total * maxOf(1n, product(extents, largest, "max") / product(spent, largest, "max"));
}

/** With `m:1..n`, a cap on n holds m down too. */
function nameAbove(extent: Expression): Expression {
  const high = fieldOf(extent)?.high;
  return high && fieldOf(high) ? nameAbove(high) : extent;
}

export function largestVolume(
  extents: Expression[],
  { rules, ranges }: Pick<Format, "rules" | "ranges">,
): bigint {
  const forms = [extents, extents.map(nameAbove)];
  return rules
    .flatMap(({ cap }) => (cap ? forms.map((form) => largestUnder(cap, form, ranges)) : []))
    .reduce(minOf, product(extents, ranges, "max"));
}

/** Refuses a format whose largest input would be past the limit, before any of it is made. */
export function requireWithinByteLimit(format: Format): void {
  const { integers, texts, ranges } = format;
  const width = (field: IntegerField): bigint =>
    BigInt(1 + Math.max(...Object.values(ranges[field.id]).map((end) => formatValue(field, end).length)));
  const bytes = [
    ...integers.map((field) =>
      field.unstated ? 0n : largestVolume(extentsOf(field.owner), format) * width(field),
    ),
    ...texts
      .flatMap(({ owner, rows, columns }) => [extentsOf(owner, rows, columns), extentsOf(owner, rows)])
      .map((extents) => largestVolume(extents, format)),
  ].reduce((total, part) => total + part, 0n);
  if (bytes > MAX_INPUT_BYTES)
    throw pastByteLimit(`this format's largest input, of up to ${bytes >> 20n} MB,`, MAX_INPUT_BYTES);
}
