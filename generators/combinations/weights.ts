/** The patterns that each kind of part may take, how often real bugs need each, and the words for it. */

import type { GraphPattern } from "../../format/rule.js";
import { clamp, maxOf, minOf, type Range } from "../../format/values/ranges.js";
import type { Random } from "../../foundation/random.js";
import type { TextPattern, ValuePattern } from "../values/patterns.js";
import type { Recall } from "../values/recall.js";

/** For two columns that belong together, as the ends of intervals do: the two values of each of `count` rows. */
export type RowMaker = (count: bigint, range: Range, random: Random) => (row: bigint) => [bigint, bigint];

const stepOf = (length: bigint, count: bigint): bigint => maxOf(1n, length / count);

const shortIntervals: RowMaker =
  (_, { min, max }, random) =>
  () => {
    const start = min + random.belowBig(max - min);
    return [start, start + 1n];
  };

/** Each starts where the last one ends. */
const chainedIntervals: RowMaker = (count, { min, max }) => {
  const step = stepOf(max - min, count);
  return (row) => {
    const start = min + (row % ((max - min) / step)) * step;
    return [start, start + step];
  };
};

const nestedIntervals: RowMaker = (count, { min, max }) => {
  const half = (max - min + 1n) / 2n;
  return (row) => {
    const inset = (row * stepOf(half, count)) % half;
    return [min + inset, max - inset];
  };
};

const onALine: RowMaker = (count, { min, max }, random) => {
  const slope = BigInt(random.between(-1, 1));
  const start = slope < 0n ? max : min;
  return (row) => {
    const along = (row * stepOf(max - min, count)) % (max - min + 1n);
    return [min + along, start + slope * along];
  };
};

const onACircle: RowMaker = (count, range) => {
  const [centre, radius] = [(range.min + range.max) / 2n, Number((range.max - range.min) / 2n)];
  const at = (share: number): bigint => clamp(centre + BigInt(Math.round(radius * share)), range);
  return (row) => {
    const angle = (2 * Math.PI * Number(row)) / Number(count);
    return [at(Math.cos(angle)), at(Math.sin(angle))];
  };
};

/** On a parabola, so that each is exactly a corner of their hull, for as many as the range has room for. */
const onAHull: RowMaker = (count, { min, max }) => {
  const reach = minOf(count / 2n + 1n, BigInt(Math.floor(Math.sqrt(Number(max - min) / 2))));
  return (row) => {
    const x = (row % (2n * reach + 1n)) - reach;
    return [min + reach + x, min + x * x];
  };
};

export type Listed<Pattern> = [pattern: Pattern, weight: number, words: string][];

export const OF_ANY_VALUE: Listed<ValuePattern> = [
  ["highest", 3, "at the highest"],
  ["lowest", 1.4, "at the lowest"],
  ["tiny", 1, "small"],
];
export const OF_LISTS: Listed<ValuePattern> = [
  ["sorted", 1.3, "ascending"],
  ["reversed", 1.2, "descending"],
  ["equal", 1.1, "all equal"],
  ["ends", 1, "at both ends of the range"],
  ["consecutive", 0.9, "counting up"],
  ["few", 0.8, "of two or three values"],
];
export const OF_LARGE_VALUES: Listed<ValuePattern> = [
  ["prime", 0.3, "at the largest prime"],
  ["highly-composite", 0.3, "at the number with the most divisors"],
];
export const OF_TEXTS: Listed<TextPattern> = [
  ["one-letter", 3, "of one letter"],
  ["first-letter", 1.5, "of the first letter"],
  ["periodic", 1.2, "with a short period"],
  ["two-letters", 1, "of two letters"],
  ["palindrome", 0.8, "as a palindrome"],
  ["runs", 0.8, "in long runs"],
  ["sparse", 0.7, "nearly all of one letter"],
  ["majority", 0.6, "with a bare majority of one letter"],
];
export const OF_INTERVALS: Listed<RowMaker> = [
  [chainedIntervals, 2.4, "as a chain of intervals"],
  [shortIntervals, 2.2, "as short intervals"],
  [nestedIntervals, 1.6, "as nested intervals"],
];
export const OF_POINTS: Listed<RowMaker> = [
  [onALine, 1.6, "on one line"],
  [onAHull, 1.5, "all on their hull"],
  [onACircle, 1.2, "on a circle"],
];
export const OF_SIZES: Listed<number> = [
  [0.5, 1.5, "at half of its largest"],
  [0.003, 0.7, "small"],
  [0, 0.7, "at its least"],
];
export const OF_RECALLS: Listed<Recall> = [
  ["any", 2, "repeating earlier ones"],
  ["once", 1, "repeating each earlier one at most once"],
];
export const GRAPH_WEIGHTS: Partial<Record<GraphPattern, number>> = { path: 3, star: 2 };
