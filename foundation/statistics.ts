/** Times are skewed and have outliers, so nothing here assumes a distribution. */

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export interface Estimate {
  readonly value: number;
  /** At least 95%. Absent when there are too few samples for one. */
  readonly interval?: Interval;
}

const TAIL = 0.025;

const sorted = (values: readonly number[]): number[] => values.toSorted((a, b) => a - b);

export function median(values: readonly number[]): number {
  const order = sorted(values);
  return (order[(order.length - 1) >> 1] + order[order.length >> 1]) / 2;
}

/** The values left when the same number is cut from each end, for as long as the chances cut add up to a tail. */
function trimmed(values: readonly number[], chances: number[]): Estimate {
  const order = sorted(values);
  let cut = -1;
  for (let tail = chances[0]; tail <= TAIL; tail += chances[cut + 1]) cut++;
  const interval = cut < 0 ? undefined : { low: order[cut], high: order[order.length - 1 - cut] };
  return { value: median(order), interval };
}

/** The median, with the interval of the sign test. That takes six samples. */
export function estimateMedian(samples: readonly number[]): Estimate {
  const chances = [2 ** -samples.length];
  for (let k = 1; k <= samples.length; k++) chances.push((chances[k - 1] * (samples.length - k + 1)) / k);
  return trimmed(samples, chances);
}

/** For samples taken side by side, round by round, so that noise which hit both cancels out. */
export function pairedRatio(numerators: readonly number[], denominators: readonly number[]): Estimate {
  const rounds = Math.min(numerators.length, denominators.length);
  return estimateMedian(
    Array.from({ length: rounds }, (_, round) => numerators[round] / denominators[round]),
  );
}

/** For samples from different runs: the Hodges–Lehmann ratio, with the interval of the Mann–Whitney test. */
export function independentRatio(numerators: readonly number[], denominators: readonly number[]): Estimate {
  const ratios = numerators.flatMap((numerator) =>
    denominators.map((denominator) => numerator / denominator),
  );
  return trimmed(ratios, mannWhitneyChances(numerators.length, denominators.length));
}

/** The chance of each value of U for two samples of one distribution. */
function mannWhitneyChances(first: number, second: number): number[] {
  // row[j] is the distribution for samples of i and j values. The largest value belongs to one or the other.
  let row = Array.from({ length: second + 1 }, () => [1]);
  for (let i = 1; i <= first; i++) {
    const next = [[1]];
    for (let j = 1; j <= second; j++) {
      const chance = (_: unknown, u: number): number =>
        (i * (row[j][u - j] ?? 0) + j * (next[j - 1][u] ?? 0)) / (i + j);
      next.push(Array.from({ length: i * j + 1 }, chance));
    }
    row = next;
  }
  return row[second];
}

/** The k in y ≈ c·x^k, by least squares on the logarithms. That takes three points. */
export function growthExponent(points: readonly (readonly [x: number, y: number])[]): number | undefined {
  const logs = points.filter(([, y]) => y > 0).map(([x, y]) => [Math.log(x), Math.log(y)]);
  return logs.length < 3 ? undefined : slopeOf(logs);
}

/** Of the line that fits these points by least squares. */
export function slopeOf(points: readonly number[][]): number {
  const mean = (of: (point: number[]) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [meanX, meanY] = [mean(([x]) => x), mean(([, y]) => y)];
  return mean(([x, y]) => (x - meanX) * (y - meanY)) / mean(([x]) => (x - meanX) ** 2);
}

/** The width of the middle half of the samples, as a share of their median. */
export function spread(samples: readonly number[]): number {
  const order = sorted(samples);
  const quarter = order.length >> 2;
  return (order[order.length - 1 - quarter] - order[quarter]) / median(order);
}

export const largest = (values: Int32Array): number =>
  values.reduce((most, value) => Math.max(most, value), 0);
