/** Numbered cases. A case depends on a key and its index alone, and its size on the index. */

import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { memoized } from "../../foundation/memoized.js";
import { Random } from "../../foundation/random.js";
import { type Layer, overlaid, type Shape, type Shapes } from "../shapes/shape.js";
import { type Ceilings, scaledDown } from "./ceilings.js";
import { growsSteeply, largestSizes, mediumSizes, smallSizes } from "./sizes.js";
import { spendingCaps } from "./uneven-caps.js";

export interface CaseSpace {
  readonly format: Format;
  readonly shapes: Shapes;
  /** Puts more queries in each input, for a program that is slow to start. */
  readonly crowded?: boolean;
  /** Once this holds, a medium or a large input is given up on if it is costly to make. */
  isOutOfTime?(): boolean;
}

export type Tier = "tiny" | "small" | "medium" | "largest";

export interface CasePlan {
  readonly index: number;
  readonly tier: Tier;
  readonly shape: string;
}

export const TINY_CASES = 32;
const MEDIUM_EVERY = 41;
export const MEDIUM_ROOM = 4096n;
const CROWD = 12;

/** Many bugs need values that are close enough to collide, and more of them than the smallest few. */
const SCALES = [2n, 3n, 5n, 8n, 12n, 20n, 50n, 100n, 1000n];

/** Without the worst cases, which mean nothing at a small size. */
export const usualShapes = memoized((shapes: Shapes): string[] =>
  Object.keys(shapes).filter((name) => !shapes[name].defeats),
);

/** The n-th case of one size. The shapes take turns, and the first round of the largest has the worst cases too. */
export function planOf(
  { shapes }: CaseSpace,
  tier: Tier,
  turn: number,
  index = tier === "tiny" ? turn : TINY_CASES + turn,
): CasePlan {
  const usual = usualShapes(shapes);
  const worst = tier === "largest" ? Object.keys(shapes).filter((name) => shapes[name].defeats) : [];
  if (turn >= usual.length && turn < usual.length + worst.length)
    return { index, tier, shape: worst[turn - usual.length] };
  // The most varied shape gets a third of the small cases besides its turn.
  const place =
    tier !== "small" ? turn : turn % 3 === 0 ? Math.max(0, usual.indexOf("mixed")) : Math.floor(turn / 3);
  return { index, tier, shape: usual[place % usual.length] };
}

/** The tiny cases, each usual shape at a medium size, and then every shape at the largest. */
export const openingLength = ({ shapes }: CaseSpace): number =>
  TINY_CASES + usualShapes(shapes).length + Object.keys(shapes).length;

/** One sequence of every size, on which `check` compares the solvers. */
export function planCase(space: CaseSpace, index: number): CasePlan {
  const { length } = usualShapes(space.shapes);
  const turn = index - TINY_CASES;
  if (turn < 0) return planOf(space, "tiny", index);
  if (turn < 2 * length) return planOf(space, turn < length ? "medium" : "largest", index % length, index);
  if (index < openingLength(space)) return planOf(space, "largest", turn - length, index);
  const largestEvery = largestPeriod(space.format);
  if (index % largestEvery === 0) return planOf(space, "largest", (index / largestEvery) % length, index);
  return index % MEDIUM_EVERY === 0
    ? planOf(space, "medium", index / MEDIUM_EVERY, index)
    : planOf(space, "small", index, index);
}

/** Primes, so that every shard gets its share. The larger the largest case, the rarer. */
export function largestPeriod({ integers, ranges }: Format): number {
  return integers.some(({ id, sizes }) => sizes && ranges[id].max > 200n) ? 20_011 : 211;
}

/** The plan's shape at the plan's size, under the layers. */
export function generateCase(
  space: CaseSpace,
  key: number | string,
  plan: CasePlan,
  layers: readonly Layer[] = [],
  ceilings?: Ceilings,
): Table {
  const { format } = space;
  const random = new Random(`${key}/${plan.index}`);
  const own = reoriented(space.shapes[plan.shape]);
  const shape = plan.tier === "largest" ? own : { ...own, ...own.varied };
  const sized = tierLayer(space, plan, shape);
  const isScaled =
    plan.tier !== "largest" &&
    !layers.some(({ size }) => size) &&
    !shape.paint &&
    plan.index >= TINY_CASES / 2 &&
    random.oneIn(2);
  const within = isScaled ? scaledDown(format, ceilings, random.pick(SCALES)) : ceilings;
  const scaled: Layer = isScaled && random.oneIn(2) ? { ...sized, values: "uniform" } : sized;
  return spendingCaps(format, overlaid(shape, scaled, ...layers), random, within);
}

function tierLayer(
  { format, crowded, isOutOfTime }: CaseSpace,
  { index, tier }: CasePlan,
  shape: Shape,
): Layer {
  const random = new Random(`size/${index}`);
  if (tier === "medium") return { size: mediumSizes(random), room: MEDIUM_ROOM, isOutOfTime };
  if (tier === "largest") {
    // A lone value, such as the number of days, would seldom be as large as the sizes call for.
    const raises = index % 2 === 0 && !shape.keepsValues && !shape.rewrite;
    const values: Shape["values"] = ({ owner }) => (raises && !owner.parent ? "near-highest" : undefined);
    return { size: largestSizes(format, shape, random), values, isOutOfTime };
  }
  const extra = tier === "tiny" ? 1 + Math.floor(index / 6) : random.pick([3, 5, 7, 11]);
  const room = growsSteeply(format) ? MEDIUM_ROOM : undefined;
  return { size: smallSizes(random, extra, crowded ? CROWD : 1), room };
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
