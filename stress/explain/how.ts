/** How the answers are wrong, where every wrong one is so in the same way. */

import { isDeepStrictEqual } from "node:util";
import { comparableTokens } from "../../judge/compare.js";
import type { Evidence, Way } from "../../judge/findings/evidence.js";
import { differenceOf, isWrong, type Judgement } from "../../judge/judge.js";
import { type Miss, missesOf } from "../further-tests/misses.js";

const LEAST_ANSWERS = 5;

const startsWith = (whole: string[], part: string[]): boolean =>
  part.every((token, at) => token === whole[at]);

/** Whether some of the whole's tokens, in their order, are the part. */
function isPartOf(part: string[], whole: string[]): boolean {
  return (
    part.length < whole.length &&
    whole.reduce((at, token) => at + Number(token === part[at]), 0) === part.length
  );
}

function waysOf(judgement: Judgement): Way[] {
  if (!judgement.expected || !judgement.actual) return [];
  const [expected, actual] = comparableTokens(judgement.expected, judgement.actual, judgement.leniency);
  const misses = missesOf(judgement) ?? [];
  const each = (holds: (miss: Miss) => boolean): boolean => misses.length > 0 && misses.every(holds);
  const by = misses.length > 0 ? misses[0].actual - misses[0].expected : 0n;
  const ways: (Way | false)[] = [
    actual.length === 0 && { kind: "nothing" },
    expected.join("") === actual.join("") && { kind: "spacing" },
    expected.toSorted().join(" ") === actual.toSorted().join(" ") && { kind: "order" },
    actual.length > expected.length && startsWith(actual, expected) && { kind: "goes-on" },
    actual.length < expected.length && startsWith(expected, actual) && { kind: "stops" },
    isPartOf(expected, actual) && { kind: "extra" },
    isPartOf(actual, expected) && { kind: "missing" },
    each((miss) => miss.actual - miss.expected === by) && { kind: "offset", by },
    each((miss) => miss.actual === -miss.expected) && { kind: "sign" },
    each((miss) => miss.actual === 2n * miss.expected) && { kind: "double" },
    actual.length === 1 &&
      expected.length === 1 && { kind: "constant", token: differenceOf(judgement)?.actual ?? "" },
  ];
  return ways.filter((way) => way !== false);
}

export function findHow(tests: Judgement[]): Evidence | undefined {
  const [first = [], ...others] = tests.filter(isWrong).map(waysOf);
  const answers = others.length + 1;
  const way = first.find((one) =>
    others.every((ways) => ways.some((other) => isDeepStrictEqual(one, other))),
  );
  return way && answers >= LEAST_ANSWERS ? { kind: "way", way, answers } : undefined;
}
