/** Ways to choose the sizes of an input. */

import { variablesOf } from "../../problems/format/expressions/expression.js";
import type { Format, IntegerField } from "../../problems/format/model.js";
import { minOf } from "../../problems/format/ranges.js";
import type { Random } from "../../problems/random.js";
import type { Recipe } from "../generate.js";
import type { Shape } from "../shapes/shape.js";

export type SizeChooser = Recipe["size"];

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
  const budgets = format.rules.flatMap(({ budget }) => budget ?? []);
  const rivals = budgets.map(({ counts, factors }) => variablesOf(...counts, ...factors));
  const sharesCapWithLater = (field: IntegerField): boolean =>
    rivals.some((sizes) => sizes.includes(field) && sizes.some(({ id }) => id > field.id));
  return (field, { min, max }) => {
    if (!sharesCapWithLater(field)) return max;
    const countsTests = !budgets.some(({ factors }) => variablesOf(...factors).includes(field));
    if (countsTests) return shape.manyTests ? max : minOf(max, min || 1n);
    return random.pick([min, max, BigInt(Math.round(Math.sqrt(Number(max))))]);
  };
}

export function atMost(limit: bigint | undefined, choose: SizeChooser): SizeChooser {
  return limit ? (field, range) => minOf(limit, choose(field, range)) : choose;
}
