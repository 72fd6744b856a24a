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
const ZERO = 48;
const NINE = 57;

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
  const last = codes.byteLength - LONGEST;
  let { at: rowStart } = scanner;
  let row = first;
  for (; row < end; row++) {
    let at = rowStart;
    for (let index = 0; index < columns.length && at >= 0; index++) {
      while (at < last && isBlank(codes.getUint8(at))) at++;
      const column = columns[index];
      at =
        at >= last
          ? -1
          : column.isWide
            ? readWide(codes, at, column, row)
            : readNarrow(codes, at, column, row);
    }
    if (at < 0) break;
    rowStart = at;
  }
  scanner.at = rowStart;
  return row;
}

const isBlank = (code: number): boolean => code === SPACE || code === LINE_FEED || code === CARRIAGE_RETURN;

/** Takes a sign and up to ten digits that lie in range, and returns where they end, or −1. */
function readNarrow(codes: DataView, from: number, { words, min, max }: FastColumn, row: number): number {
  const start = codes.getUint8(from) === MINUS ? from + 1 : from;
  let at = start;
  let value = 0;
  let code = codes.getUint8(at);
  for (; code >= ZERO && code <= NINE && at - start < 10; code = codes.getUint8(++at))
    value = value * 10 + code - ZERO;
  if (start > from) value = 0 - value;
  if (at === start || !isBlank(code) || value < min || value > max) return -1;
  words[row] = value;
  return at;
}

/** The same for up to 18 digits, with no sign. */
function readWide(codes: DataView, from: number, { words, min, max }: FastColumn, row: number): number {
  // Eight digits and then up to ten, so that no product leaves the 53 bits of a double.
  const first = fourDigits(codes.getInt32(from, true));
  const second = fourDigits(codes.getInt32(from + 4, true));
  const hasHead = (first | second) >= 0;
  const head = hasHead ? first * 10_000 + second : 0;
  let at = hasHead ? from + 8 : from;
  let tail = 0;
  let scale = 1;
  for (
    let four = fourDigits(codes.getInt32(at, true));
    four >= 0 && at - from < 16;
    four = fourDigits(codes.getInt32(at, true))
  ) {
    tail = tail * 10_000 + four;
    scale *= 10_000;
    at += 4;
  }
  let code = codes.getUint8(at);
  for (; code >= ZERO && code <= NINE && at - from < 18; code = codes.getUint8(++at)) {
    tail = tail * 10 + code - ZERO;
    scale *= 10;
  }
  const rounded = head * scale + tail;
  if (at === from || !isBlank(code) || rounded < min || rounded > max) return -1;
  // The low half is exact in wrapping arithmetic. With it taken off, the rounding error is far below 2^32.
  const low = (Math.imul(head, scale) + (tail | 0)) | 0;
  words[2 * row + LOW] = low;
  words[2 * row + HIGH] = (rounded - (low >>> 0)) / 2 ** 32 + 0.5;
  return at;
}

/** The number that four characters spell, the first in the lowest byte, or −1 unless all are digits. */
function fourDigits(characters: number): number {
  const digits = characters ^ 0x30303030;
  // A byte over 9 has a high bit set, by itself or once 6 is added.
  if (((digits | (digits + 0x06060606)) & 0xf0f0f0f0) !== 0) return -1;
  //   bytes   d c b a   →   pairs   . cd . ab
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return ((pairs & 0xff) * 100 + (pairs >>> 16)) | 0;
}
