/** Wrong answers that are integers, beside the right ones. */

import { magnitude, maxOf } from "../../format/values/ranges.js";
import { asInteger, comparableTokens, tokensOf } from "../../judge/compare.js";
import { differenceOf, type Judgement } from "../../judge/judge.js";

export interface Miss {
  readonly expected: bigint;
  readonly actual: bigint;
}

/** The first token that differs. */
export function missOf(judgement: Judgement): Miss | undefined {
  const difference = differenceOf(judgement);
  const [expected, actual] = [asInteger(difference?.expected), asInteger(difference?.actual)];
  return expected === undefined || actual === undefined ? undefined : { expected, actual };
}

/** Every token that differs, if all are integers, and none is missing or extra. */
export function missesOf({ expected, actual, leniency }: Judgement): Miss[] | undefined {
  if (!expected || !actual) return undefined;
  const [wanted, given] = comparableTokens(expected, actual, leniency);
  const misses: Miss[] = [];
  for (const [at, token] of wanted.entries()) {
    if (token === given[at]) continue;
    const [want, got] = [asInteger(token), asInteger(given[at])];
    if (want === undefined || got === undefined || want === got) return undefined;
    misses.push({ expected: want, actual: got });
  }
  return wanted.length === given.length && misses.length > 0 ? misses : undefined;
}

export function largestAnswer({ expected }: Judgement): bigint {
  let largest = 0n;
  for (const token of expected ? tokensOf(expected) : [])
    largest = maxOf(largest, magnitude(asInteger(token) ?? 0n));
  return largest;
}
