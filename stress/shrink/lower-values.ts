/** Moves values towards zero. */

import type { IntegerField } from "../../format/items.js";
import { plainValueFields, valueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { ascending, clamp, contains, intersect, magnitude } from "../../format/values/ranges.js";
import { BOUNDARIES } from "../../generators/values/numbers.js";
import { type Candidates, finerChunks, type Shrinking } from "./pass.js";

const SMALL_STEPS = Array.from({ length: 13 }, (_, step) => BigInt(step));
/** A failure often depends on a remainder, which a value keeps when it is taken modulo a multiple of the divisor. */
const MODULI = [24n, 100n, 840n, 2n ** 10n, 55_440n, 10n ** 6n];
const PERIODS = [2n, 12n, 120n];
const AROUND_BOUNDARIES = BOUNDARIES.flatMap(({ value }) => [value, value + 1n]);
/** Below this, values can be traced by hand as they are. */
const PLAIN = 10n;
const DIVISORS = [10n ** 9n, 10n ** 6n, 1000n, 10n, 3n, 2n];

/** By chunks, to the positive side, to their ranks, then equal ones together, then one by one. */
export function* lowerValues(shrinking: Shrinking, lowered = valueFields(shrinking.format)): Candidates {
  const { effort } = shrinking;
  for (const field of lowered) yield* lowerInBulk(shrinking, field);

  const fields = lowered.filter((field) => valuesOf(shrinking.best, field).length <= effort);
  const spots = fields.flatMap((field) =>
    valuesOf(shrinking.best, field).map((_, index) => ({ field, index })),
  );
  const valueAt = ({ field, index }: Spot): bigint => valuesOf(shrinking.best, field)[index];
  for (const value of new Set(spots.map(valueAt))) {
    const equal = spots.filter((spot) => valueAt(spot) === value && spot.field.role !== "choice");
    if (equal.length > 1) yield* lowerSpots(shrinking, equal, value);
  }
  // A repair may have taken some of them away since.
  for (const spot of spots)
    if (valueAt(spot) !== undefined) yield* lowerSpots(shrinking, [spot], valueAt(spot));
}

interface Spot {
  readonly field: IntegerField;
  readonly index: number;
}

function* lowerInBulk(shrinking: Shrinking, field: IntegerField): Candidates {
  const { format, effort } = shrinking;
  const simplest = clamp(0n, format.ranges[field.id]);
  const edit = (replace: (value: bigint, index: number) => bigint): Table =>
    withValues(shrinking.best, field, replace);

  for (const { from, count } of finerChunks(valuesOf(shrinking.best, field).length, effort)) {
    yield edit((value, index) => (index >= from && index < from + count ? simplest : value));
  }
  if (format.ranges[field.id].max >= -format.ranges[field.id].min) yield edit(magnitude);
  const distinct = [...new Set(valuesOf(shrinking.best, field))].sort(ascending);
  const ranks = new Map(distinct.map((value, rank) => [value, simplest + BigInt(rank)]));
  if (distinct.some((value) => magnitude(value - simplest) > distinct.length))
    yield edit((value) => ranks.get(value) ?? value);
}

function lowerSpots(shrinking: Shrinking, spots: Spot[], value: bigint): Candidates {
  const { format } = shrinking;
  const range = spots.map(({ field }) => format.ranges[field.id]).reduce(intersect);
  return lowerValue(value, clamp(0n, range), (to) => {
    if (!contains(range, to)) return undefined;
    const set = (input: Table, { field, index }: Spot): Table =>
      withValues(input, field, (old, at) => (at === index ? to : old));
    return spots.reduce(set, shrinking.best);
  });
}

/**
 * Halving stalls when failure depends on a remainder, since most of its guesses pass for the wrong reason. So this
 * tries the small values first, then those with the same remainders, and then bisects in steps that keep them.
 */
function* lowerValue(start: bigint, simplest: bigint, edit: (to: bigint) => Table | undefined): Candidates {
  let value = start;
  const sign = (): bigint => (value < simplest ? -1n : 1n);
  function* attempt(to: bigint): Candidates<boolean> {
    const isSimpler = magnitude(to) < magnitude(value) || (to === -value && to > 0n);
    const candidate = isSimpler ? edit(to) : undefined;
    if (!candidate || !(yield candidate)) return false;
    value = to;
    return true;
  }

  yield* attempt(-value);
  const least = magnitude(simplest);
  const sameRemainders = MODULI.map((modulus) => least + ((magnitude(value) - least) % modulus));
  const likely = [...SMALL_STEPS.map((step) => least + step), ...sameRemainders, ...AROUND_BOUNDARIES];
  for (const to of likely) if (yield* attempt(sign() * to)) break;
  for (let round = 0; round < 2; round++) {
    for (const period of PERIODS) {
      if (magnitude(value - simplest) < period || !(yield* attempt(value - period * sign()))) continue;
      for (let steps = magnitude(value - simplest) / period; steps > 0n; ) {
        const half = (steps + 1n) / 2n;
        steps = (yield* attempt(value - period * half * sign())) ? steps - half : half - 1n;
      }
      break;
    }
    if (!(yield* attempt(value - sign()))) return;
  }
}

/**
 * Where values matter only by their order, their differences or their ratios, none can be lowered alone.
 * All names at once, since lists are compared with each other, and then each alone. A group that is plain by its turn is passed over.
 */
function* groupsOf(shrinking: Shrinking): Generator<{ fields: IntegerField[]; sizes(): bigint[] }> {
  const all = plainValueFields(shrinking.format).filter(({ role }) => role === "value");
  for (const fields of all.length > 1 ? [all, ...all.map((field) => [field])] : [all]) {
    const sizes = (): bigint[] =>
      [...new Set(fields.flatMap((field) => valuesOf(shrinking.best, field).map(magnitude)))].sort(ascending);
    const now = sizes();
    if (now.length > 1 && now[now.length - 1] > PLAIN) yield { fields, sizes };
  }
}

/** Puts ranks in their place, or divides them. */
export function* scaleDown(shrinking: Shrinking): Candidates {
  for (const { fields, sizes } of groupsOf(shrinking)) {
    const ranks = new Map(
      sizes().map((size, rank, [least]) => [size, BigInt(rank) + (least > 0n ? 1n : 0n)]),
    );
    if (yield resized(shrinking, fields, (size) => ranks.get(size) ?? size)) continue;
    for (const divisor of DIVISORS)
      while (sizes().some((size) => size > divisor))
        if (!(yield resized(shrinking, fields, (size) => (size + divisor - 1n) / divisor))) break;
  }
}

/** Lowers all the values above a gap by one amount. */
export function* closeGaps(shrinking: Shrinking): Candidates {
  for (const { fields, sizes } of groupsOf(shrinking))
    for (let gap = 0; gap < Math.min(sizes().length - 1, shrinking.effort); gap++) {
      const [before, low, high] = [{ ...shrinking }, sizes()[gap - 1] ?? 0n, sizes()[gap]];
      const narrowed = (width: bigint): Table =>
        resized(before, fields, (size) => (size >= high ? size - (high - low - width) : size));
      if (high - low > 1n) yield* lowerValue(high - low, 0n, narrowed);
    }
}

/** Each value keeps its sign, and never grows. */
function resized(
  { format, best }: Shrinking,
  fields: IntegerField[],
  resize: (size: bigint) => bigint,
): Table {
  const edit = (input: Table, field: IntegerField): Table =>
    withValues(input, field, (value) =>
      clamp(value < 0n ? -resize(-value) : resize(value), format.ranges[field.id]),
    );
  return fields.reduce(edit, best);
}
