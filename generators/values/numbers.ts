import { primeUpTo } from "../../format/values/primes.js";
import { contains, magnitude, type Range } from "../../format/values/ranges.js";
import type { Random } from "../../foundation/random.js";

/** Values at which a type runs out, or a favourite infinity or modulus lies. */
export const BOUNDARIES: readonly { readonly name: string; readonly value: bigint }[] = [
  { name: "2^7", value: 2n ** 7n },
  { name: "2^8", value: 2n ** 8n },
  { name: "2^15", value: 2n ** 15n },
  { name: "2^16", value: 2n ** 16n },
  { name: "2^24", value: 2n ** 24n },
  { name: "1e9", value: 10n ** 9n },
  { name: "0x3f3f3f3f", value: 0x3f3f3f3fn },
  { name: "2^31", value: 2n ** 31n },
  { name: "2^32", value: 2n ** 32n },
  { name: "2^53", value: 2n ** 53n },
];

/** A number where that is exact and so quicker, and a bigint elsewhere. */
export type Integer = number | bigint;

/** The kinds of value that one range can give. */
export class Values {
  readonly min: Integer;
  readonly max: Integer;
  readonly count: bigint;
  private readonly isNarrow: boolean;
  private readonly boundaries: bigint[] = [];

  /** `span` is about the longest distance in the input, such as n + m for a grid. */
  constructor(
    readonly random: Random,
    readonly range: Range,
    readonly span: number,
  ) {
    this.count = range.max - range.min + 1n;
    this.isNarrow = range.min >= -0x80000000n && range.max <= 0x7fffffffn;
    this.min = this.isNarrow ? Number(range.min) : range.min;
    this.max = this.isNarrow ? Number(range.max) : range.max;
    if (this.count < 2 ** 12) return;
    for (const { value } of BOUNDARIES) {
      if (contains(range, value) || contains(range, -value)) this.boundaries.push(value);
    }
  }

  uniform(): Integer {
    const { random, min, max } = this;
    return this.isNarrow
      ? random.between(Number(min), Number(max))
      : this.range.min + random.belowBig(this.count);
  }

  tiny(): Integer {
    return this.nearestZero(this.random.below(this.random.oneIn(2) ? 3 : 9));
  }

  /** Where a distance decides the answer. */
  withinSpan(): Integer {
    return this.nearestZero(this.random.below(this.span + 1));
  }

  nearTop(): Integer {
    const { max } = this;
    return this.fit(typeof max === "number" ? max - this.slack() : max - BigInt(this.slack()));
  }

  nearBottom(): Integer {
    return this.fromBottom(this.slack());
  }

  nearEnd(): Integer {
    return this.random.oneIn(2) ? this.nearTop() : this.nearBottom();
  }

  nearBoundary(): Integer {
    if (this.boundaries.length === 0) return this.uniform();
    return this.signed(this.random.pick(this.boundaries) + BigInt(this.random.between(-2, 3)));
  }

  /** Wraps to a small number in 32 bits, which uniform values all but never do. */
  justPastMultipleOf2To32(): Integer {
    if (this.isNarrow) return this.uniform();
    const multiple = this.random.oneIn(2) ? 1n << 32n : (BigInt(this.uniform()) >> 32n) << 32n;
    return this.fit(multiple + BigInt(this.random.below(this.random.oneIn(2) ? 2 : this.span + 1)));
  }

  logUniform(): Integer {
    const halvings = this.random.below(Math.ceil(Math.log2(Number(this.count))));
    const value = this.uniform();
    return this.fit(typeof value === "number" ? value >> halvings : value >> BigInt(halvings));
  }

  /** Beside a square, a cube, a prime, a triangular number, or a power of two or ten. */
  special(): Integer {
    const { random } = this;
    const near = magnitude(BigInt(random.oneIn(2) ? this.logUniform() : this.uniform()));
    const root = (degree: number): bigint => BigInt(Math.floor(Number(near) ** (1 / degree)));
    const power = (base: bigint): bigint => base ** BigInt(near.toString(Number(base)).length - 1);
    const kinds = [
      () => root(2) ** 2n,
      () => root(2) ** 2n,
      () => root(3) ** 3n,
      () => (root(2) * (root(2) + 1n)) / 2n,
      () => primeUpTo(near),
      () => primeUpTo(root(2)) ** 2n,
      () => power(2n),
      () => power(10n),
    ];
    return this.signed(random.pick(kinds)() + BigInt(random.pick([-1, 0, 0, 1])));
  }

  /** Every kind above, but the special. */
  mixed(): Integer {
    const roll = this.random.below(10);
    if (roll < 1) return this.tiny();
    if (roll < 3) return this.withinSpan();
    if (roll < 6) return this.nearBoundary();
    if (roll < 7) return this.justPastMultipleOf2To32();
    if (roll < 8) return this.nearEnd();
    return roll < 9 ? this.logUniform() : this.uniform();
  }

  /** Mostly none, so that the ends themselves are common, but enough for both parities. */
  private slack(): number {
    return Math.max(0, this.random.between(-3, 2));
  }

  fromBottom(offset: number): Integer {
    const { min } = this;
    return this.fit(typeof min === "number" ? min + offset : min + BigInt(offset));
  }

  nearestZero(offset: number): Integer {
    return this.min >= 0 ? this.fromBottom(offset) : this.signed(offset);
  }

  private signed(value: Integer): Integer {
    return this.fit(this.min < 0 && this.random.oneIn(2) ? -value : value);
  }

  fit(value: Integer): Integer {
    return value >= this.min && value <= this.max ? value : this.uniform();
  }
}
