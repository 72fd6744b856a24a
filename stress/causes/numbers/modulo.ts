/** The answer is right as a residue, but is negative or not reduced. */

import { plainValueFields } from "../../../format/model.js";
import { valuesOf } from "../../../format/table.js";
import { magnitude } from "../../../format/values/ranges.js";
import type { Cause } from "../../judge/runner.js";
import { type Diagnosis, isWrong, type Probe } from "../prober.js";
import { largestAnswer, type Miss, missesOf } from "./misses.js";

/** Too large for a difference to be a multiple by chance, so one answer is evidence enough. */
const USUAL_MODULI = [1_000_000_007n, 998_244_353n, 1_000_000_009n];
const LEAST_ANSWERS = 5;
const LEAST_MODULUS = 100n;

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? magnitude(a) : gcd(b, a % b));

const isUnreduced = ({ expected, actual }: Miss, modulus: bigint): boolean =>
  expected >= 0n && expected < modulus && (actual - expected) % modulus === 0n;

export const modulo: Diagnosis = async (prober) => {
  const first = missesOf(prober.failure);
  if (!first?.every(({ expected, actual }) => expected >= 0n && (actual < 0n || actual > expected)))
    return undefined;
  const probes = [prober.failure, ...(await prober.commonProbes())];
  const wrong = probes.filter(isWrong);
  const explainedBy = (modulusOf: (probe: Probe) => bigint): Probe[] =>
    wrong.filter((probe) => missesOf(probe)?.every((miss) => isUnreduced(miss, modulusOf(probe))));
  const cause = (name: string | bigint, { length }: Probe[]): Cause => ({
    id: "modulo",
    evidence: `${length} of ${wrong.length} wrong answers are off by a multiple of ${name}, and this one is ${first[0].actual < 0n ? "negative" : "not reduced"}`,
    mend:
      first[0].actual < 0n
        ? `after a subtraction, add ${name} and take the remainder again`
        : "take the remainder once more, after the last sum or product",
  });
  const usual = USUAL_MODULI.find((modulus) => first.every((miss) => isUnreduced(miss, modulus)));
  if (usual)
    return cause(
      usual,
      explainedBy(() => usual),
    );

  // Any other modulus must fit every wrong answer, and lie above every right one.
  const misses = wrong.flatMap((probe) => missesOf(probe) ?? []);
  if (new Set(misses.map(({ expected }) => expected)).size < LEAST_ANSWERS) return undefined;
  const common = misses.map(({ expected, actual }) => actual - expected).reduce(gcd, 0n);
  const inputs = plainValueFields(prober.format).filter(({ owner }) => !owner.parent);
  const candidates: [string | bigint, (probe: Probe) => bigint][] = [
    [common, () => common],
    ...inputs.map((field): [string, (probe: Probe) => bigint] => [
      field.name,
      ({ input }) => valuesOf(input.table, field)[0] ?? 0n,
    ]),
  ];
  for (const [name, modulusOf] of candidates) {
    const isBelow = (probe: Probe): boolean => largestAnswer(probe) < modulusOf(probe);
    const isNear = (probe: Probe): boolean =>
      modulusOf(probe) >= LEAST_MODULUS && 4n * largestAnswer(probe) > modulusOf(probe);
    // A type that wraps gives multiples too.
    const isWrap = name === common && common % 2n ** 31n === 0n;
    if (
      !isWrap &&
      probes.every(isBelow) &&
      probes.some(isNear) &&
      explainedBy(modulusOf).length === wrong.length
    )
      return cause(name, wrong);
  }
  return undefined;
};
