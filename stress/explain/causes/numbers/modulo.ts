/** The answer is right as a residue, but is negative or not reduced. */

import { plainValueFields } from "../../../../format/model.js";
import { valuesOf } from "../../../../format/table.js";
import { magnitude } from "../../../../format/values/ranges.js";
import { isWrong } from "../../../../judge/judge.js";
import type { FurtherTest } from "../../../further-tests/further-tests.js";
import { largestAnswer, type Miss, missesOf } from "../../../further-tests/misses.js";
import type { Hypotheses, Hypothesis } from "../contrast.js";

/** Too large for a difference to be a multiple by chance, so one answer is evidence enough. */
const USUAL_MODULI = [1_000_000_007n, 998_244_353n, 1_000_000_009n];

const LEAST_ANSWERS = 5;
const LEAST_MODULUS = 100n;

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? magnitude(a) : gcd(b, a % b));

const isUnreduced = ({ expected, actual }: Miss, modulus: bigint): boolean =>
  expected >= 0n && expected < modulus && (actual - expected) % modulus === 0n;

export const modulo: Hypotheses = async function* (tests) {
  const first = missesOf(tests.of.failure);
  if (!first?.every(({ expected, actual }) => expected >= 0n && (actual < 0n || actual > expected))) return;
  const isNegative = first[0].actual < 0n;
  const ofModulus = (name: string | bigint, modulusOf: (test: FurtherTest) => bigint): Hypothesis => ({
    shows: (test) => Boolean(missesOf(test)?.every((miss) => isUnreduced(miss, modulusOf(test)))),
    least: 1,
    cause: (contrast) => ({ kind: "modulo", modulus: String(name), isNegative, ...contrast }),
  });
  // Under the wrong one of two usual moduli, the least answers that differ look unreduced, and no others do.
  for (const usual of USUAL_MODULI) yield { ...ofModulus(usual, () => usual), share: 0.75 };

  // Any other modulus must fit every wrong answer, and lie above every right one.
  const common = await tests.common();
  const misses = common.flatMap((test) => (isWrong(test) && missesOf(test)) || []);
  if (new Set(misses.map(({ expected }) => expected)).size < LEAST_ANSWERS) return;
  const divisor = misses.map(({ expected, actual }) => actual - expected).reduce(gcd, 0n);
  function* ifPlausible(
    name: string | bigint,
    modulusOf: (test: FurtherTest) => bigint,
  ): Generator<Hypothesis> {
    const isBelow = (test: FurtherTest): boolean => largestAnswer(test) < modulusOf(test);
    const isNear = (test: FurtherTest): boolean =>
      modulusOf(test) >= LEAST_MODULUS && 4n * largestAnswer(test) > modulusOf(test);
    if (common.every(isBelow) && common.some(isNear)) yield ofModulus(name, modulusOf);
  }
  // A type that wraps gives multiples too.
  if (divisor % 2n ** 31n !== 0n) yield* ifPlausible(divisor, () => divisor);
  for (const field of plainValueFields(tests.of.format).filter(({ owner }) => !owner.parent))
    yield* ifPlausible(field.name, ({ input }) => valuesOf(input.table, field)[0] ?? 0n);
};
