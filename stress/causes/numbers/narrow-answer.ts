/** The answer does not fit what holds it: it wraps, it is rounded, or it stops at a ceiling. */

import { plainValueFields } from "../../../format/model.js";
import { valuesOf } from "../../../format/table.js";
import { magnitude } from "../../../format/values/ranges.js";
import type { Cause } from "../../judge/runner.js";
import { type Diagnosis, isWrong, type Probe, type Prober } from "../prober.js";
import { largestAnswer, type Miss, missOf } from "./misses.js";

const INT_MAX = 2n ** 31n - 1n;
const LEAST_LARGE = 2n ** 15n;
const LEAST_MISSES = 3;

interface Evidence {
  readonly first: Miss;
  /** On the probes that went wrong, the counterexample included. */
  readonly misses: Miss[];
  readonly right: Probe[];
}

async function gather(prober: Prober): Promise<Evidence | undefined> {
  const first = missOf(prober.failure);
  const hasWrapped =
    first && BigInt.asIntN(32, first.expected - first.actual) === 0n && first.expected !== first.actual;
  if (!first || (magnitude(first.expected) < LEAST_LARGE && !hasWrapped)) return undefined;
  const probes = await prober.commonProbes();
  const misses = [prober.failure, ...probes.filter(isWrong)].map(missOf);
  if (misses.length < LEAST_MISSES || !misses.every((miss) => miss !== undefined)) return undefined;
  return { first, misses, right: probes.filter((probe) => !isWrong(probe)) };
}

export const ceiling: Diagnosis = async (prober) => {
  const { first, misses = [], right = [] } = (await gather(prober)) ?? {};
  if (!first || new Set(misses.map(({ expected }) => expected)).size < LEAST_MISSES) return undefined;
  const limit = magnitude(first.expected) - 1n;
  const printsLimit = magnitude(magnitude(first.actual) - limit) <= 1n;
  if (!printsLimit && !looksLikeInfinity(limit)) return undefined;
  if (misses.some(({ expected, actual }) => actual !== first.actual || magnitude(expected) < limit))
    return undefined;
  if (right.length < 5) return undefined;

  // Reading a large value into an int also gives INT_MAX. An infinity leaves some such inputs unharmed.
  const hasLargeValue = ({ input }: Probe): boolean =>
    plainValueFields(prober.format).some((field) =>
      valuesOf(input.table, field).some((value) => magnitude(value) > INT_MAX),
    );
  if (hasLargeValue(prober.failure) && limit <= INT_MAX + 1n && !right.some(hasLargeValue)) return undefined;
  return {
    id: "small-infinity",
    evidence: `it prints ${first.actual} on all ${misses.length} probes that it gets wrong, and each has an answer past ${limit}`,
    mend: "raise the infinity, or the search's upper bound, past every answer",
  };
};

/** Near one digit and some zeros, or a power of two, or 0x3f3f3f3f. */
function looksLikeInfinity(value: bigint): boolean {
  const size = Number(value);
  const candidates = [Number(size.toPrecision(1)), 2 ** Math.round(Math.log2(size)), 0x3f3f3f3f];
  return candidates.some((round) => Math.abs(round - size) <= 16);
}

export const narrowAnswer: Diagnosis = async (prober) => {
  const evidence = await gather(prober);
  return evidence && (wrapped(evidence, 64) ?? wrapped(evidence, 32) ?? rounded(evidence));
};

function wrapped({ first, misses, right }: Evidence, bits: number): Cause | undefined {
  const fits = (value: bigint): boolean => BigInt.asIntN(bits, value) === value;
  const cause = (evidence: string): Cause => ({
    id: `int${bits}-overflow`,
    evidence,
    mend:
      bits === 32
        ? "compute in 64 bits (long long, long, i64), and widen an operand first, as in 1LL * a * b or 1LL << k"
        : "use 128 bits, or reduce as you go",
  });
  // An infinity such as 2^63 − 1, printed for −1, is off by such a multiple too.
  if (fits(first.expected) && misses.every(({ actual }) => actual === first.actual)) return undefined;
  if (misses.every(({ expected, actual }) => BigInt.asIntN(bits, expected - actual) === 0n)) {
    return cause(
      `the answer wraps at ${bits} bits: all ${misses.length} wrong answers are off by a multiple of 2^${bits}`,
    );
  }
  const isHalved = ({ expected, actual }: Miss): boolean =>
    fits(2n * actual) && BigInt.asIntN(bits - 1, expected - actual) === 0n;
  if (misses.every(isHalved) && misses.some(({ actual }) => actual < 0n))
    return cause(
      `a product wraps at ${bits} bits before it is halved: all ${misses.length} wrong answers are off by a multiple of 2^${bits - 1}`,
    );
  // A comparison or a shift spoils those patterns, but the cliff stays where the type ends.
  const isCliff =
    !fits(first.expected) &&
    (first.actual === BigInt.asIntN(bits, first.expected) ||
      right.some((probe) => largestAnswer(probe) >= 3n << BigInt(bits - 3)));
  const isBounded =
    misses.every(({ actual }) => fits(actual)) && right.every((probe) => fits(largestAnswer(probe) - 1n));
  const varies = new Set(misses.map(({ actual }) => actual)).size >= LEAST_MISSES;
  if (!isCliff || !isBounded || !varies) return undefined;
  return cause(
    `right on answers up to 2^${bits - 1}, and on none past it; all ${misses.length} wrong ones fit ${bits} bits`,
  );
}

function rounded({ misses }: Evidence): Cause | undefined {
  // Each type loses its last few bits on the way. The 24 bits of a float could be chance, so they must fit one.
  const isRounding = (bits: bigint, { expected, actual }: Miss): boolean =>
    magnitude(expected) > 1n << bits &&
    magnitude(expected - actual) <= magnitude(expected) >> (bits - 8n) &&
    (bits === 53n || Math.fround(Number(actual)) === Number(actual));
  const bits = [53n, 24n].find((precision) => misses.every((miss) => isRounding(precision, miss)));
  if (!bits) return undefined;
  return {
    id: "float-precision",
    evidence: `all ${misses.length} wrong answers are past 2^${bits}, and wrong only in their last digits`,
    mend: "keep it in integers: pow, sqrt and / may go through floating point",
  };
}
