import { quoted } from "../../foundation/errors.js";
import { isConstant } from "../expressions/expression.js";
import type { TextField } from "../items.js";
import { memoized } from "../memoized.js";
import { readCellsFast } from "./read-cells-fast.js";
import { isLineEnd, isSpace, type Scanner } from "./scanner.js";

const NOT_A_CELL = 255;

const lookupFor = memoized(({ alphabet }: TextField) =>
  Uint8Array.from({ length: 256 }, (_, code) => alphabet.indexOf(String.fromCharCode(code))),
);

/** Reads a string or a grid. A row may have spaces between its cells, but it never spans lines. */
export function readCells(scanner: Scanner, field: TextField, rows: number, columns: number): Uint8Array {
  return (
    readCellsFast(scanner, field.alphabet, rows, columns) ?? readCarefully(scanner, field, rows, columns)
  );
}

function readCarefully(scanner: Scanner, field: TextField, rows: number, columns: number): Uint8Array {
  const lookup = lookupFor(field);
  // A header that promises more than the text can hold gets no memory for it.
  const cells = new Uint8Array(Math.min(rows * columns, scanner.bytesLeft));
  for (let row = 0; row < rows && columns > 0; row++) {
    if (!scanner.hasMore()) {
      scanner.fail(
        field.rows ? `${rows} rows announced, ${row} found` : `${field.name} expected, but the input ends`,
      );
    }
    const start = scanner.at;
    const found = copyRun(scanner, lookup, cells, row * columns, columns);
    if (found < columns) readSpacedRow(scanner, field, cells, row * columns, columns, found);
    if (scanner.wordEnd() > scanner.at) refuseRow(scanner, field, start, columns);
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

function readSpacedRow(
  scanner: Scanner,
  field: TextField,
  cells: Uint8Array,
  to: number,
  columns: number,
  alreadyFound: number,
): void {
  const { bytes } = scanner;
  const start = scanner.at - alreadyFound;
  for (let found = alreadyFound; found < columns; ) {
    if (!isSpace(bytes[scanner.at]) || isLineEnd(bytes[scanner.at]))
      refuseRow(scanner, field, start, columns);
    scanner.at++;
    found += copyRun(scanner, lookupFor(field), cells, to + found, columns - found);
  }
  // Spaced cells left on a line of its own would pass for the next values, and hide a long row.
  if (field.rows && startsLine(bytes, start)) {
    const rest = withoutSpaces(scanner.restOfLine());
    const isCells = rest.every((character) => field.alphabet.includes(character));
    if (isCells && rest.length % columns > 0) refuseRow(scanner, field, start, columns);
  }
}

function startsLine(bytes: Uint8Array, position: number): boolean {
  let before = position - 1;
  while (before >= 0 && isSpace(bytes[before]) && !isLineEnd(bytes[before])) before--;
  return before < 0 || isLineEnd(bytes[before]);
}

function withoutSpaces(text: string): string[] {
  return [...text].filter((character) => !isSpace(character.charCodeAt(0)));
}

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
  const wanted = isConstant(field.columns)
    ? `${columns} are expected`
    : `${field.columns.text} is ${columns}`;
  return scanner.fail(
    `${found} ${field.rows ? "cell" : "character"}${found === 1 ? "" : "s"} where ${wanted}`,
  );
}
