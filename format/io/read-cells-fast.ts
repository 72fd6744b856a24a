/** The fast path of the reader for a large string or grid whose rows are plain words. */
import { isSpace, type Scanner } from "./scanner.js";

const FEWEST_CELLS = 256;

/**
 * In an alphabet with no gaps, a cell is its code less the first. So rows are copied whole, and then converted four
 * cells at a time. On anything unusual it returns nothing, and leaves the scanner where it was.
 */
export function readCellsFast(
  scanner: Scanner,
  alphabet: string,
  rows: number,
  columns: number,
): Uint8Array | undefined {
  const count = rows * columns;
  const first = alphabet.charCodeAt(0);
  const hasGaps = alphabet.charCodeAt(alphabet.length - 1) - first >= alphabet.length;
  if (hasGaps || count < FEWEST_CELLS || count > scanner.bytesLeft) return undefined;

  const words = new Int32Array(Math.ceil(count / 4));
  const codes = new Uint8Array(words.buffer).fill(first, count);
  const end = copyRows(scanner, codes, rows, columns);
  if (end < 0 || !toCells(words, first, alphabet.length)) return undefined;
  scanner.at = end;
  return codes.subarray(0, count);
}

/** Returns where the last row ends, or −1 if a row is followed by more than its length. */
function copyRows({ bytes, at: start }: Scanner, codes: Uint8Array, rows: number, columns: number): number {
  const { buffer, byteOffset, length } = bytes;
  let at = start;
  for (let row = 0; row < rows; row++) {
    while (isSpace(bytes[at])) at++;
    const end = at + columns;
    if (end !== length && !isSpace(bytes[end])) return -1;
    codes.set(new Uint8Array(buffer, byteOffset + at, columns), row * columns);
    at = end;
  }
  return at;
}

/** Says whether every code was a letter. One below the first sets its high bit by borrowing, and one past the last by carrying. */
function toCells(words: Int32Array, first: number, letters: number): boolean {
  const firsts = Math.imul(first, 0x01010101);
  const headroom = Math.imul(0x80 - letters, 0x01010101);
  let bits = 0;
  for (let index = 0, count = words.length; index < count; index++) {
    const cells = (words[index] - firsts) | 0;
    bits |= cells | (cells + headroom);
    words[index] = cells;
  }
  return (bits & 0x80808080) === 0;
}
