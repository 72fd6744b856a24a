/** How time grows with the size of the slowest kind of input. */

import { largestValue, sizeName } from "../../format/measure.js";
import { sizeFields } from "../../format/model.js";
import { growthExponent, slopeOf } from "../../foundation/statistics.js";
import { measuresOf } from "../../generators/cases/ceilings.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import { partsOf } from "../../generators/combinations/parts.js";
import { atFullSize, type Shaped } from "../search/full-size.js";
import type { Candidate, Climbing } from "./climb.js";

export interface Point {
  readonly size: number;
  readonly seconds: number;
  readonly isStopped: boolean;
}

export interface Growth {
  /** The largest of the input's sizes. The others are kept in proportion to it. */
  readonly name: string;
  /** The names of those others. */
  readonly alongside: string[];
  /** The k in size^k, with start-up subtracted. */
  readonly exponent: number;
  /** The b in b^size, where no power that code really takes is so steep. Null elsewhere. */
  readonly base: number | null;
  /** Where the fitted curve passes the time limit. Null if that is beyond the largest size. */
  readonly limitAt: number | null;
  readonly points: Point[];
}

/** With less than this left after start-up, there is nothing to fit. */
const LEAST_SECONDS = 0.05;
/** A point with less, or with less than the start-up itself, is mostly noise. */
const LEAST_FITTED_SECONDS = 0.02;
/** A quicker run is repeated, which costs little and matters most. */
const REPEATED_SECONDS = 0.5;
const FITTED_POINTS = 4;
const HALVINGS = 7;
const MAX_REFINEMENTS = 8;
/** Near a time limit, 2^n and its like all look like a power of about 15. With a base near 1, such a slope is only a cliff. */
const EXPONENTIAL = { leastExponent: 8, leastBase: 1.1 };

export async function measureGrowth(
  best: Candidate,
  limitSeconds: number,
  climbing: Climbing,
): Promise<Growth | undefined> {
  const { sampler, stopwatch, startUpSeconds, isOver } = climbing;
  const { format } = sampler.space;
  const measures = measuresOf(format, best.input.table);
  const [largest] = [...measures].sort(([, a], [, b]) => Number(b - a));
  if (!largest || best.isMutated || best.seconds - startUpSeconds < LEAST_SECONDS) return undefined;
  const [field, full] = largest;
  const shaped = scalable(best, sampler.space);
  const isMeasurable = ({ seconds }: Point): boolean =>
    seconds - startUpSeconds >= Math.max(LEAST_FITTED_SECONDS, startUpSeconds);
  const byShare = new Map<number, Point | undefined>([[1, { ...best, size: Number(full) }]]);
  const measure = async (share: number): Promise<Point | undefined> => {
    if (isOver.growth()) return undefined;
    const draw = atFullSize(sampler, shaped, measuresOf(format, best.input.table, share));
    const size = Number((draw && largestValue(draw.input.table, field)) ?? full);
    const known = [...byShare.values()].find((point) => point?.size === size);
    const first = known ? undefined : await stopwatch.time(draw, { isDecisive: false, isOnCurve: true });
    const timed = first && first.seconds < REPEATED_SECONDS ? await stopwatch.again(first) : first;
    byShare.set(share, known ?? (timed && { ...timed, size }));
    return byShare.get(share);
  };
  const points = (): Point[] =>
    [...new Set(byShare.values())].filter((point) => point !== undefined).sort((a, b) => a.size - b.size);
  const fitted = (): Point[] => points().filter((point) => !point.isStopped && isMeasurable(point));

  for (let share = 2 ** -HALVINGS; share < 1; share *= 2)
    if (((await measure(share))?.seconds ?? 0) > limitSeconds) break;
  // A steep curve leaves few points between too quick to measure and too slow to finish.
  for (let step = 0; step < MAX_REFINEMENTS && fitted().length < 3; step++)
    await measure(middleOfWidestGap(byShare, isMeasurable, limitSeconds));

  const curve = fitCurve(fitted().slice(-FITTED_POINTS), startUpSeconds, limitSeconds);
  const firstStopped = points().find(({ isStopped }) => isStopped);
  return (
    curve && {
      name: sizeName(field),
      alongside: [...measures].flatMap(([other, value]) =>
        other !== field && value > 1n ? sizeName(other) : [],
      ),
      ...curve,
      limitAt: best.seconds > limitSeconds && curve.limitAt <= full ? curve.limitAt : null,
      points: points()
        .filter((point) => !point.isStopped || point === firstStopped)
        .map(({ size, seconds, isStopped }) => ({ size, seconds, isStopped })),
    }
  );
}

/** Where the size lies in values, they must follow their ceilings, which random ones do not. */
function scalable(shaped: Shaped, { format, shapes }: CaseSpace): Shaped {
  if (sizeFields(format).length > 0 || shapes[shaped.shape].keepsValues) return shaped;
  const highest = partsOf(format).flatMap((part) => part.filter(({ pattern }) => pattern === "highest"));
  return { ...shaped, parts: [...highest, ...shaped.parts] };
}

/** Among the shares from the last that was too quick to the first that was past the limit. */
function middleOfWidestGap(
  byShare: Map<number, Point | undefined>,
  isMeasurable: (point: Point) => boolean,
  limitSeconds: number,
): number {
  const sharesWhere = (holds: (point: Point) => boolean): number[] =>
    [...byShare].flatMap(([share, point]) => (point && holds(point) ? share : []));
  const high = Math.min(1, ...sharesWhere(({ seconds }) => seconds > limitSeconds));
  const low = Math.max(0, ...sharesWhere((point) => !isMeasurable(point)).filter((share) => share < high));
  const shares = [...byShare.keys()].filter((share) => share > low && share <= high).sort((a, b) => a - b);
  const gaps = shares.map((share, at) => ({ end: share, width: share - (shares[at - 1] ?? low) }));
  const { end, width } = gaps.reduce((a, b) => (b.width > a.width ? b : a));
  return end - width / 2;
}

function fitCurve(
  points: Point[],
  startUpSeconds: number,
  limitSeconds: number,
): (Pick<Growth, "exponent" | "base"> & { limitAt: number }) | undefined {
  const times = points.map(({ size, seconds }) => [size, seconds - startUpSeconds] as const);
  const exponent = growthExponent(times);
  if (exponent === undefined) return undefined;
  const [size, seconds] = times[times.length - 1];
  const room = (limitSeconds - startUpSeconds) / seconds;
  const rate = slopeOf(times.map(([x, y]) => [x, Math.log(y)]));
  const isExponential = exponent >= EXPONENTIAL.leastExponent && Math.exp(rate) >= EXPONENTIAL.leastBase;
  return {
    exponent: Number(exponent.toFixed(2)),
    base: isExponential ? Number(Math.exp(rate).toPrecision(2)) : null,
    limitAt: isExponential
      ? Math.ceil(size + Math.log(room) / rate)
      : Number((size * room ** (1 / exponent)).toPrecision(2)),
  };
}
