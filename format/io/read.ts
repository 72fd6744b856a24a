import { InputError, quoted } from "../../foundation/errors.js";
import { pastByteLimit } from "../../foundation/files.js";
import { MAX_INPUT_BYTES, MAX_NUMBERS, MAX_ROWS } from "../../foundation/limits.js";
import { type Expression, type IntegerField, type Item, type Repeat, variesByRow } from "../items.js";
import type { Format } from "../model.js";
import type { RowCheck } from "../rule.js";
import { Scope } from "../scope.js";
import { type Column, emptyTable, fillAbsent, rowHas, type Table } from "../table.js";
import { maxOf } from "../values/ranges.js";
import { readCells } from "./read-cells.js";
import { failAtEnd, readCarefully, workOut } from "./read-integer.js";
import { type FastColumn, fastColumn, readRowsFast } from "./read-integers-fast.js";
import { Scanner } from "./scanner.js";

/** By the place of an item in its row, where the fast path can take it. */
type FastColumns = (FastColumn | undefined)[];

/** Reads and validates an input. `onNote` hears of anything that was skipped. */
export function readInput(
  format: Format,
  source: string | Uint8Array,
  onNote?: (note: string) => void,
): Table {
  if (source.length > MAX_INPUT_BYTES) throw pastByteLimit("the input", MAX_INPUT_BYTES);
  const scanner = new Scanner(source);
  const isEmptyText = !scanner.hasMore();
  scanner.at = 0;
  if (!isEmptyText && startsWithNumber(format.root)) skipHeadings(scanner, onNote);

  let input: Table;
  try {
    input = new Reader(format, scanner).readTable(format.root);
  } catch (error) {
    throw isEmptyText && error instanceof InputError ? new InputError(1, "the input is empty") : error;
  }
  if (scanner.hasMore()) {
    const last = format.root.body[format.root.body.length - 1];
    const ending =
      last.kind === "repeat" ? last.noun[0] : last.kind === "text" && last.rows ? "row" : "value";
    scanner.fail(`text after the last ${ending}: ${quoted(scanner.peekWord())}`);
  }
  return input;
}

