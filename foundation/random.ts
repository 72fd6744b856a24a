import { randomInt } from "node:crypto";
import seedrandom from "seedrandom";

export function freshSeed(): number {
  return randomInt(1_000_000);
}

/** A stream of random numbers that depends on its key alone. */
export class Random {
  /** 32 random bits, as a signed integer. */
  readonly word: () => number;

  constructor(key: string) {
    // The default algorithm gives "1", "11" and "111" one stream, and the xorshifts correlate on close keys.
    this.word = seedrandom.tychei(key).int32;
  }

  /** In [0, 1). */
  fraction(): number {
    return (this.word() >>> 0) / 2 ** 32;
  }

  /** One of 0..count−1. The count is at most 2^32. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  between(min: number, max: number): number {
    return min + this.below(max - min + 1);
  }

  /** One of 0..count−1, for a count of up to 2^64. */
  belowBig(count: bigint): bigint {
    const bits = (BigInt(this.word() >>> 0) << 32n) | BigInt(this.word() >>> 0);
    const value = bits % count;
    // The last, partial run of 64-bit values would favour the low results.
    return bits - value + count > 2n ** 64n ? this.belowBig(count) : value;
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.below(choices.length)];
  }

  shuffle<List extends { length: number; [index: number]: unknown }>(list: List): List {
    for (let index = list.length - 1; index > 0; index--) {
      const other = this.below(index + 1);
      [list[index], list[other]] = [list[other], list[index]];
    }
    return list;
  }
}

/** A list to pick from, in which each name stands as often as its share. */
export function byShares<Name extends string>(shares: Record<Name, number>): Name[] {
  return Object.entries<number>(shares).flatMap(([name, share]) => Array(share).fill(name));
}
