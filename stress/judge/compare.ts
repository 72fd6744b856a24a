const REAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;

export interface Difference {
  /** Counted from 0. */
  readonly index: number;
  readonly expected: string | undefined;
  readonly actual: string | undefined;
}

export function tokensOf(output: string): string[] {
  return output.match(/\S+/g) ?? [];
}

/** Compares by tokens. With a tolerance, real numbers match within that absolute or relative error. */
export function firstDifference(
  expected: string,
  actual: string,
  tolerance?: number,
): Difference | undefined {
  if (expected === actual) return undefined;
  const [want, got] = [tokensOf(expected), tokensOf(actual)];
  for (let index = 0; index < Math.max(want.length, got.length); index++) {
    if (
      want[index] === got[index] ||
      (tolerance !== undefined && isClose(want[index], got[index], tolerance))
    )
      continue;
    return { index, expected: want[index], actual: got[index] };
  }
  return undefined;
}

function isClose(expected = "", actual = "", tolerance = 0): boolean {
  if (!REAL.test(expected) || !REAL.test(actual)) return false;
  // The sliver keeps a difference of exactly the tolerance from failing by rounding.
  return (
    Math.abs(Number(expected) - Number(actual)) <=
    tolerance * (1 + 1e-9) * Math.max(1, Math.abs(Number(expected)))
  );
}

export function asInteger(token: string | undefined): bigint | undefined {
  return token !== undefined && INTEGER.test(token) ? BigInt(token) : undefined;
}
