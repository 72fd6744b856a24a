import { variablesOf } from "../../format/expressions/expression.js";
import type { IntegerField } from "../../format/items.js";
import { largestValue } from "../../format/measure.js";
import { type Format, hasRoundRules, plainValueFields, sizeFields } from "../../format/model.js";
import { narrowFields } from "../../format/narrow.js";
import type { Table } from "../../format/table.js";
import { ANY, clamp, magnitude, maxOf, minOf } from "../../format/values/ranges.js";
import { memoized } from "../../foundation/memoized.js";
import { Random } from "../../foundation/random.js";
import { readBack } from "../edits/repairs.js";
import { generate, tryToGenerate } from "../generate.js";
import { gridIn } from "../shapes/grids/grid.js";
import { type Shape, sizeFor } from "../shapes/shape.js";

/** The largest magnitude that some names may have, such as those that cost a brute force its time. */
export type Ceilings = ReadonlyMap<IntegerField, bigint>;

export const NO_CEILINGS: Ceilings = new Map();

type Maker<Made> = (format: Format, ceilings: Ceilings) => Made;

/** Keeps what is made of a format and ceilings, since looking ahead in a new format takes time. */
function kept<Made>(make: Maker<Made>): Maker<Made> {
  const ofFormat = memoized((format: Format) => memoized((ceilings: Ceilings) => make(format, ceilings)));
  return (format, ceilings) => ofFormat(format)(ceilings);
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

const withValuesWithin = kept((format, ceilings) => withValuesUpTo(format, (field) => ceilings.get(field)));
const scalingsOf = kept(() => new Map<bigint, Ceilings>());

const PILOT: Shape = { summary: "a pilot", size: () => 4n };

/** The same, with every value at most this large, where the rules allow that. */
export function scaledDown(format: Format, ceilings: Ceilings = NO_CEILINGS, scale: bigint): Ceilings {
  const byScale = scalingsOf(format, ceilings);
  if (!byScale.has(scale)) {
    const limits = new Map(ceilings);
    for (const field of format.integers.filter(({ role }) => role === "value")) {
      // A real keeps its decimals.
      const limit = scale * 10n ** BigInt(field.spelling?.decimals ?? 0);
      limits.set(field, minOf(limit, ceilings.get(field) ?? ANY.max));
    }
    // Rules that need larger values are slow to give up on, so that is found out once.
    const fits =
      !hasRoundRules(format) || tryToGenerate(withValuesWithin(format, limits), PILOT, new Random("pilot"));
    byScale.set(scale, fits ? limits : ceilings);
  }
  return byScale.get(scale) ?? ceilings;
}

/** The user's function is given the size that was planned for the longest length. Its input stands unless it passes a range or a ceiling. */
function madeByUser(format: Format, ceilings: Ceilings, shape: Shape, random: Random): Table | undefined {
  const within = withinCeilings(format, ceilings);
  const planned = (field: IntegerField): bigint =>
    clamp(sizeFor(shape, field, within.ranges[field.id]), within.ranges[field.id]);
  const made = shape.make?.(Number(mainSizes(format).map(planned).reduce(minOf, ANY.max)), random);
  return made && readBack(within, made);
}

/** Those that one `size` stands for: the sides of a grid, or else the length with the widest range. */
export function mainSizes(format: Format): IntegerField[] {
  const grid = gridIn(format);
  const sides = grid ? variablesOf(grid.rows, grid.columns) : [];
  const width = ({ id }: IntegerField): bigint => format.ranges[id].max;
  const widestFirst = measuredFields(format).toSorted((a, b) => Number(width(b) - width(a)));
  return sides.length > 0 ? sides : widestFirst.slice(0, 1);
}

export function generateWithin(format: Format, ceilings: Ceilings, shape: Shape, random: Random): Table {
  const made = shape.make && madeByUser(format, ceilings, shape, random);
  if (made) return made;
  if (ceilings.size === 0) return generate(format, shape, random);
  const size: Shape["size"] = (field, range) =>
    minOf(sizeFor(shape, field, range), ceilings.get(field) ?? ANY.max);
  const lower = { ...shape, size };
  // The rules may need larger values, which is quick to find out in a few attempts.
  return tryToGenerate(withValuesWithin(format, ceilings), lower, random) ?? generate(format, lower, random);
}

/** What an input's size lies in: its lengths, or where it has none, its values. */
export const measuredFields = (format: Format): IntegerField[] =>
  sizeFields(format).length > 0 ? sizeFields(format) : plainValueFields(format);

/** A share of the input's own. */
export function measuresOf(format: Format, input: Table, share = 1): Ceilings {
  const shareOf = (field: IntegerField): bigint =>
    BigInt(Math.ceil(share * Number(largestValue(input, field) ?? 0n)));
  return new Map(measuredFields(format).map((field) => [field, shareOf(field)]));
}

/** The format, with its sizes narrowed as well as its values. */
export const withinCeilings = kept((format, ceilings) =>
  narrowFields(withValuesWithin(format, ceilings), (field) => {
    const limit = field.role === "size" ? ceilings.get(field) : undefined;
    return limit === undefined ? undefined : { ...ANY, max: maxOf(limit, format.ranges[field.id].min) };
  }),
);
