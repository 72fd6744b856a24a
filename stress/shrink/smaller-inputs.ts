/** The very last resort. When few inputs are smaller than the best, all of them are tried, with the best one's own values. */

import { type Table, tablesOf, valuesOf } from "../../format/table.js";
import { clamp, contains, maxOf, minOf } from "../../format/values/ranges.js";
import { Enumerator } from "../../generators/cases/enumerate.js";
import { countValues } from "../../generators/edits/repairs.js";
import type { Candidates, Shrinking } from "./pass.js";

const MAX_VALUES = 16;
const STEPS_PER_INPUT = 20;

/** `shrinking.effort` is how many inputs are few. */
export function* smallerInputs({ format, best, effort }: Shrinking): Candidates {
  const maxValues = countValues(best) - 1;
  if (maxValues >= MAX_VALUES) return;
  const enumerator = new Enumerator(format, {
    maxValues,
    isAnyOrder: true,
    options(field, range) {
      if (field.role === "size")
        return {
          count: maxOf(0n, minOf(range.max, BigInt(maxValues)) - range.min + 1n),
          at: (rank) => range.min + rank,
        };
      if (field.role !== "value") return undefined;
      const near = valuesOf(best, field).flatMap((value) => [value, value + 1n, value - 1n]);
      const values = [...new Set([clamp(0n, range), ...near])].filter((value) => contains(range, value));
      return { count: BigInt(values.length), at: (rank) => values[Number(rank)] };
    },
    letters(field) {
      const texts = tablesOf(best, field.owner).flatMap((table) => table.texts[field.slot]);
      return [...new Set([0, ...texts.flatMap((cells) => [...cells])])];
    },
  });

  const inputs: Table[] = [];
  for (let step = 0; step < STEPS_PER_INPUT * effort && !enumerator.hasEnded; step++) {
    if (inputs.length > effort) return;
    const input = enumerator.next(1);
    if (input) inputs.push(input);
  }
  if (!enumerator.hasEnded) return;
  for (const input of inputs.sort((a, b) => countValues(a) - countValues(b))) if (yield input) return;
}
