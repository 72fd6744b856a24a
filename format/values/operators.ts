/** Exact integer arithmetic. Division rounds down, and a remainder has the sign of its divisor. */

import {
  ANY,
  clamp,
  contains,
  exactly,
  hull,
  intersect,
  isEmpty,
  magnitude,
  maxOf,
  minOf,
  type Range,
} from "./ranges.js";

export interface Operator {
  /** As the notation writes it. */
  readonly symbol: string;
  apply(left: bigint, right: bigint): bigint;
  interval(left: Range, right: Range): Range;
  /** Where one operand must lie for the result to lie in the target. There may be several places, or none known. */
  aim(target: Range, operand: { own: bigint; other: bigint; isLeft: boolean }): Range[];
}

/** It divides by zero, or indexes outside a list. Made once, since a stack trace costs more than a rule. */
export const UNDEFINED: Error = new Error("the expression has no value");

function floorDivide(a: bigint, b: bigint): bigint {
  if (b === 0n) throw UNDEFINED;
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}

const ceilDivide = (a: bigint, b: bigint): bigint => -floorDivide(-a, b);
const modulo = (a: bigint, b: bigint): bigint => a - b * floorDivide(a, b);
const moved = ({ min, max }: Range, by: bigint): Range => ({ min: min + by, max: max + by });
const negated = ({ min, max }: Range): Range => ({ min: -max, max: -min });
const largestMagnitude = ({ min, max }: Range): bigint => maxOf(-min, max);

/** For an operation that is monotonic in each operand. */
function atCorners(apply: Operator["apply"], a: Range, b: Range): Range {
  const corners = [apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max)];
  return { min: corners.reduce(minOf), max: corners.reduce(maxOf) };
}

export const PLUS: Operator = {
  symbol: "+",
  apply: (a, b) => a + b,
  interval: (a, b) => ({ min: a.min + b.min, max: a.max + b.max }),
  aim: (target, { other }) => [moved(target, -other)],
};

export const MINUS: Operator = {
  symbol: "-",
  apply: (a, b) => a - b,
  interval: (a, b) => PLUS.interval(a, negated(b)),
  aim: (target, { other, isLeft }) => [moved(isLeft ? target : negated(target), other)],
};

export const TIMES: Operator = {
  symbol: "*",
  apply: (a, b) => a * b,
  interval: (a, b) =>
    a.min >= 0n && b.min >= 0n ? { min: a.min * b.min, max: a.max * b.max } : atCorners(TIMES.apply, a, b),
  aim(target, { other }) {
    if (other === 0n) return [];
    const { min, max } = other > 0n ? target : negated(target);
    return [{ min: ceilDivide(min, magnitude(other)), max: floorDivide(max, magnitude(other)) }];
  },
};

export const DIVIDE: Operator = {
  symbol: "/",
  apply: floorDivide,
  interval(a, b) {
    const divisors = [intersect(b, { ...ANY, max: -1n }), intersect(b, { ...ANY, min: 1n })].filter(
      (part) => !isEmpty(part),
    );
    return divisors.length > 0
      ? divisors.map((part) => atCorners(floorDivide, a, part)).reduce(hull)
      : exactly(0n);
  },
  aim: ({ min, max }, { other, isLeft }) =>
    isLeft && other > 0n ? [{ min: min * other, max: (max + 1n) * other - 1n }] : [],
};

export const MODULO: Operator = {
  symbol: "%",
  apply: modulo,
  interval(a, b) {
    const isOnePeriod =
      b.min === b.max && b.min !== 0n && floorDivide(a.min, b.min) === floorDivide(a.max, b.min);
    if (isOnePeriod) return { min: modulo(a.min, b.min), max: modulo(a.max, b.min) };
    return { min: minOf(0n, b.min + 1n), max: maxOf(0n, b.max - 1n) };
  },
  aim(target, { own, other, isLeft }) {
    if (!isLeft || other <= 0n) return [];
    const here = moved(intersect(target, { min: 0n, max: other - 1n }), own - modulo(own, other));
    return [here, moved(here, other), moved(here, -other)];
  },
};

export const POWER: Operator = {
  symbol: "^",
  apply(a, b) {
    if (b < 0n) throw UNDEFINED;
    return magnitude(a) <= 1n && b > 2n ? a ** (2n - (b % 2n)) : a ** b;
  },
  interval(a, b) {
    const exponents = { min: maxOf(0n, b.min), max: maxOf(0n, b.max) };
    if (a.min >= 0n) return atCorners(POWER.apply, a, exponents);
    if (a.min === a.max && b.min === b.max) return exactly(POWER.apply(a.min, exponents.min));
    const max = POWER.apply(largestMagnitude(a), exponents.max);
    return { min: b.min === b.max && b.min % 2n === 0n ? 0n : -max, max };
  },
  aim: () => [],
};

export const MIN: Operator = {
  symbol: "min",
  apply: minOf,
  interval: (a, b) => ({ min: minOf(a.min, b.min), max: minOf(a.max, b.max) }),
  aim: (target, { other }) => [other > target.max ? target : { ...ANY, min: target.min }],
};

export const MAX: Operator = {
  symbol: "max",
  apply: maxOf,
  interval: (a, b) => ({ min: maxOf(a.min, b.min), max: maxOf(a.max, b.max) }),
  aim: (target, { other }) => [other < target.min ? target : { ...ANY, max: target.max }],
};

/** Of its left operand. */
export const ABS: Operator = {
  symbol: "abs",
  apply: magnitude,
  interval: (a) => ({ min: magnitude(clamp(0n, a)), max: largestMagnitude(a) }),
  aim: ({ min, max }) => (min <= 0n ? [{ min: -max, max }] : [{ min, max }, negated({ min, max })]),
};

/** Of two conditions. The right one is not evaluated where the left settles it, so that the left may guard an index. */
export const AND: Operator = { ...MIN, symbol: "and" };

export function greatestCommonDivisor(a: bigint, b: bigint): bigint {
  let [divisor, rest] = [magnitude(a), magnitude(b)];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return divisor;
}

export const GCD: Operator = {
  symbol: "gcd",
  apply: greatestCommonDivisor,
  interval: (a, b) =>
    a.min === a.max && b.min === b.max
      ? exactly(greatestCommonDivisor(a.min, b.min))
      : { min: 0n, max: maxOf(largestMagnitude(a), largestMagnitude(b)) },
  // Coprime numbers are never far apart, and neither are those with a given divisor.
  aim: (target, { own, other }) =>
    [1n, -1n, 2n, -2n, 3n, -3n, 4n, -4n]
      .map((step) => (own / maxOf(1n, target.min) + step) * maxOf(1n, target.min))
      .filter((value) => contains(target, greatestCommonDivisor(value, other)))
      .map(exactly),
};

/** By each way in which a format may write one. */
export const OPERATORS: Record<string, Operator> = {
  ...Object.fromEntries(
    [PLUS, MINUS, TIMES, DIVIDE, MODULO, MIN, MAX, ABS, GCD].map((own) => [own.symbol, own]),
  ),
  "−": MINUS,
  "·": TIMES,
  "×": TIMES,
};
