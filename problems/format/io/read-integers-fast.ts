/** The fast path of the reader: rows of plain integers. It leaves anything unusual to the careful path. */
import type { Range } from "../model.js";
import * as table from "../table.js";
import type { Scanner } from "./scanner.js";

const { HIGH, LOW, halvesOf } = table;

const SPACE = 32;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const MINUS = 45;
const ZERO = 48;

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
  let row = first;
  for (; row < end; row++) {
    let { at } = scanner;
    for (let index = 0; index < columns.length && at >= 0; index++)
      at = readIntegerFast(scanner.text, at, columns[index], row);
    if (at < 0) break;
    scanner.at = at;
  }
  return row;
}

/** Takes up to 18 digits that lie in range, and returns where they end, or −1. */
function readIntegerFast(
  text: string,
  from: number,
  { words, isWide, min, max }: FastColumn,
  row: number,
): number {
  const last = text.length - 1;
  let at = from;
  let code = SPACE;
  while (at <= last && (code === SPACE || code === LINE_FEED || code === CARRIAGE_RETURN))
    code = text.charCodeAt(at++);
  const isNegative = code === MINUS && !isWide && at <= last;
  if (isNegative) code = text.charCodeAt(at++);

  // Two parts of at most nine digits, so that neither leaves 32 bits.
  const start = at;
  let head = 0;
  let tail = 0;
  let scale = 1;
  for (; code >= ZERO && code <= ZERO + 9 && at <= last && at - start < 18; code = text.charCodeAt(at++)) {
    if (at - start < 9) head = (head * 10 + code - ZERO) | 0;
    else {
      tail = (tail * 10 + code - ZERO) | 0;
      scale = (scale * 10) | 0;
    }
  }
  if (at === start || (code !== SPACE && code !== LINE_FEED && code !== CARRIAGE_RETURN)) return -1;

  const rounded = isNegative ? -(head * scale + tail) : head * scale + tail;
  if (rounded < min || rounded > max) return -1;
  if (isWide) {
    // Sixteen bits of the head at a time, so that each product stays exact.
    const lower = (head & 0xffff) * scale + tail;
    const upper = (head >>> 16) * scale + Math.floor(lower / 0x10000);
    words[2 * row + LOW] = (upper << 16) | (lower & 0xffff);
    words[2 * row + HIGH] = upper / 0x10000;
  } else words[row] = rounded;
  return at - 1;
}
