/** The sequence of cases in a hunt. A case depends on the seed and its index alone, and its size on the index. */

import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import { generate, type Recipe } from "../generate.js";
import type { Shape, Shapes } from "../shapes/shape.js";
import { type Capacity, generateWithin, scaledDown } from "./capacity.js";
import { growsSteeply, largestSizes, mediumSizes, smallSizes } from "./sizes.js";
import { spendingCaps } from "./uneven-caps.js";

export interface CaseSpace {
  readonly format: Format;
  readonly shapes: Shapes;
  /** Puts more queries in each input, for a program that is slow to start. */
  readonly crowded?: boolean;
  /** From one larger case of the opening to the next, with small ones between them. 1, if absent. */
  readonly spacing?: number;
}

export type Tier = "tiny" | "small" | "medium" | "largest";

export interface Plan {
  readonly index: number;
  readonly tier: Tier;
  readonly shape: string;
}

export const TINY_CASES = 32;
const MEDIUM_EVERY = 41;
export const MEDIUM_ROOM = 4096n;
const CROWD = 12;

/** Many faults need values that are close enough to collide, and more of them than the smallest few. */
const SCALES = [2n, 3n, 5n, 8n, 12n, 20n, 50n, 100n, 1000n];

const usualNames = new WeakMap<Shapes, string[]>();

/** Without the worst cases, which mean nothing at a small size. */
export function usualShapes(shapes: Shapes): string[] {
  if (!usualNames.has(shapes))
    usualNames.set(
      shapes,
      Object.keys(shapes).filter((name) => !shapes[name].defeats),
    );
  return usualNames.get(shapes) ?? [];
}

/** Each usual shape comes at a medium size, and then every shape at the largest. */
export const largerCasesOfOpening = (shapes: Shapes): number =>
  usualShapes(shapes).length + Object.keys(shapes).length;

/** The tiny cases, and then the larger ones with small ones between them. */
export function openingLength({ shapes, spacing = 1 }: CaseSpace): number {
  return TINY_CASES + largerCasesOfOpening(shapes) * spacing;
}

/** The first index, from this one on, that is a larger case of the opening or is past it. */
export function nextInOpening(space: CaseSpace, index: number): number {
  const { spacing = 1 } = space;
  const next = TINY_CASES + Math.ceil(Math.max(1, index - TINY_CASES + 1) / spacing) * spacing - 1;
  return index < openingLength(space) ? next : index;
}

export function planCase(space: CaseSpace, index: number): Plan {
  const names = usualShapes(space.shapes);
  const plan = (tier: Tier, turn: number): Plan => ({ index, tier, shape: names[turn % names.length] });
  if (index < TINY_CASES) return plan("tiny", index);
  const isOpening = index < openingLength(space);
  if (isOpening && nextInOpening(space, index) === index) {
    const turn = Math.floor((index - TINY_CASES) / (space.spacing ?? 1));
    const worstCase = Object.keys(space.shapes).filter((name) => !names.includes(name))[
      turn - 2 * names.length
    ];
    if (worstCase) return { index, tier: "largest", shape: worstCase };
    return plan(turn < names.length ? "medium" : "largest", TINY_CASES + turn);
  }
  const largestEvery = largestPeriod(space.format);
  if (!isOpening && index % largestEvery === 0) return plan("largest", index / largestEvery);
  if (index % MEDIUM_EVERY === 0 && index > TINY_CASES + (space.spacing ?? 1))
    return plan("medium", index / MEDIUM_EVERY);
  // The most varied shape gets a third of the small cases besides its turn.
  return plan("small", index % 3 === 0 ? Math.max(0, names.indexOf("mixed")) : Math.floor(index / 3));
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
  const isScaled = plan.tier !== "largest" && !shape.paint && plan.index >= TINY_CASES / 2 && random.oneIn(2);
  const within = isScaled ? scaledDown(format, capacity, random.pick(SCALES)) : capacity;
  const scaled: Recipe = isScaled && random.oneIn(2) ? { ...recipe, pattern: () => "uniform" } : recipe;
  const make = (from: Recipe): Table =>
    within?.size ? generateWithin(format, within, from, random) : generate(format, from, random);
  return spendingCaps(format, scaled, random, make);
}

function recipeFor(
  { format, crowded }: CaseSpace,
  { index, tier }: Plan,
  shape: Shape,
  random: Random,
): Recipe {
  const crowd = crowded ? CROWD : 1;
  const room = growsSteeply(format) ? MEDIUM_ROOM : undefined;
  switch (tier) {
    case "tiny":
      return { shape, size: smallSizes(random, 1 + Math.floor(index / 6), crowd), room };
    case "small":
      return { shape, size: smallSizes(random, random.pick([3, 5, 7, 11]), crowd), room };
    case "medium":
      return { shape, size: mediumSizes(random), room: MEDIUM_ROOM };
    case "largest":
      return {
        shape,
        size: largestSizes(format, shape, random),
        // A lone value, such as the number of days, would seldom be as large as the sizes call for.
        pattern: (field) =>
          !field.owner.parent && index % 2 === 0 && !shape.keepsValues && !shape.rewrite
            ? "near-highest"
            : undefined,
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
