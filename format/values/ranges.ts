export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

export const minOf = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const maxOf = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
export const ascending = (a: bigint, b: bigint): number => (a < b ? -1 : a > b ? 1 : 0);

/** Wider than any product of a format's integers. */
export const ANY: Range = { min: -(2n ** 1024n), max: 2n ** 1024n };
export const exactly = (value: bigint): Range => ({ min: value, max: value });
export const isEmpty = ({ min, max }: Range): boolean => min > max;
/** How many values it holds. */
export const widthOf = ({ min, max }: Range): bigint => max - min + 1n;

export function clamp(value: bigint, { min, max }: Range): bigint {
  return minOf(maxOf(value, min), max);
}

export function contains({ min, max }: Range, value: bigint): boolean {
  return min <= value && value <= max;
}

/** As a signed integer. */
export function fitsInBits(bits: number, { min, max }: Range): boolean {
  return BigInt.asIntN(bits, min) === min && BigInt.asIntN(bits, max) === max;
}

export function intersect(a: Range, b: Range): Range {
  return { min: maxOf(a.min, b.min), max: minOf(a.max, b.max) };
}

export function hull(a: Range, b: Range): Range {
  return { min: minOf(a.min, b.min), max: maxOf(a.max, b.max) };
}

/** Cuts from each end of a range what cannot be. `mayHold` must say yes to any range that holds a good value. */
export function trim(range: Range, mayHold: (part: Range) => boolean): Range {
  if (isEmpty(range) || !mayHold(range)) return { min: range.min, max: range.min - 1n };
  const cut = (length: bigint, mayHoldFirst: (count: bigint) => boolean): bigint => {
    // Most ends lose little, so the steps start small.
    let [low, high] = [0n, 0n];
    while (high < length && !mayHoldFirst(high)) [low, high] = [high + 1n, minOf(length, 16n * high + 1n)];
    while (low < high) {
      const middle = (low + high) / 2n;
      if (mayHoldFirst(middle)) high = middle;
      else low = middle + 1n;
    }
    return low;
  };
  const min =
    range.min + cut(range.max - range.min, (count) => mayHold({ min: range.min, max: range.min + count }));
  const max =
    range.max - cut(range.max - min, (count) => mayHold({ min: range.max - count, max: range.max }));
  return { min, max };
}

export const farthestFromZero = (values: readonly bigint[]): bigint =>
  values.reduce((a, b) => (magnitude(b) > magnitude(a) ? b : a), 0n);
