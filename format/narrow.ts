import { choose, quoted, UserError } from "../foundation/errors.js";
import { spanOf } from "./expressions/expression.js";
import type { IntegerField } from "./items.js";
import type { Format } from "./model.js";
import { readInteger } from "./values/integer.js";
import { ANY, intersect, isEmpty, type Range } from "./values/ranges.js";
import { formatValue, readValue } from "./values/spelling.js";

/** The ends of a range as a user gives them: integers, reals, or words of a choice. */
export interface NamedRange {
  readonly min: bigint | number | string;
  readonly max: bigint | number | string;
}

/** Narrows fields by name, and refuses a name or a range that the format does not have. */
export function narrow(format: Format, limits: Record<string, NamedRange>): Format {
  const named = format.integers.filter(({ name, role }) => name && role !== "counter");
  const asked = new Map<IntegerField, Range>();
  for (const [name, limit] of Object.entries(limits)) {
    const first = choose("name", name, Object.fromEntries(named.map((field) => [field.name, field])));
    const fields = named.filter((field) => field.name === name);
    for (const field of fields)
      asked.set(field, intersect(format.ranges[field.id], storedRange(field, limit)));
    if (fields.some((field) => !isEmpty(asked.get(field) ?? ANY))) continue;
    const { min, max } = format.ranges[first.id];
    throw new UserError(
      `${name}=${limit.min}..${limit.max} is outside ${formatValue(first, min)}..${formatValue(first, max)}`,
    );
  }
  return narrowFields(format, (field) => asked.get(field));
}

function storedRange(field: IntegerField, limit: NamedRange): Range {
  const { spelling, name } = field;
  const numbers = spelling?.isWord ? undefined : spelling?.meanings;
  const [min, max] = [limit.min, limit.max].map((end) => {
    const value = numbers ? readInteger(String(end)) : readValue(field, String(end));
    if (typeof value === "bigint") return value;
    throw new UserError(
      `${quoted(String(end))} is no value of ${name}; expected ${spelling?.expected ?? "a whole number"}`,
    );
  });
  if (!numbers) return { min, max };
  return {
    min: BigInt(numbers.filter((number) => number < min).length),
    max: BigInt(numbers.findLastIndex((number) => number <= max)),
  };
}

/** The same format, accepting only the part of each field's range that `limit` gives for it. */
export function narrowFields(format: Format, limit: (field: IntegerField) => Range | undefined): Format {
  const ranges = [...format.ranges];
  for (const field of format.integers) {
    const allowed = intersect(ranges[field.id], limit(field) ?? ANY);
    const range = intersect(allowed, spanOf(field, ranges));
    // Its bounds may leave it no value, which does no harm where no round has it.
    ranges[field.id] = isEmpty(range) && !isEmpty(allowed) ? allowed : range;
  }
  return { ...format, ranges };
}

/** No size is more than `spare` above its least. */
export function withSmallSizes(format: Format, spare: bigint): Format {
  return narrowFields(format, ({ id, role }) =>
    role === "size" ? { ...format.ranges[id], max: format.ranges[id].min + spare } : undefined,
  );
}
