import type { Format, IntegerField } from "../../problems/format/model.js";
import { clamp, magnitude, minOf, narrowFields } from "../../problems/format/ranges.js";
import type { Table } from "../../problems/format/table.js";
import type { Random } from "../../problems/random.js";
import { feasibilityOf } from "../feasibility.js";
import { generate, type Recipe } from "../generate.js";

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

export function generateWithin(format: Format, capacity: Capacity, recipe: Recipe, random: Random): Table {
  const within = narrowed.get(capacity) ?? withValuesUpTo(format, (field) => capacity.get(field));
  narrowed.set(capacity, within);
  const size: Recipe["size"] = (field, range) => {
    const wanted = recipe.size(field, range);
    return minOf(wanted, capacity.get(field) ?? wanted);
  };
  return generate(feasibilityOf(within).isSatisfiable ? within : format, { ...recipe, size }, random);
}
