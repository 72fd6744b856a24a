/** The fast path of the reader: rows of plain integers. It leaves anything unusual to the careful path. */

import * as table from "../table.js";
import type { Range } from "../values/ranges.js";
import type { Scanner } from "./scanner.js";

const { HIGH, LOW, halvesOf } = table;

/** A value is read only where this many bytes are left, so that no read needs a check of its own. */
const LONGEST = 24;
const POWERS_OF_TEN = Int32Array.of(1, 10, 100, 1000);

export interface FastColumn {
  /** The column itself, or the halves of a 64-bit one. */
  readonly words: Int32Array;
  readonly isWide: boolean;
  readonly min: number;
  readonly max: number;
}

export function fastColumn(column: table.Column, { min, max }: Range): FastColumn {
  const isWide = column instanceof BigInt64Array;
  // Rounding could carry a value onto an end of the range, so a large end itself goes the careful way.
  const inwards = (end: bigint, direction: number): number =>
    Number(end) + (Number.isSafeInteger(Number(end)) ? 0 : direction * 2048);
  return { words: isWide ? halvesOf(column) : column, isWide, min: inwards(min, 1), max: inwards(max, -1) };
}

/**
 * Reads rows from `first` on, and returns the row at which it stopped. A value is a sign and up to 18 digits. It is
 * kept twice: rounded, in a double, and as its exact low half, in wrapping arithmetic.
 *
 * Most processes read one input, while V8 is still compiling this loop. It would compile each helper twice, by itself
 * and inside the loop, and fetch each outer constant at every use. So the function has neither.
 */
export function readRowsFast(scanner: Scanner, columns: FastColumn[], first: number, end: number): number {
  const SPACE = 32;
  const LINE_FEED = 10;
  const CARRIAGE_RETURN = 13;
  const MINUS = 45;
  const MAX_DIGITS = 18;
  const powers = POWERS_OF_TEN;
  const { codes } = scanner;
  const last = (codes.byteLength - LONGEST) | 0;
  const width = columns.length | 0;
  let at = scanner.at | 0;
  let row = first | 0;
  let index = 0;
  while (row < end && at < last) {
    const lead = codes.getUint8(at);
    if (lead === SPACE || lead === LINE_FEED || lead === CARRIAGE_RETURN) {
      at = (at + 1) | 0;
      continue;
    }
    const sign = lead === MINUS ? -1 : 1;
    const start = (at - (sign >> 1)) | 0;
    let rounded = 0;
    let low = 0;
    let count = 4;
    for (at = start; count === 4 && ((at - start) | 0) <= MAX_DIGITS; at = (at + count) | 0) {
      let digits = codes.getInt32(at, true) ^ 0x30303030;
      let scale = 10_000;
      // A byte over 9 has a high bit set, by itself or once 6 is added.
      const others = (digits | ((digits + 0x06060606) | 0)) & ~0x0f0f0f0f;
      if (others !== 0) {
        // The digits before it are shifted up, which puts zeros before them. A shift counts modulo 32, so it takes two.
        count = (31 - Math.clz32(others & -others)) >> 3;
        digits = (digits << 8) << (24 - (count << 3));
        scale = powers[count];
      }
      //   bytes   d c b a   →   pairs   . cd . ab   →   abcd in the high half
      const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
      const value = Math.imul(pairs, (100 << 16) + 1) >>> 16;
      rounded = rounded * scale + value;
      low = (Math.imul(low, scale) + value) | 0;
    }
    rounded *= sign;
    low = Math.imul(low, sign);

    const { words, isWide, min, max } = columns[index];
    const next = codes.getUint8(at);
    if (next !== SPACE && next !== LINE_FEED && next !== CARRIAGE_RETURN) break;
    if (at === start || ((at - start) | 0) > MAX_DIGITS || rounded < min || rounded > max) break;
    if (isWide) {
      words[(row << 1) | LOW] = low;
      // With the low half taken off, the rounding error is far below 2^32.
      words[(row << 1) | HIGH] = Math.floor((rounded - (low >>> 0)) / 2 ** 32 + 0.5);
    } else words[row] = low;

    if (++index === width) {
      index = 0;
      row++;
      scanner.at = at;
    }
    at = (at + 1) | 0;
  }
  return row;
}
