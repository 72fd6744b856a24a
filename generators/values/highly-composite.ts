const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n, 43n, 47n, 53n];
const mostComposite = new Map<bigint, bigint>();

/** The least number up to the limit that has the most divisors. Its exponents never rise, so there are few to try. */
export function highlyCompositeUpTo(limit: bigint): bigint {
  const known = mostComposite.get(limit);
  if (known) return known;
  let best = { value: 1n, divisors: 1 };
  const extend = (at: number, value: bigint, divisors: number, most: number): void => {
    if (divisors > best.divisors || (divisors === best.divisors && value < best.value))
      best = { value, divisors };
    const prime = SMALL_PRIMES[at];
    for (let exponent = 1, next = value * prime; exponent <= most && next <= limit; exponent++, next *= prime)
      extend(at + 1, next, divisors * (exponent + 1), exponent);
  };
  extend(0, 1n, 1, Number.POSITIVE_INFINITY);
  mostComposite.set(limit, best.value);
  return best.value;
}
