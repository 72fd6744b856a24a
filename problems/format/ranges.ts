import { choose, UserError } from "../errors.js";
import type { Format, IntegerField, Range } from "./model.js";

export const minOf = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const maxOf = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
export const ascending = (a: bigint, b: bigint): number => (a < b ? -1 : a > b ? 1 : 0);

/** Wider than any product of a format's integers. */
export const ANY: Range = { min: -(2n ** 1024n), max: 2n ** 1024n };
export const exactly = (value: bigint): Range => ({ min: value, max: value });
export const isEmpty = ({ min, max }: Range): boolean => min > max;

export function clamp(value: bigint, { min, max }: Range): bigint {
  return minOf(maxOf(value, min), max);
}

export function contains({ min, max }: Range, value: bigint): boolean {
  return min <= value && value <= max;
}

export function intersect(a: Range, b: Range): Range {
  return { min: maxOf(a.min, b.min), max: minOf(a.max, b.max) };
}

/** The same format, accepting only the part of each field's range that `limit` gives for it. */
export function narrowFields(format: Format, limit: (field: IntegerField) => Range | undefined): Format {
  const ranges = [...format.ranges];
  for (const field of format.integers) {
    const followed = { min: field.low.interval(ranges).min, max: field.high.interval(ranges).max };
    ranges[field.id] = intersect(intersect(ranges[field.id], followed), limit(field) ?? followed);
  }
  return { ...format, ranges };
}

/** Narrows fields by name, and refuses a name or a range that the format does not have. */
export function narrow(format: Format, limits: Record<string, Range>): Format {
  const fields = Object.fromEntries(format.integers.map((field) => [field.name, field]));
  for (const [name, asked] of Object.entries(limits)) {
    const allowed = format.ranges[choose("name", name, fields).id];
    if (isEmpty(intersect(allowed, asked))) {
      throw new UserError(`${name}=${asked.min}..${asked.max} is outside ${allowed.min}..${allowed.max}`);
    }
  }
  return narrowFields(format, ({ name }) => (Object.hasOwn(limits, name) ? limits[name] : undefined));
}
