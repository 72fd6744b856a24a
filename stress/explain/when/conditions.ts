/** The simple conditions on some features that are worth trying, given their values in one test case or query of a failing input. */

import { MODULO } from "../../../format/values/operators.js";
import { magnitude, maxOf, minOf } from "../../../format/values/ranges.js";
import { realSpelling } from "../../../format/values/spelling.js";
import type { Feature } from "./features.js";

/** The values of the features in one test case or query. One that is no number has none. */
export type FeatureValues = readonly (bigint | undefined)[];

export interface Condition {
  readonly text: string;
  readonly cost: number;
  /** The features that it looks at. */
  readonly uses: readonly number[];
  /** It has a number that is neither small nor in a program. */
  readonly isArbitrary?: boolean;
}

const RELATION_COSTS = Object.entries({ "==": 0, "<": 0.1, ">": 0.1, "<=": 0.2, ">=": 0.2, "!=": 0.3 });
const SMALL_VALUE = 12n;
const MODULI = [2n, 3n, 4n, 10n, 100n];

/** The least and the greatest value of a feature among the failures, where a passing input has the very next one. */
export function edgesOf(failing: bigint[], passing: bigint[]): bigint[] {
  if (failing.length === 0) return [];
  const [least, greatest] = [failing.reduce(minOf), failing.reduce(maxOf)];
  return [
    ...(passing.includes(least - 1n) ? [least] : []),
    ...(passing.includes(greatest + 1n) ? [greatest] : []),
  ];
}

/**
 * `constants` are those of the programs, and `edges` those of each feature. Any other large value is a threshold only if
 * shrinking has brought it to the very edge.
 */
export function conditionsOn(
  features: Feature[],
  example: FeatureValues,
  { constants, edges, isShrunk }: { constants: readonly bigint[]; edges: bigint[][]; isShrunk: boolean },
): Condition[] {
  const found: Condition[] = [];
  for (const [at, { name, text, cost, cases, decimals, meaning }] of features.entries()) {
    const add = (condition: string, extra: number, { to = at, isArbitrary = false } = {}): void =>
      void found.push({ text: condition, cost: cost + extra, uses: [at, to], isArbitrary });
    for (const condition of cases ?? []) add(condition, 0);
    const value = example[at];
    if (value === undefined) continue;
    const format = decimals ? realSpelling(decimals).format : String;
    const own = magnitude(value) <= SMALL_VALUE ? [value] : isShrunk ? [value, -value] : [];
    for (const bound of new Set([
      0n,
      1n,
      ...(meaning === "label" ? [] : [...own, ...edges[at], ...constants]),
    ])) {
      const isUsual = magnitude(bound) < 3n || constants.includes(bound);
      const strangeness = bound === 0n ? 0 : isUsual ? 0.5 : 1;
      // A number from nowhere stands for something else, such as how large the answer grows, unless it fits closely.
      const isArbitrary = !isUsual && magnitude(bound) > SMALL_VALUE;
      for (const [symbol, extra] of RELATION_COSTS)
        add(`${text} ${symbol} ${format(bound)}`, extra + strangeness, { isArbitrary });
    }
    const moduli = { label: [], member: [], total: [2n], own: [...MODULI, ...constants] }[meaning ?? "own"];
    for (const modulus of decimals ? [] : new Set(moduli)) {
      const extra = modulus === 2n ? 1 : 2;
      const reduced = `${text} % ${modulus}`;
      add(`${reduced} == ${MODULO.apply(value, modulus)}`, extra);
      for (const bound of modulus > 10n ? new Set([10n, ...constants]) : [])
        add(`${reduced} < ${bound}`, extra + 0.5);
      add(`${reduced} != 0`, extra + 0.3);
    }
    for (const [to, other] of features.entries()) {
      if (to === at || example[to] === undefined || other.decimals !== decimals) continue;
      // The end of one list has no bearing on that of another, nor has a label on a total.
      if (meaning === "member" && other.meaning === "member" && name !== other.name) continue;
      if (meaning && other.meaning && meaning !== other.meaning) continue;
      const relate = (rest: string, extra: number): void =>
        add(`${text} ${rest}`, other.cost + extra, { to });
      for (const [symbol, extra] of to > at ? RELATION_COSTS : []) relate(`${symbol} ${other.text}`, extra);
      if (decimals) continue;
      relate(`== ${other.text} + 1`, 1);
      if ((meaning && meaning !== "total") || other.meaning) continue;
      relate(`% ${other.text} == 0`, 1);
      relate(`% ${other.text} != 0`, 1.3);
    }
  }
  return found;
}
