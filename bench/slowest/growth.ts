/** How time grows with the size of the slowest kind of input. */

import { largestValue, sizeName } from "../../problems/format/measure.js";
import { growthExponent } from "../statistics.js";
import type { Candidate, Climbing } from "./climb.js";
import { inputOf, measuresOf, scaled } from "./design.js";

export interface Point {
  readonly size: number;
  readonly seconds: number;
  readonly isStopped: boolean;
}

export interface Growth {
  /** The largest of the input's sizes. The others are kept in proportion to it. */
  readonly name: string;
  /** The k in size^k, with start-up subtracted. */
  readonly exponent: number;
  /** Where the fitted curve passes the time limit. Null if that is beyond the largest size. */
  readonly limitAt: number | null;
  readonly points: Point[];
}

/** With less than this left after start-up, there is nothing to fit. */
const LEAST_SECONDS = 0.05;
/** A point with less is mostly noise. */
const LEAST_FITTED_SECONDS = 0.02;
const FITTED_POINTS = 4;
const HALVINGS = 7;
const MAX_REFINEMENTS = 4;

export async function measureGrowth(
  best: Candidate,
  limitSeconds: number,
  { space, stopwatch, seed, startUpSeconds }: Climbing,
): Promise<Growth | undefined> {
  const measures = measuresOf(space.format, best.input.table);
  const [largest] = [...measures].sort(([, a], [, b]) => Number(b - a));
  if (!largest || best.isEdited || best.seconds - startUpSeconds < LEAST_SECONDS) return undefined;
  const [field, full] = largest;
  const points: Point[] = [];
  const measure = async (share: number): Promise<boolean> => {
    const input = inputOf(space, best.design, seed, scaled(measures, share));
    const size = Number((input && largestValue(input.table, field)) ?? full);
    const first =
      size < full && !points.some((point) => point.size === size)
        ? await stopwatch.time(input, { isConfirmed: false })
        : undefined;
    const timed = first && first.seconds < limitSeconds / 4 ? await stopwatch.again(first) : first;
    if (timed) points.push({ size, seconds: timed.seconds, isStopped: timed.isStopped });
    return Boolean(timed && timed.seconds > limitSeconds);
  };
  const fitted = (): Point[] =>
    points
      .filter(({ seconds, isStopped }) => !isStopped && seconds - startUpSeconds >= LEAST_FITTED_SECONDS)
      .sort((a, b) => a.size - b.size);

  let share = 2 ** -HALVINGS;
  while (share < 1 && !(await measure(share))) share *= 2;
  if (share >= 1 || !best.isStopped)
    points.push({ size: Number(full), seconds: best.seconds, isStopped: best.isStopped });
  // A steep curve leaves few points between too quick to measure and too slow to finish.
  for (let step = 1; step <= MAX_REFINEMENTS && fitted().length < 3; step++)
    await measure(Math.min(1, share) * (1 - step / 10));

  const top = fitted().slice(-FITTED_POINTS);
  const exponent = growthExponent(top.map(({ size, seconds }) => [size, seconds - startUpSeconds]));
  if (exponent === undefined) return undefined;
  const { size, seconds } = top[top.length - 1];
  const limitAt = size * ((limitSeconds - startUpSeconds) / (seconds - startUpSeconds)) ** (1 / exponent);
  return {
    name: sizeName(field),
    exponent: Number(exponent.toFixed(2)),
    limitAt: best.seconds > limitSeconds && limitAt <= full ? Number(limitAt.toPrecision(2)) : null,
    points: points.sort((a, b) => a.size - b.size),
  };
}
