/** The fast path of the reader: rows of plain integers. It leaves anything unusual to the careful path. */
import type { Range } from "../model.js";
import * as table from "../table.js";
import type { Scanner } from "./scanner.js";

const { HIGH, LOW, halvesOf } = table;

/** A value is read only where this many bytes are left, so that no read needs a check of its own. */
const LONGEST = 24;
const SPACE = 32;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const MINUS = 45;
const MAX_DIGITS = 18;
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

/** Reads rows from `first` on, and returns the row at which it stopped. */
export function readRowsFast(scanner: Scanner, columns: FastColumn[], first: number, end: number): number {
  const { codes } = scanner;
  const last = (codes.byteLength - LONGEST) | 0;
  let rowStart = scanner.at | 0;
  // A value is known to end at a blank, so the search for the next starts past that.
  let gap = 0;
  let row = first | 0;
  const width = columns.length | 0;
  for (; row < end && rowStart < last; row++) {
    let at = rowStart;
    for (let index = 0; index < width && at >= 0; index++) {
      at = (at + gap) | 0;
      gap = 1;
      let code = codes.getUint8(at);
      while (code <= SPACE && at < last && isBlank(code)) code = codes.getUint8(++at);
      at = at < last ? readValue(codes, at, code === MINUS ? -1 : 1, columns[index], row) : -1;
    }
    if (at < 0) break;
    rowStart = at;
  }
  scanner.at = rowStart;
  return row;
}

const isBlank = (code: number): boolean => code === SPACE || code === LINE_FEED || code === CARRIAGE_RETURN;

/**
 * Takes a sign and up to 18 digits that lie in range, four at a time, and returns where they end, or −1. The value is
 * kept twice: rounded, in a double, and as its exact low half, in wrapping arithmetic.
 */
function readValue(codes: DataView, from: number, sign: number, column: FastColumn, row: number): number {
  const start = (from - (sign >> 1)) | 0;
  let at = start;
  let rounded = 0;
  let low = 0;
  const limit = (start + 16) | 0;
  let digits = codes.getInt32(at, true) ^ 0x30303030;
  while (nonDigits(digits) === 0 && at < limit) {
    const four = valueOfDigits(digits);
    rounded = rounded * 10_000 + four;
    low = (Math.imul(low, 10_000) + four) | 0;
    at = (at + 4) | 0;
    digits = codes.getInt32(at, true) ^ 0x30303030;
  }
  // How many digits are left costs no branch to mispredict. They are shifted up, which puts zeros before them.
  const flags = nonDigits(digits) | 0x10000000;
  const count = (31 - Math.clz32(flags & -flags)) >> 3;
  const rest = valueOfDigits((digits << 8) << (24 - (count << 3)));
  const scale = POWERS_OF_TEN[count];
  at = (at + count) | 0;
  if (at === start || ((at - start) | 0) > MAX_DIGITS || !isBlank(codes.getUint8(at))) return -1;
  return store(column, row, sign * (rounded * scale + rest), Math.imul(sign, Math.imul(low, scale) + rest))
    ? at
    : -1;
}

/** It is a function of its own because V8 inlines only short ones. */
function store({ words, isWide, min, max }: FastColumn, row: number, rounded: number, low: number): boolean {
  if (rounded < min || rounded > max) return false;
  if (isWide) {
    words[(row << 1) | LOW] = low;
    // With the low half taken off, the rounding error is far below 2^32.
    words[(row << 1) | HIGH] = Math.floor((rounded - (low >>> 0)) / 2 ** 32 + 0.5);
  } else words[row] = low;
  return true;
}

/** A byte over 9 has a high bit set, by itself or once 6 is added. */
const nonDigits = (bytes: number): number => (bytes | ((bytes + 0x06060606) | 0)) & ~0x0f0f0f0f;

/** The number that four digits spell, the first in the lowest byte. */
function valueOfDigits(digits: number): number {
  //   bytes   d c b a   →   pairs   . cd . ab   →   abcd in the high half
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return Math.imul(pairs, (100 << 16) + 1) >>> 16;
}
