/** Learns how far a brute force can go in each name, by timing it on inputs that are larger and larger. */

import type { IntegerField } from "../../format/items.js";
import { type Format, sizeFields } from "../../format/model.js";
import { maxOf, minOf } from "../../format/values/ranges.js";
import { type Ceilings, NO_CEILINGS } from "../../generators/cases/ceilings.js";
import { MEDIUM_ROOM } from "../../generators/cases/sequence.js";
import { SMALL_SIZE } from "../../generators/cases/sizes.js";
import type { BrokenHelper } from "../../judge/helpers/reference.js";
import type { ReferenceTimer } from "./reference-timer.js";

/** Steps lie close together at first, where an exponential search gives out. */
const VALUE_STEPS = [5, 10, 15, 20, 25, 30, 40, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e9, 1e12].map(BigInt);
const SIZE_STEPS = [3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100, 200, 500, 2e3, 1e4, 5e4, 2e5, 1e6].map(
  BigInt,
);

/** Beside large sizes, a value that costs time stays this small. */
const MODEST_VALUE = 40n;
/** Beyond the time that it needs to start. Small cases run by the thousand. */
const SMALL_SECONDS = 0.05;
const LARGE_SECONDS = 0.25;
/** Names, their steps, what the other names keep to meanwhile, and how long a run may take. */
interface Ladder {
  readonly fields: IntegerField[];
  readonly steps: bigint[];
  readonly others: Ceilings;
  readonly seconds: number;
}

const capped = (fields: IntegerField[], limit: bigint): Ceilings =>
  new Map(fields.map((field) => [field, limit]));
const merged = (...ceilingSets: Ceilings[]): Ceilings =>
  new Map(ceilingSets.flatMap((ceilings) => [...ceilings]));

export const smallSizesOnly = (format: Format): Ceilings => capped(sizeFields(format), SMALL_SIZE);

export const takesSmall = (timer: ReferenceTimer): Promise<boolean> =>
  timer.isQuick(smallSizesOnly(timer.format), SMALL_SECONDS);

/**
 * Ways to keep a small case cheap. The first limits the costly names together, and each other favours one. A reference that
 * takes medium cases whole needs no limit at all.
 */
export async function smallCeilings(timer: ReferenceTimer, isQuickOnSmall: boolean): Promise<Ceilings[]> {
  const [sizes, values] = [sizeFields(timer.format), valuesIn(timer.format)];
  const [tiny, small] = [capped(sizes, SIZE_STEPS[0]), smallSizesOnly(timer.format)];
  const seconds = SMALL_SECONDS;
  if (isQuickOnSmall) {
    const takesMedium = await timer.isQuick(capped(sizes, MEDIUM_ROOM), LARGE_SECONDS, { room: MEDIUM_ROOM });
    return [takesMedium ? NO_CEILINGS : small];
  }
  const byValues = await learn(timer, { fields: values, steps: VALUE_STEPS, others: tiny, seconds });
  const steps = SIZE_STEPS.filter((step) => step < SMALL_SIZE);
  const others = merged(small, modestly(byValues[0]));
  const [bySizes] = await learn(timer, { fields: sizes, steps, others, seconds });
  return [bySizes, ...byValues.filter((ceilings) => ceilings.size > tiny.size)];
}

/** The same for the larger cases, in which the sizes go as far as they can. */
export async function largeCeilings(timer: ReferenceTimer, [small]: Ceilings[]): Promise<Ceilings[]> {
  const [fields, others] = [sizeFields(timer.format), modestly(small)];
  const ladder = { fields, steps: SIZE_STEPS, others, seconds: LARGE_SECONDS };
  if (fields.length === 0) return [others];
  // The largest input comes last, since making it and waiting for it can take all the time that there is.
  const together = await highestStep(timer, ladder);
  const takesAll =
    together === SIZE_STEPS[lastStep(timer, ladder)] && (await timer.isQuick(others, LARGE_SECONDS));
  return takesAll ? [others] : limitCostly(timer, ladder, together);
}

/** The least input, on which a run takes only its start-up. */
export function leastCeilings(format: Format): Ceilings {
  return merged(capped(sizeFields(format), SIZE_STEPS[0]), capped(valuesIn(format), VALUE_STEPS[0]));
}

const valuesIn = ({ integers }: Format): IntegerField[] => integers.filter(({ role }) => role === "value");

async function learn(timer: ReferenceTimer, ladder: Ladder): Promise<Ceilings[]> {
  const { fields, others, seconds } = ladder;
  if (fields.length === 0 || (await timer.isQuick(others, seconds))) return [others];
  return limitCostly(timer, ladder, await highestStep(timer, ladder));
}

/** `together` is how far all the names can go at once. */
async function limitCostly(timer: ReferenceTimer, ladder: Ladder, together: bigint): Promise<Ceilings[]> {
  const { fields, steps, others, seconds } = ladder;
  let costly = fields;
  const besides = (field: IntegerField): IntegerField[] => costly.filter((other) => other !== field);
  // Later names go first: a limit on one may seem to help only because it holds down the name that bounds it.
  for (const field of fields.toReversed()) {
    const without = merged(others, capped(besides(field), together));
    // With time to spare, since the others are at their very edge.
    if (costly.length > 1 && (await timer.isQuick(without, 3 * seconds))) costly = besides(field);
  }

  const ceilingSets = [merged(others, capped(costly, together))];
  for (const field of costly.length > 1 ? costly : []) {
    const rest = merged(others, capped(besides(field), steps[0]));
    const alone = await highestStep(timer, { ...ladder, fields: [field], others: rest });
    if (alone > together) ceilingSets.push(merged(rest, capped([field], alone)));
  }
  return ceilingSets;
}

/** The first that holds no name down. */
function lastStep({ format: { ranges } }: ReferenceTimer, { fields, steps }: Ladder): number {
  const top = fields.flatMap(({ id }) => [ranges[id].max, -ranges[id].min]).reduce(maxOf);
  return steps.findLastIndex((_, index) => index === 0 || steps[index - 1] < top);
}

/** By bisection. The first step is taken on trust. It may fail where it is too slow to be asked, but not before. */
async function highestStep(timer: ReferenceTimer, ladder: Ladder): Promise<bigint> {
  const { fields, steps, others, seconds } = ladder;
  let [low, high] = [0, lastStep(timer, ladder)];
  const failures = new Map<number, BrokenHelper>();
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    const onFailure = (failure: BrokenHelper): unknown => failures.set(middle, failure);
    if (await timer.isQuick(merged(others, capped(fields, steps[middle])), seconds, { onFailure }))
      low = middle;
    else high = middle - 1;
  }
  if (failures.has(low + 1)) throw failures.get(low + 1);
  return steps[low];
}

/** Only its values, and none of them large. */
function modestly(ceilings: Ceilings): Ceilings {
  const values = [...ceilings].filter(([{ role }]) => role === "value");
  return new Map(values.map(([field, limit]) => [field, minOf(limit, MODEST_VALUE)]));
}
