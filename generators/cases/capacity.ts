import type { IntegerField } from "../../format/items.js";
import { memoized } from "../../format/memoized.js";
import type { Format } from "../../format/model.js";
import { narrowFields } from "../../format/narrow.js";
import type { Table } from "../../format/table.js";
import { ANY, clamp, magnitude, maxOf, minOf } from "../../format/values/ranges.js";
import { Random } from "../../foundation/random.js";
import { generate, tryToGenerate } from "../generate.js";
import type { Recipe } from "../recipe.js";

/** The part of a format that a slow reference can answer: the largest magnitude of each name that costs it time. */
export type Capacity = ReadonlyMap<IntegerField, bigint>;

export const NO_LIMITS: Capacity = new Map();

/** Keeps what is made of a format and a capacity, since looking ahead in a new format takes time. */
function kept<Made>(
  make: (format: Format, capacity: Capacity) => Made,
): (format: Format, capacity: Capacity) => Made {
  const ofFormat = memoized((format: Format) => memoized((capacity: Capacity) => make(format, capacity)));
  return (format, capacity) => ofFormat(format)(capacity);
}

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

const withValuesWithin = kept((format, capacity) => withValuesUpTo(format, (field) => capacity.get(field)));
const scalingsOf = kept(() => new Map<bigint, Capacity>());

const PILOT: Recipe = { shape: { summary: "" }, size: () => 4n };

/** The same, with every value at most this large, where the rules allow that. */
export function scaledDown(format: Format, capacity: Capacity = NO_LIMITS, scale: bigint): Capacity {
  const byScale = scalingsOf(format, capacity);
  if (!byScale.has(scale)) {
    const limits = new Map(capacity);
    for (const field of format.integers.filter(({ role }) => role === "value")) {
      // A real keeps its decimals.
      const limit = scale * 10n ** BigInt(field.spelling?.decimals ?? 0);
      limits.set(field, minOf(limit, capacity.get(field) ?? ANY.max));
    }
    // Rules that need larger values are slow to give up on, so that is found out once.
    const fits =
      !format.rules.some(({ repairRound }) => repairRound) ||
      tryToGenerate(withValuesWithin(format, limits), PILOT, new Random("pilot"));
    byScale.set(scale, fits ? limits : capacity);
  }
  return byScale.get(scale) ?? capacity;
}

export function generateWithin(format: Format, capacity: Capacity, recipe: Recipe, random: Random): Table {
  const within = withValuesWithin(format, capacity);
  const size: Recipe["size"] = (field, range) => {
    const wanted = recipe.size(field, range);
    return minOf(wanted, capacity.get(field) ?? wanted);
  };
  // The rules may need larger values, which is quick to find out in a few attempts.
  return tryToGenerate(within, { ...recipe, size }, random) ?? generate(format, { ...recipe, size }, random);
}

/** The format, with its sizes narrowed as well as its values. */
export const withinCapacity = kept((format, capacity) =>
  narrowFields(withValuesWithin(format, capacity), (field) => {
    const limit = field.role === "size" ? capacity.get(field) : undefined;
    return limit === undefined ? undefined : { ...ANY, max: maxOf(limit, format.ranges[field.id].min) };
  }),
);
