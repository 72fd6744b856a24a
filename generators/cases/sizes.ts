/** Ways to choose the sizes of an input. */

import { intervalOf, variablesOf } from "../../format/expressions/expression.js";
import type { IntegerField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { ANY, clamp, maxOf, minOf, type Range } from "../../format/values/ranges.js";
import { extentsOfField, product } from "../../format/volume.js";
import { memoized } from "../../foundation/memoized.js";
import type { Random } from "../../foundation/random.js";
import type { Shape } from "../shapes/shape.js";

export type SizeChooser = (field: IntegerField, range: Range) => bigint;

/** At most `extra` above the least allowed. `crowd` multiplies that for queries and tests. */
export function smallSizes(random: Random, extra: number, crowd = 1): SizeChooser {
  return (field, { min }) => min + BigInt(random.below((extra + 1) * (field.sizes === "repeat" ? crowd : 1)));
}

/** Log-uniform, with half of them beside a multiple of 32, where a word of bits ends. */
export function mediumSizes(random: Random): SizeChooser {
  return (_, { max }) => {
    const size = Math.floor((Number(max) + 1) ** random.fraction());
    const besideWord = 32 * Math.ceil(size / 32) + random.between(-1, 1);
    return BigInt(size > 4 && besideWord <= max && random.oneIn(2) ? besideWord : size);
  };
}

/** As large as allowed. Sizes that share a cap cannot all be, so they take turns. */
export function largestSizes(format: Format, shape: Shape, random: Random): SizeChooser {
  const caps = format.rules.flatMap(({ cap }) => cap ?? []);
  const rivals = caps.map(({ counts, factors }) => variablesOf(...counts, ...factors));
  const sharesCapWithLater = (field: IntegerField): boolean =>
    rivals.some((sizes) => sizes.includes(field) && sizes.some(({ id }) => id > field.id));
  /** One round takes the whole cap, unless its own ranges are too narrow, or depend on how many rounds there are. */
  const fewestRounds = (count: IntegerField): bigint =>
    caps
      .filter(({ counts }) => variablesOf(...counts).includes(count))
      .map(({ factors, limit }) => {
        const cap = intervalOf(limit, format.ranges).max;
        const grows = variablesOf(...factors).some(({ high }) =>
          high.variables.some((other) => other === count || other.role === "counter"),
        );
        return grows
          ? BigInt(Math.ceil(Math.sqrt(Number(cap))))
          : cap / maxOf(1n, product(factors, format.ranges, "max"));
      })
      .reduce(minOf, ANY.max) || 1n;
  return (field, { min, max }) => {
    const own = shape.size?.(field, { min, max });
    if (own !== undefined) return own;
    if (!sharesCapWithLater(field)) return max;
    const countsTests = !caps.some(({ factors }) => variablesOf(...factors).includes(field));
    if (countsTests) return clamp(shape.tests ?? fewestRounds(field), { min, max });
    return random.pick([min, max, BigInt(Math.round(Math.sqrt(Number(max))))]);
  };
}

/** The largest size of a small case. */
export const SMALL_SIZE = 12n;

/** Whether a length such as 3^n makes a large input even of small sizes. */
export const growsSteeply = memoized(({ integers, texts, ranges }: Format): boolean => {
  const small = ranges.map(({ min, max }) => ({ min, max: minOf(max, min + SMALL_SIZE) }));
  const volumes = [...integers, ...texts].map((field) => product(extentsOfField(field), small, "max"));
  return volumes.some((volume) => volume > SMALL_SIZE ** 4n / 2n);
});
