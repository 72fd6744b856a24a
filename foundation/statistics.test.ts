import { expect, test } from "vitest";
import {
  estimateMedian,
  growthExponent,
  independentRatio,
  median,
  pairedRatio,
  spread,
} from "./statistics.js";

const upTo = (count: number) => Array.from({ length: count }, (_, index) => count - index);

test("the median", () => {
  expect([median([9, 1, 2]), median([10, 1, 2, 4])]).toEqual([2, 3]);
});

// The ranks are those of the sign test's tables.
test.each([
  [6, 1, 6],
  [8, 1, 8],
  [9, 2, 8],
  [12, 3, 10],
  [20, 6, 15],
  [100, 40, 61],
])("the interval of %i samples runs from rank %i to rank %i", (count, low, high) => {
  expect(estimateMedian(upTo(count)).interval).toEqual({ low, high });
});

test("too few samples give no interval, rather than one of no width", () => {
  for (const count of [1, 3, 5]) expect(estimateMedian(upTo(count)).interval).toBeUndefined();
  expect(independentRatio([1, 2, 3], [4, 5, 6]).interval).toBeUndefined();
});

test("pairing cancels noise that hits both", () => {
  const noise = [1, 5, 2, 9, 3, 7];
  expect(
    pairedRatio(
      noise.map((value) => 2 * value),
      noise,
    ),
  ).toEqual({ value: 2, interval: { low: 2, high: 2 } });
});

// U is the critical value of the Mann–Whitney test, two-sided at 5%.
test.each([
  [4, 4, 0],
  [5, 5, 2],
  [3, 9, 2],
  [9, 9, 17],
  [10, 10, 23],
])("samples of %i and %i lose %i ratios from each end", (first, second, u) => {
  const [above, below] = [
    upTo(first).map((value) => 2 ** (value * second)),
    upTo(second).map((value) => 2 ** value),
  ];
  const { interval } = independentRatio(above, below);
  expect(interval).toEqual({ low: 2 ** u, high: 2 ** (first * second - 1 - u) });
});

test("the growth exponent", () => {
  expect(growthExponent([10, 100, 1000].map((x) => [x, 3 * x ** 1.5]))).toBeCloseTo(1.5, 10);
  expect(
    growthExponent([
      [1, 1],
      [2, 2],
    ]),
  ).toBeUndefined();
});

test("the spread passes over outliers", () => {
  expect(spread([1, 9, 10, 11, 99])).toBeCloseTo(0.2);
});
