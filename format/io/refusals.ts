/** Why the reader refuses a value, in words. */

import { quoted } from "../../foundation/errors.js";
import { variablesOf } from "../expressions/expression.js";
import type { IntegerField } from "../items.js";
import type { Range } from "../values/ranges.js";
import { formatValue } from "../values/spelling.js";

export function whyNoInteger(
  name: string,
  word: string,
  kind: "fraction" | "huge" | "malformed",
  range: Range,
): string {
  if (kind === "fraction") return `${name} is ${quoted(word)}, which is not a whole number`;
  if (kind === "huge")
    return `${name} is ${quoted(word)}, past the limit of ${word[0] === "-" ? range.min : range.max}`;
  if (/\p{Nd}/u.test(word)) return `${quoted(word)} is not a plain integer, as ${name} must be`;
  return `${name} expected, ${quoted(word)} found`;
}

export function whyOutside(field: IntegerField, value: bigint, range: Range): string {
  const [min, max] = [formatValue(field, range.min), formatValue(field, range.max)];
  if (variablesOf(field.low, field.high).length > 0) return `outside ${min}..${max}`;
  return value > range.max ? `past the limit of ${max}` : `but its range starts at ${min}`;
}
