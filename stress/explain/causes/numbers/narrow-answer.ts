/** The answer does not fit what holds it: it wraps, it is rounded, or it stops at a ceiling or an infinity. */

import { plainValueFields } from "../../../../format/model.js";
import { valuesOf } from "../../../../format/table.js";
import { magnitude } from "../../../../format/values/ranges.js";
import { differenceOf } from "../../../../judge/judge.js";
import type { FurtherTest } from "../../../further-tests/further-tests.js";
import { largestAnswer, type Miss, missOf } from "../../../further-tests/misses.js";
import type { Hypotheses, Hypothesis } from "../contrast.js";

const INT_MAX = 2n ** 31n - 1n;
const LEAST_LARGE = 2n ** 15n;
const LEAST_MISSES = 3;
const LEAST_RIGHT = 5;

/** Every wrong answer is an integer that misses in this way. */
function eachMiss(fits: (miss: Miss) => boolean): Pick<Hypothesis, "shows" | "least"> {
  return { least: LEAST_MISSES, shows: (test) => [missOf(test)].every((miss) => miss && fits(miss)) };
}

const valuesAmong = (wrong: FurtherTest[], side: keyof Miss): number =>
  new Set(wrong.map((test) => missOf(test)?.[side])).size;

export const ceiling: Hypotheses = function* ({ of: { failure, format } }) {
  const first = missOf(failure);
  if (!first || magnitude(first.expected) < LEAST_LARGE) return;
  const limit = magnitude(first.expected) - 1n;
  if (magnitude(magnitude(first.actual) - limit) > 1n && !looksLikeInfinity(limit)) return;
  // Reading a large value into an int also gives INT_MAX. An infinity leaves some such inputs unharmed.
  const hasLargeValue = ({ input }: FurtherTest): boolean =>
    plainValueFields(format).some((field) =>
      valuesOf(input.table, field).some((value) => magnitude(value) > INT_MAX),
    );
  const mayBeMisread = hasLargeValue(failure) && limit <= INT_MAX + 1n;
  yield {
    ...eachMiss(({ expected, actual }) => actual === first.actual && magnitude(expected) >= limit),
    isAlone: (wrong, right) =>
      valuesAmong(wrong, "expected") >= LEAST_MISSES &&
      right.length >= LEAST_RIGHT &&
      (!mayBeMisread || right.some(hasLargeValue)),
    cause: (contrast) => ({ kind: "ceiling", printed: first.actual, limit, ...contrast }),
  };
};

const INFINITY = /^-?(?:inf(?:inity)?|\d{10,})$/i;
/** What −1 itself becomes under a usual modulus, or in an unsigned type. */
const WRAPPED_MINUS_ONE = [10n ** 9n + 7n, 10n ** 9n + 9n, 2n ** 32n, 2n ** 64n].map((modulus) =>
  String(modulus - 1n),
);
const LEAST_PRINTED = 5;

/** On any problem, −1 is the usual answer where nothing is reached. */
export const printedInfinity: Hypotheses = function* ({ of: { failure } }) {
  const printed = differenceOf(failure)?.actual;
  if (!printed || !INFINITY.test(printed) || WRAPPED_MINUS_ONE.includes(printed)) return;
  yield {
    shows: (test) => differenceOf(test)?.expected === "-1" && differenceOf(test)?.actual === printed,
    least: LEAST_PRINTED,
    cause: (contrast) => ({ kind: "printed-infinity", printed, ...contrast }),
  };
};

/** Near one digit and some zeros, or a power of two, or 0x3f3f3f3f. */
function looksLikeInfinity(value: bigint): boolean {
  const size = Number(value);
  const candidates = [Number(size.toPrecision(1)), 2 ** Math.round(Math.log2(size)), 0x3f3f3f3f];
  return candidates.some((round) => Math.abs(round - size) <= 16);
}

export const narrowAnswer: Hypotheses = function* ({ of: { failure } }) {
  const first = missOf(failure);
  if (!first || first.expected === first.actual) return;
  if (magnitude(first.expected) < LEAST_LARGE && BigInt.asIntN(32, first.expected - first.actual) !== 0n)
    return;
  yield* wrapped(first, 64);
  yield* wrapped(first, 32);
  for (const bits of [53n, 24n]) {
    // Each type loses its last few bits on the way. The 24 bits of a float could be chance, so they must fit one.
    const isRounding = ({ expected, actual }: Miss): boolean =>
      magnitude(expected) > 1n << bits &&
      magnitude(expected - actual) <= magnitude(expected) >> (bits - 8n) &&
      (bits === 53n || Math.fround(Number(actual)) === Number(actual));
    yield { ...eachMiss(isRounding), cause: (contrast) => ({ kind: "rounded-answer", bits, ...contrast }) };
  }
};

function wrapped(first: Miss, bits: number): Hypothesis[] {
  const fits = (value: bigint): boolean => BigInt.asIntN(bits, value) === value;
  // An infinity such as 2^63 − 1, printed for −1, is off by such a multiple too.
  const isNoInfinity = (wrong: FurtherTest[]): boolean =>
    !fits(first.expected) || valuesAmong(wrong, "actual") > 1;
  return [
    {
      ...eachMiss(({ expected, actual }) => BigInt.asIntN(bits, expected - actual) === 0n),
      isAlone: isNoInfinity,
      cause: (contrast) => ({ kind: "wrapped-answer", bits, ...contrast }),
    },
    {
      ...eachMiss(
        ({ expected, actual }) => fits(2n * actual) && BigInt.asIntN(bits - 1, expected - actual) === 0n,
      ),
      isAlone: (wrong) => isNoInfinity(wrong) && wrong.some((test) => (missOf(test)?.actual ?? 0n) < 0n),
      cause: (contrast) => ({ kind: "wrapped-before-halving", bits, ...contrast }),
    },
    // A comparison or a shift spoils those patterns, but the cliff stays where the type ends.
    {
      ...eachMiss(({ actual }) => !fits(first.expected) && fits(actual)),
      isAlone: (wrong, right) =>
        valuesAmong(wrong, "actual") >= LEAST_MISSES &&
        right.every((test) => fits(largestAnswer(test) - 1n)) &&
        (first.actual === BigInt.asIntN(bits, first.expected) ||
          right.some((test) => largestAnswer(test) >= 3n << BigInt(bits - 3))),
      cause: (contrast) => ({ kind: "bounded-answer", bits, ...contrast }),
    },
  ];
}
