import { choose, UserError } from "../errors.js";
import type { Bound, Format, IntegerField, Range } from "./model.js";

export const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const most = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
export const ascending = (a: bigint, b: bigint): number => (a < b ? -1 : a > b ? 1 : 0);

export function clamp(value: bigint, { min, max }: Range): bigint {
  return least(most(value, min), max);
}

export function contains({ min, max }: Range, value: bigint): boolean {
  return min <= value && value <= max;
}

export function intersect(a: Range, b: Range): Range {
  return { min: most(a.min, b.min), max: least(a.max, b.max) };
}

/** All that a bound can be, whatever the input. */
export function hull(ranges: readonly Range[], { base, offset }: Bound): Range {
  return base
    ? { min: ranges[base.id].min + offset, max: ranges[base.id].max + offset }
    : { min: offset, max: offset };
}

/** The same format, accepting only the part of each field's range that `limit` gives for it. */
export function narrowFields(format: Format, limit: (field: IntegerField) => Range | undefined): Format {
  const ranges = [...format.ranges];
  for (const field of format.integers) {
    const followed = { min: hull(ranges, field.low).min, max: hull(ranges, field.high).max };
    ranges[field.id] = intersect(intersect(ranges[field.id], followed), limit(field) ?? followed);
  }
  return { ...format, ranges };
}

/** Narrows fields by name, and refuses a name or a range that the format does not have. */
export function narrow(format: Format, limits: Record<string, Range>): Format {
  const fields = Object.fromEntries(format.integers.map((field) => [field.name, field]));
  for (const [name, asked] of Object.entries(limits)) {
    const allowed = format.ranges[choose("name", name, fields).id];
    const { min, max } = intersect(allowed, asked);
    if (min > max) {
      throw new UserError(`${name}=${asked.min}..${asked.max} is outside ${allowed.min}..${allowed.max}`);
    }
  }
  return narrowFields(format, ({ name }) => (Object.hasOwn(limits, name) ? limits[name] : undefined));
}

/** The latest value of each referenced integer, during a walk over one input. */
export class Scope {
  private readonly values: bigint[] = [];

  constructor(private readonly format: Format) {}

  set(field: IntegerField, value: bigint | number): void {
    if (field.referenced) this.values[field.id] = BigInt(value);
  }

  value({ base, offset }: Bound): bigint {
    return base ? this.values[base.id] + offset : offset;
  }

  count(bound: Bound): number {
    return Number(this.value(bound));
  }

  range({ id, low, high }: IntegerField): Range {
    const { min, max } = this.format.ranges[id];
    return { min: most(min, this.value(low)), max: least(max, this.value(high)) };
  }
}