/** Starts with a word of letters, or is a rule or a code fence. Data starts with a number. */
const isAtHeading = (scanner: Scanner): boolean =>
  !/^[+-]?\d/.test(scanner.peekWord()) && /\p{L}|^[`=~-]{3,}\s*$/u.test(scanner.restOfLine().slice(0, 200));

function startsWithNumber({ body: [first, second] }: Repeat): boolean {
  if (first.kind !== "integer" || first.spelling?.isWord) return false;
  const isOpenEnded =
    first.unstated?.of === "rounds" && first.unstated.closingLine.every((word) => /^-?\d+$/.test(word));
  return !first.unstated || (isOpenEnded && second.kind === "repeat" && startsWithNumber(second));
}

/** Skips lines such as "Sample Input 1", unless there is nothing else: then the first of them is the mistake to name. */
function skipHeadings(scanner: Scanner, onNote?: (note: string) => void): void {
  scanner.hasMore();
  if (!isAtHeading(scanner)) return;
  const [start, heading] = [scanner.at, quoted(scanner.restOfLine().trim())];
  while (scanner.hasMore() && isAtHeading(scanner)) scanner.at = scanner.lineEnd();
  if (!scanner.hasMore()) scanner.at = start;
  else onNote?.(`skipped ${heading} above the data, which starts on line ${scanner.lineAt(scanner.at)}`);
}

class Reader {
  private readonly scope: Scope;
  private readonly rows = new Map<Item, number>();
  /** By the id of their repeat. */
  private readonly checkers: ((table: Table) => RowCheck)[][];

  constructor(
    { ranges, rulesOf }: Format,
    private readonly scanner: Scanner,
  ) {
    this.scope = new Scope(ranges);
    const fail = (reason: string): never => scanner.fail(reason, scanner.at - 1);
    this.checkers = rulesOf.map((rules) => rules.map((rule) => rule.checker(this.scope, fail)));
  }

  readTable(repeat: Repeat): Table {
    const { scanner, scope } = this;
    const [counter] = repeat.count.variables;
    const siblings = repeat.parent?.body ?? [];
    if (counter?.unstated?.of === "rounds" && siblings[siblings.indexOf(repeat) - 1] === counter)
      return this.readOpenEnded(repeat, counter, counter.unstated.closingLine);
    const size = this.countRows(repeat, repeat.count);

    // A header that promises more rows than the text can hold gets no memory for them.
    const mayBeEmpty = repeat.body.some((item) => item.kind === "integer" && item.unstated);
    const table = emptyTable(repeat, Math.min(size, mayBeEmpty ? MAX_NUMBERS : scanner.bytesLeft + 1));
    table.size = size;
    const checks = this.checkers[repeat.id].map((checker) => checker(table));
    const fast = repeat.body.map((item) => {
      const isSteady =
        item.kind === "integer" && !item.unstated && !item.spelling && !variesByRow(item) && size > 0;
      return isSteady ? fastColumn(table.integers[item.slot], scope.range(item)) : undefined;
    });
    // Where the rows are integers with steady ranges and no rule, the fast path takes all but the unusual ones.
    const isPlain = checks.length === 0 && fast.every((column) => column !== undefined);
    for (let row = 0; row < size; row++) {
      if (isPlain) row = readRowsFast(scanner, fast, row, size);
      if (row < size) this.readRow(repeat, table, row, checks, isPlain ? [] : fast);
      else if (repeat.body[repeat.body.length - 1].endsLine) scanner.endLine();
    }
    return table;
  }

  private readOpenEnded(repeat: Repeat, counter: IntegerField, closingLine: string[]): Table {
    const { scanner, scope } = this;
    const { min, max } = scope.range(counter);
    const table = emptyTable(repeat, 8);
    const checks = this.checkers[repeat.id].map((checker) => checker(table));
    let rows = 0;
    scope.set(counter, maxOf(0n, max));
    for (; !isAtClosingLine(scanner, closingLine); rows++) {
      if (rows >= max) scanner.fail(`more ${repeat.noun[1]} than the limit of ${max}`, scanner.at + 1);
      if (rows === table.size)
        Object.assign(table, { size: 2 * rows, integers: table.integers.map(doubled) });
      this.readRow(repeat, table, rows, checks, []);
    }
    if (rows < min)
      scanner.fail(`at least ${min} ${repeat.noun[min === 1n ? 0 : 1]} expected, ${rows} found`);
    scope.set(counter, rows);
    return { ...table, size: rows, integers: table.integers.map((column) => column.slice(0, rows)) };
  }

  private readRow(repeat: Repeat, table: Table, row: number, checks: RowCheck[], fast: FastColumns): void {
    this.scope.enter(repeat, table, row);
    for (const [index, item] of repeat.body.entries()) {
      if (!rowHas(item, table, row)) fillAbsent(item, table, row);
      else {
        this.readItem(item, table, row, fast[index]);
        if (item.endsLine) this.scanner.endLine();
      }
    }
    for (const check of checks) check(row);
  }

  /** Empty rows take no text, so the size of the input is no limit on them. */
  private countRows(item: Item, length: Expression): number {
    const count = this.scope.count(length);
    const total = (this.rows.get(item) ?? 0) + count;
    if (total > MAX_ROWS)
      this.scanner.fail(`${total} rows announced, past the limit of ${MAX_ROWS}`, this.scanner.at - 1);
    this.rows.set(item, total);
    return count;
  }

  private readItem(item: Item, table: Table, row: number, fast?: FastColumn): void {
    const { scanner, scope } = this;
    if (item.kind === "repeat") table.tables[item.slot][row] = this.readTable(item);
    else if (item.kind === "text") {
      const [rows, columns] = [item.rows ? this.countRows(item, item.rows) : 1, scope.count(item.columns)];
      table.texts[item.slot][row] = readCells(scanner, item, rows, columns);
      if (item.rows) scanner.endLine(columns === 0 ? rows : Math.min(1, rows));
    } else if (item.unstated) workOut(scanner, scope, item, row);
    else {
      if (!scanner.hasMore()) failAtEnd(scanner, scope, item);
      if (!fast || readRowsFast(scanner, [fast], row, row + 1) === row) readCarefully(scanner, scope, item);
    }
  }
}

function isAtClosingLine(scanner: Scanner, words: string[]): boolean {
  const start = scanner.at;
  const isThere = (word: string): boolean => scanner.hasMore() && scanner.takeWord() === word;
  const isClosing = !scanner.hasMore() || (words.length > 0 && words.every(isThere));
  scanner.at = start;
  return isClosing;
}

function doubled(column: Column): Column {
  const larger =
    column instanceof Int32Array ? new Int32Array(2 * column.length) : new BigInt64Array(2 * column.length);
  new Uint8Array(larger.buffer).set(new Uint8Array(column.buffer));
  return larger;
}
