import type { IntegerField } from "../../format/items.js";
import { valueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { ascending, clamp, contains, intersect, magnitude } from "../../format/values/ranges.js";
import { BOUNDARIES } from "../../generators/values/numbers.js";
import { type Candidates, finerChunks, type Shrinking } from "./pass.js";

const SMALL_STEPS = [0n, 1n, 2n, 3n, 4n];
const AROUND_BOUNDARIES = BOUNDARIES.flatMap(({ value }) => [value, value + 1n]);

/** Moves values towards zero: by chunks, to the positive side, to their ranks, then equal ones together, then one by one. */
export function* lowerValues(shrinking: Shrinking): Candidates {
  const { format, effort } = shrinking;
  for (const field of valueFields(format)) yield* lowerInBulk(shrinking, field);

  const fields = valueFields(format).filter((field) => valuesOf(shrinking.best, field).length <= effort);
  const spots = fields.flatMap((field) =>
    valuesOf(shrinking.best, field).map((_, index) => ({ field, index })),
  );
  const valueAt = ({ field, index }: Spot): bigint => valuesOf(shrinking.best, field)[index];
  for (const value of new Set(spots.map(valueAt))) {
    const equal = spots.filter((spot) => valueAt(spot) === value && spot.field.role !== "choice");
    if (equal.length > 1) yield* lowerTogether(shrinking, equal, value);
  }
  // A repair may have taken some of them away since.
  for (const spot of spots)
    if (valueAt(spot) !== undefined) yield* lowerTogether(shrinking, [spot], valueAt(spot));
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

function lowerTogether(shrinking: Shrinking, spots: Spot[], value: bigint): Candidates {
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
 * Halving stalls when failure depends on parity, since half of its guesses pass for the wrong
 * reason. So this tries the likely places first, in both parities, and then bisects in steps of two.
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
  const likely = [...SMALL_STEPS.map((step) => magnitude(simplest) + step), ...AROUND_BOUNDARIES];
  for (const to of likely) if (yield* attempt(sign() * to)) break;

  for (let round = 0; round < 2; round++) {
    if (yield* attempt(value - 2n * sign())) {
      for (let pairs = magnitude(value - simplest) / 2n; pairs > 0n; ) {
        const half = (pairs + 1n) / 2n;
        pairs = (yield* attempt(value - 2n * half * sign())) ? pairs - half : half - 1n;
      }
    }
    if (!(yield* attempt(value - sign()))) return;
  }
}
