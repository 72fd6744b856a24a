import type { IntegerField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { narrowFields } from "../../format/narrow.js";
import type { Table } from "../../format/table.js";
import { ANY, clamp, magnitude, maxOf, minOf, type Range } from "../../format/values/ranges.js";
import type { Random } from "../../foundation/random.js";
import { generate, type Recipe, tryToGenerate } from "../generate.js";

/** The part of a format that a slow reference can answer: the largest magnitude of each name that costs it time. */
export type Capacity = ReadonlyMap<IntegerField, bigint>;

const narrowed = new WeakMap<Capacity, Format>();

/** A value that cannot be so small stays as near to it as it can. */
export function withValuesUpTo(format: Format, limitOf: (field: IntegerField) => bigint | undefined): Format {
  return narrowFields(format, (field) => {
    const [limit, range] = [limitOf(field), format.ranges[field.id]];
    if (limit === undefined || field.role !== "value") return undefined;
    const simplest = clamp(0n, range);
    const centre = magnitude(simplest) > limit ? simplest : 0n;
    return { min: centre - limit, max: centre + limit };
  });
}

const NO_LIMITS: Capacity = new Map();
const scalings = new WeakMap<Format, WeakMap<Capacity, Map<bigint, Capacity>>>();

/** The same, with every value at most this large. It is kept, since looking ahead in a new format takes time. */
export function scaledDown(format: Format, capacity: Capacity = NO_LIMITS, scale: bigint): Capacity {
  const byCapacity = scalings.get(format) ?? new WeakMap();
  const byScale = byCapacity.get(capacity) ?? new Map();
  scalings.set(format, byCapacity.set(capacity, byScale));
  if (!byScale.has(scale)) {
    const values = format.integers.filter(({ role }) => role === "value");
    // A real keeps its decimals.
    const limits = values.map(
      (field) =>
        [
          field,
          minOf(scale * 10n ** BigInt(field.spelling?.decimals ?? 0), capacity.get(field) ?? ANY.max),
        ] as const,
    );
    byScale.set(scale, new Map([...capacity, ...limits]));
  }
  return byScale.get(scale);
}

export function generateWithin(format: Format, capacity: Capacity, recipe: Recipe, random: Random): Table {
  const within = narrowed.get(capacity) ?? withValuesUpTo(format, (field) => capacity.get(field));
  narrowed.set(capacity, within);
  const size: Recipe["size"] = (field, range) => {
    const wanted = recipe.size(field, range);
    return minOf(wanted, capacity.get(field) ?? wanted);
  };
  // The rules may need larger values, which is quick to find out in a few attempts.
  return tryToGenerate(within, { ...recipe, size }, random) ?? generate(format, { ...recipe, size }, random);
}

const whole = new WeakMap<Capacity, Format>();

/** The format, with its sizes narrowed as well as its values. */
export function withinCapacity(format: Format, capacity: Capacity): Format {
  if (capacity.size === 0) return format;
  const atMost = (field: IntegerField): Range | undefined => {
    const limit = field.role === "size" ? capacity.get(field) : undefined;
    return limit === undefined ? undefined : { ...ANY, max: maxOf(limit, format.ranges[field.id].min) };
  };
  const within =
    whole.get(capacity) ??
    narrowFields(
      withValuesUpTo(format, (field) => capacity.get(field)),
      atMost,
    );
  whole.set(capacity, within);
  return within;
}
