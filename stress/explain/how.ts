/** How the answers are wrong, where every wrong one is so in the same way. */

import { magnitude } from "../../format/values/ranges.js";
import { quoted } from "../../foundation/errors.js";
import { type Miss, missesOf } from "../causes/numbers/misses.js";
import { isWrong } from "../causes/prober.js";
import { tokensOf } from "../judge/compare.js";
import type { Judgement } from "../judge/judge.js";

const LEAST_ANSWERS = 5;
/** That every answer errs in one direction is likelier by chance. */
const LEAST_FOR_A_DIRECTION = 12;

interface Answers {
  readonly expected: string[];
  readonly actual: string[];
  readonly misses?: Miss[];
}

const startsWith = (whole: string[], part: string[]): boolean =>
  part.every((token, at) => token === whole[at]);

/** Whether some of the whole's tokens, in their order, are the part. */
function isPartOf(part: string[], whole: string[]): boolean {
  return (
    part.length < whole.length &&
    whole.reduce((at, token) => at + Number(token === part[at]), 0) === part.length
  );
}

function wayOf({ expected, actual, misses = [] }: Answers): string[] {
  const differences = new Set(misses.map((miss) => miss.actual - miss.expected));
  const [difference] = differences;
  const ways = [
    actual.length === 0 && "it prints nothing",
    expected.join("") === actual.join("") && "it prints the right characters, spaced differently",
    expected.toSorted().join(" ") === actual.toSorted().join(" ") &&
      "it prints the right tokens in another order",
    actual.length > expected.length &&
      startsWith(actual, expected) &&
      "it prints the right answer, and then more",
    actual.length < expected.length &&
      startsWith(expected, actual) &&
      "it stops before the end of the answer",
    isPartOf(expected, actual) && "it prints extra lines or tokens among the right ones",
    isPartOf(actual, expected) && "it leaves out lines or tokens",
    differences.size === 1 &&
      `each wrong number is ${magnitude(difference)} too ${difference > 0n ? "large" : "small"}`,
    misses.length > 0 &&
      misses.every((miss) => miss.actual === -miss.expected) &&
      "each wrong number has the wrong sign",
    misses.length > 0 &&
      misses.every((miss) => miss.actual === 2n * miss.expected) &&
      "each wrong number is twice the right one",
    actual.length === 1 && expected.length === 1 && `it prints ${quoted(actual[0])}`,
  ];
  return ways.filter((way) => way !== false);
}

export function findHow(probes: Judgement[]): string | undefined {
  const wrong = probes.filter(isWrong);
  if (wrong.length < LEAST_ANSWERS) return undefined;
  const answers: Answers[] = [];
  for (const probe of wrong) {
    if (!probe.expected || !probe.actual) return undefined;
    answers.push({
      expected: [...tokensOf(probe.expected)],
      actual: [...tokensOf(probe.actual)],
      misses: missesOf(probe),
    });
  }
  const [first, ...others] = answers.map(wayOf);
  const erring = (sign: bigint): boolean =>
    wrong.length >= LEAST_FOR_A_DIRECTION &&
    answers.every(({ misses }) => misses?.every(({ expected, actual }) => sign * actual > sign * expected));
  const way =
    first.find((one) => others.every((ways) => ways.includes(one))) ??
    (erring(1n)
      ? "each wrong number is too large"
      : erring(-1n)
        ? "each wrong number is too small"
        : undefined);
  return way && `${way}, in all ${wrong.length} wrong answers`;
}
