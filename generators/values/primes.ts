/** With these bases, the Miller–Rabin test is exact for every 64-bit integer. */
const BASES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

function powerModulo(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (let [square, left] = [base, exponent]; left > 0n; square = (square * square) % modulus, left >>= 1n) {
    if (left & 1n) result = (result * square) % modulus;
  }
  return result;
}

function isPrime(value: bigint): boolean {
  if (value < 2n || BASES.some((base) => value % base === 0n)) return BASES.includes(value);
  let [odd, twos] = [value - 1n, 0];
  for (; odd % 2n === 0n; odd /= 2n) twos++;
  return BASES.every((base) => {
    let power = powerModulo(base, odd, value);
    if (power === 1n) return true;
    for (let step = 1; step < twos && power !== value - 1n; step++) power = (power * power) % value;
    return power === value - 1n;
  });
}

/** 2, for anything smaller. */
export function primeUpTo(limit: bigint): bigint {
  let prime = limit;
  while (prime > 2n && !isPrime(prime)) prime--;
  return prime < 2n ? 2n : prime;
}

const SMALL_PRIMES = [...BASES, 41n, 43n, 47n, 53n];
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
