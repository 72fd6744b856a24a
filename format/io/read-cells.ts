import { quoted } from "../../foundation/errors.js";
import { memoized } from "../../foundation/memoized.js";
import { isConstant } from "../expressions/expression.js";
import type { TextField } from "../items.js";
import { isLineEnd, isSpace, type Scanner } from "./scanner.js";

const NOT_A_CELL = 255;
const FEWEST_FAST_CELLS = 256;

const lookupFor = memoized(({ alphabet }: TextField) =>
  Uint8Array.from({ length: 256 }, (_, code) => alphabet.indexOf(String.fromCharCode(code))),
);

/** Reads a string or a grid. A row may have spaces between its cells, but it never spans lines. */
export function readCells(scanner: Scanner, field: TextField, rows: number, columns: number): Uint8Array {
  return readFast(scanner, field.alphabet, rows, columns) ?? readCarefully(scanner, field, rows, columns);
}

/**
 * In an alphabet with no gaps, a cell is its code less the first. So rows are copied whole, and then converted four
 * cells at a time. On anything unusual it returns nothing, and leaves the scanner where it was.
 */
function readFast(scanner: Scanner, alphabet: string, rows: number, columns: number): Uint8Array | undefined {
  const count = rows * columns;
  const first = alphabet.charCodeAt(0);
  const hasGaps = alphabet.charCodeAt(alphabet.length - 1) - first >= alphabet.length;
  if (hasGaps || count < FEWEST_FAST_CELLS || count > scanner.bytesLeft) return undefined;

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

function readCarefully(scanner: Scanner, field: TextField, rows: number, columns: number): Uint8Array {
  const [{ bytes }, lookup] = [scanner, lookupFor(field)];
  // A header that promises more than the text can hold gets no memory for it.
  const cells = new Uint8Array(Math.min(rows * columns, scanner.bytesLeft));
  for (let row = 0; row < rows && columns > 0; row++) {
    if (!scanner.hasMore())
      scanner.fail(
        field.rows ? `${rows} rows announced, ${row} found` : `${field.name} expected, but the input ends`,
      );
    const start = scanner.at;
    let found = copyRun(scanner, lookup, cells, row * columns, columns);
    const isSpaced = found < columns;
    while (found < columns && isBlank(bytes[scanner.at])) {
      scanner.at++;
      found += copyRun(scanner, lookup, cells, row * columns + found, columns - found);
    }
    if (
      found < columns ||
      scanner.wordEnd() > scanner.at ||
      (isSpaced && hidesLongRow(scanner, field, start, columns))
    )
      refuseRow(scanner, field, start, columns);
  }
  return cells;
}

/** Copies cells until `most` are in, or something else comes. Returns how many. */
function copyRun(scanner: Scanner, lookup: Uint8Array, cells: Uint8Array, to: number, most: number): number {
  const { codes, at } = scanner;
  const end = Math.min(most, codes.byteLength - at);
  let count = 0;
  for (; count < end; count++) {
    const cell = lookup[codes.getUint8((at + count) | 0)];
    if (cell === NOT_A_CELL) break;
    cells[(to + count) | 0] = cell;
  }
  scanner.at = at + count;
  return count;
}

/** Spaced cells left on a line of its own would pass for the next values. */
function hidesLongRow(scanner: Scanner, field: TextField, start: number, columns: number): boolean {
  let before = start - 1;
  while (isBlank(scanner.bytes[before])) before--;
  if (!field.rows || (before >= 0 && !isLineEnd(scanner.bytes[before]))) return false;
  const rest = withoutSpaces(scanner.restOfLine());
  return rest.every((character) => field.alphabet.includes(character)) && rest.length % columns > 0;
}

const isBlank = (code: number): boolean => isSpace(code) && !isLineEnd(code);
const withoutSpaces = (text: string): string[] =>
  [...text].filter((character) => !isSpace(character.charCodeAt(0)));

function refuseRow(scanner: Scanner, field: TextField, start: number, columns: number): never {
  const end = scanner.wordEnd();
  const word = scanner.peekWord();
  const stranger = [...word].find((character) => !field.alphabet.includes(character));
  if (stranger) {
    const allowed =
      field.alphabet.length === 2 ? [...field.alphabet].join(" or ") : `one of ${quoted(field.characters)}`;
    scanner.fail(`${quoted(stranger)} is not ${allowed}`);
  }
  scanner.at = start;
  const found = withoutSpaces(word ? scanner.textUpTo(end) : scanner.restOfLine()).length;
  const noun = `${field.rows ? "cell" : "character"}${found === 1 ? "" : "s"}`;
  const wanted = isConstant(field.columns)
    ? `${columns} are expected`
    : `${field.columns.text} is ${columns}`;
  return scanner.fail(`${found} ${noun} where ${wanted}`);
}
