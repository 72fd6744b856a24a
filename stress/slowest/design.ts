/** A way to make an input, at any size. The search changes this and not the input, so what it finds small holds at full size. */

import { largestValue } from "../../format/measure.js";
import { type Format, plainValueFields, sizeFields } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { TableCase } from "../../generators/case.js";
import { type Capacity, generateWithin } from "../../generators/cases/capacity.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import { largestSizes } from "../../generators/cases/sizes.js";
import { spendingCaps } from "../../generators/cases/uneven-caps.js";
import { type Combination, withCombination } from "../../generators/combinations/combinations.js";
import { partsOf } from "../../generators/combinations/parts.js";
import { pickAny } from "../../generators/edits/mutations/mutation.js";
import { NoInputFits } from "../../generators/generate.js";
import type { Recipe } from "../../generators/recipe.js";
import type { Shape } from "../../generators/shapes/shape.js";

export interface Design {
  readonly shape: string;
  readonly seed: number;

  /** Every size is so much below its largest, for a rule that only a helper knows, such as a parity. */
  readonly shortBy: bigint;
  /** What takes the place of the shape's own choices. */
  readonly combination: Combination;
}

/** What a shape leaves open is plain here, so that no unnamed choice can be what makes an input slow. */
const PLAIN: Partial<Shape> = { values: "uniform", texts: "random", graphs: "random" };

export const designOf = (shape: string): Design => ({
  shape,
  seed: 0,
  shortBy: 0n,
  combination: new Map(),
});

/** Gives nothing where the rules leave no such input. */
export function inputOf(
  { format, shapes }: CaseSpace,
  design: Design,
  seed: number,
  ceilings: Capacity = new Map(),
  onSmaller?: Recipe["onSmaller"],
): TableCase | undefined {
  const random = new Random(`${seed}/slowest/${design.seed}`);
  const own = shapes[design.shape];
  const open = design.shape === "mixed" || own.paint ? {} : PLAIN;
  const shape = { ...open, ...own };
  const combined = withCombination(
    { shape, size: largestSizes(format, shape, random), onSmaller },
    design.combination,
  );
  const recipe: Recipe = {
    ...combined,
    size: (field, range) => combined.size(field, range) - design.shortBy,
  };
  const table = unlessThrown(NoInputFits, () =>
    spendingCaps(format, recipe, random, (from) => generateWithin(format, ceilings, from, random)),
  );
  return table && new TableCase(format, table);
}

/** What the input's size lies in: its lengths, or where it has none, its values. */
export function measuresOf(format: Format, input: Table): Capacity {
  const fields = sizeFields(format).length > 0 ? sizeFields(format) : plainValueFields(format);
  return new Map(fields.map((field) => [field, largestValue(input, field) ?? 0n]));
}

export function scaled(measures: Capacity, share: number): Capacity {
  return new Map([...measures].map(([field, value]) => [field, BigInt(Math.ceil(share * Number(value)))]));
}

/** With one of its choices made anew. A pattern has choices of its own, which the old seed would make in the same way. */
export function mutated({ format, shapes }: CaseSpace, design: Design, random: Random): Design {
  const reseeded = { ...design, seed: random.below(2 ** 30) };
  const part = pickAny(random, partsOf(format));
  if (!part || random.oneIn(6)) return reseeded;
  // A shape that was quick by itself may be slow with the choices made since.
  if (design.combination.size > 0 && random.oneIn(5))
    return {
      ...design,
      shape: random.pick(Object.keys(shapes).filter((name) => shapes[name].defeats !== "library")),
    };
  return { ...reseeded, combination: new Map(design.combination).set(part, random.pick(part.shapes)) };
}
