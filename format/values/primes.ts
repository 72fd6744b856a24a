/** With these bases, the Miller–Rabin test is exact for every 64-bit integer. */
const BASES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

/** These three are enough below 4,759,123,141 (Jaeschke, 1993). */
const FEW_BASES = { bases: [2n, 7n, 61n], below: 4_759_123_141n };

function powerModulo(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (let [square, left] = [base, exponent]; left > 0n; square = (square * square) % modulus, left >>= 1n) {
    if (left & 1n) result = (result * square) % modulus;
  }
  return result;
}

export function isPrime(value: bigint): boolean {
  if (value < 2n || BASES.some((base) => value % base === 0n)) return BASES.includes(value);
  if (value < 41n * 41n) return true;
  let [odd, twos] = [value - 1n, 0];
  for (; odd % 2n === 0n; odd /= 2n) twos++;
  return (value < FEW_BASES.below ? FEW_BASES.bases : BASES).every((base) => {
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
