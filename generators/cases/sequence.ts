/** The sequence of cases in a hunt. A case depends on the seed and its index alone, and its size on the index. */

import type { Format } from "../../problems/format/model.js";
import type { Table } from "../../problems/format/table.js";
import { Random } from "../../problems/random.js";
import { generate, type Recipe } from "../generate.js";
import type { Shape, Shapes } from "../shapes/shape.js";
import { type Capacity, generateWithin } from "./capacity.js";
import { largestSizes, mediumSizes, smallSizes } from "./sizes.js";

export interface CaseSpace {
  readonly format: Format;
  readonly shapes: Shapes;
  /** Puts more queries in each input, for a program that is slow to start. */
  readonly crowded?: boolean;
}

export type Tier = "tiny" | "small" | "medium" | "largest";

export interface Plan {
  readonly index: number;
  readonly tier: Tier;
  readonly shape: string;
}

export const TINY_CASES = 32;
const MEDIUM_EVERY = 41;
const MEDIUM_ROOM = 4096n;
const CROWD = 12;

/** The tiny cases, then each shape at a medium size and at the largest. */
export function openingLength({ shapes }: CaseSpace): number {
  return TINY_CASES + 2 * Object.keys(shapes).length;
}

export function planCase(space: CaseSpace, index: number): Plan {
  const names = Object.keys(space.shapes);
  const plan = (tier: Tier, turn: number): Plan => ({ index, tier, shape: names[turn % names.length] });
  if (index < TINY_CASES) return plan("tiny", index);
  if (index < openingLength(space))
    return plan(index < TINY_CASES + names.length ? "medium" : "largest", index);
  const largestEvery = largestPeriod(space.format);
  if (index % largestEvery === 0) return plan("largest", index / largestEvery);
  if (index % MEDIUM_EVERY === 0) return plan("medium", index / MEDIUM_EVERY);
  // The first shape is the most varied, so it gets a third of the small cases besides its turn.
  return plan("small", index % 3 === 0 ? 0 : Math.floor(index / 3));
}

/** Primes, so that every shard gets its share. The larger the largest case, the rarer. */
function largestPeriod({ integers, ranges }: Format): number {
  return integers.some(({ id, sizes }) => sizes && ranges[id].max > 200n) ? 20_011 : 211;
}

export function generateCase(
  space: CaseSpace,
  seed: number,
  plan: Plan,
  { capacity, onSmaller }: { capacity?: Capacity; onSmaller?: Recipe["onSmaller"] } = {},
): Table {
  const { format } = space;
  const random = new Random(`${seed}/${plan.index}`);
  const shape = reoriented(space.shapes[plan.shape]);
  const recipe = { ...recipeFor(space, plan, shape, new Random(`size/${plan.index}`)), onSmaller };
  return capacity?.size ? generateWithin(format, capacity, recipe, random) : generate(format, recipe, random);
}

function recipeFor(
  { format, crowded }: CaseSpace,
  { index, tier }: Plan,
  shape: Shape,
  random: Random,
): Recipe {
  const crowd = crowded ? CROWD : 1;
  switch (tier) {
    case "tiny":
      return { shape, size: smallSizes(random, 1 + Math.floor(index / 6), crowd) };
    case "small":
      return { shape, size: smallSizes(random, random.pick([3, 5, 7, 11]), crowd) };
    case "medium":
      return { shape, size: mediumSizes(random), room: MEDIUM_ROOM };
    case "largest":
      return {
        shape,
        size: largestSizes(format, shape, random),
        // A lone value, such as the number of days, would seldom be as large as the sizes call for.
        pattern: (field) => (!field.owner.parent && index % 2 === 0 ? "highest" : undefined),
      };
  }
}

/** The same shape, turned or mirrored at random, so that no direction is favoured. */
export function reoriented(shape: Shape): Shape {
  const { paint } = shape;
  if (!paint) return shape;
  const paintReoriented = (random: Random, rows: number, columns: number): Uint8Array => {
    const cells = random.oneIn(2)
      ? paint(random, rows, columns)
      : transposed(paint(random, columns, rows), rows);
    return random.oneIn(2) ? cells : cells.reverse();
  };
  return { ...shape, paint: paintReoriented };
}

function transposed(cells: Uint8Array, width: number): Uint8Array {
  const height = cells.length / width;
  const turned = new Uint8Array(cells.length);
  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0; column < width; column++) turned[column * height + row] = cells[cell++];
  }
  return turned;
}
