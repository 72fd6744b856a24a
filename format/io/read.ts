import { InputError, quoted } from "../../foundation/errors.js";
import { pastByteLimit } from "../../foundation/files.js";
import { MAX_INPUT_BYTES, MAX_NUMBERS, MAX_ROWS } from "../../foundation/limits.js";
import {
  type Expression,
  type IntegerField,
  type Item,
  type Repeat,
  type Unstated,
  variesByRow,
} from "../items.js";
import type { Format } from "../model.js";
import type { Rule } from "../rule.js";
import { Scope } from "../scope.js";
import { type Column, emptyTable, fillAbsent, type Place, rowHas, type Table } from "../table.js";
import { readInteger } from "../values/integer.js";
import { contains, maxOf } from "../values/ranges.js";
import { formatValue } from "../values/spelling.js";
import { skipHeadings, startsWithNumber } from "./headings.js";
import { readCells } from "./read-cells.js";
import { type FastColumn, fastColumn, readRowsFast } from "./read-integers-fast.js";
import { isAtClosingLine, takesAlternative, wordsOnLine } from "./read-unstated.js";
import { whyNoInteger, whyOutside } from "./refusals.js";
import { Scanner } from "./scanner.js";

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

class Reader {
  private readonly scope: Scope;
  private readonly rows = new Map<Item, number>();
  private readonly checkers: Map<Rule, ReturnType<Rule["checker"]>>;

  constructor(
    private readonly format: Format,
    private readonly scanner: Scanner,
  ) {
    this.scope = new Scope(format.ranges);
    const fail = (reason: string): never => scanner.fail(reason, scanner.at - 1);
    this.checkers = new Map(format.rules.map((rule) => [rule, rule.checker(this.scope, fail)]));
  }

  readTable(repeat: Repeat): Table {
    const { scanner, scope } = this;
    const [counter] = repeat.count.variables;
    if (
      counter?.unstated?.of === "rounds" &&
      repeat.parent?.body[repeat.parent.body.indexOf(repeat) - 1] === counter
    )
      return this.readOpenEnded(repeat, counter, counter.unstated.closingLine);
    const size = this.countRows(repeat, repeat.count);

    // A header that promises more rows than the text can hold gets no memory for them.
    const mayBeEmpty = repeat.body.some((item) => item.kind === "integer" && item.unstated);
    const table = emptyTable(
      repeat,
      mayBeEmpty ? Math.min(size, MAX_NUMBERS) : Math.min(size, scanner.bytesLeft + 1),
    );
    table.size = size;
    const checks = this.checksOf(repeat, table);
    const fast = repeat.body.map((item) => {
      const isSteady =
        item.kind === "integer" && !item.unstated && !item.spelling && !variesByRow(item) && size > 0;
      return isSteady ? fastColumn(table.integers[item.slot], scope.range(item)) : undefined;
    });
    if (checks.length === 0 && fast.every((column) => column !== undefined))
      this.readPlainRows(repeat, table, fast);
    else for (let row = 0; row < size; row++) this.readRow(repeat, { table, row }, checks, fast);
    return table;
  }

  /** Rows of integers with steady ranges and no rule. The fast path takes all but the unusual ones. */
  private readPlainRows(repeat: Repeat, table: Table, columns: FastColumn[]): void {
    const { scanner } = this;
    for (let row = 0; row < table.size; row++) {
      row = readRowsFast(scanner, columns, row, table.size);
      if (row < table.size) this.readRow(repeat, { table, row }, [], []);
      else if (repeat.body[repeat.body.length - 1].endsLine) scanner.endLine();
    }
  }

  private readOpenEnded(repeat: Repeat, counter: IntegerField, closingLine: string[]): Table {
    const { scanner, scope } = this;
    const { min, max } = scope.range(counter);
    const table = emptyTable(repeat, 8);
    const checks = this.checksOf(repeat, table);
    let rows = 0;
    scope.set(counter, maxOf(0n, max));
    for (; !isAtClosingLine(scanner, closingLine); rows++) {
      if (rows >= max) scanner.fail(`more ${repeat.noun[1]} than the limit of ${max}`, scanner.at + 1);
      if (rows === table.size)
        Object.assign(table, { size: 2 * rows, integers: table.integers.map(doubled) });
      this.readRow(repeat, { table, row: rows }, checks, []);
    }
    if (rows < min)
      scanner.fail(`at least ${min} ${repeat.noun[min === 1n ? 0 : 1]} expected, ${rows} found`);
    scope.set(counter, rows);
    return { ...table, size: rows, integers: table.integers.map((column) => column.slice(0, rows)) };
  }

  private checksOf({ id }: Repeat, table: Table): ((row: number) => void)[] {
    return this.format.rulesOf[id].flatMap((rule) => this.checkers.get(rule)?.(table) ?? []);
  }

  private readRow(
    repeat: Repeat,
    place: Place,
    checks: ((row: number) => void)[],
    fast: (FastColumn | undefined)[],
  ): void {
    const { table, row } = place;
    this.scope.enter(repeat, table, row);
    for (const [index, item] of repeat.body.entries()) {
      if (!rowHas(item, table, row)) fillAbsent(item, table, row);
      else {
        this.readItem(item, place, fast[index]);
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

  private readItem(item: Item, { table, row }: Place, fast?: FastColumn): void {
    const { scanner, scope } = this;
    if (item.kind === "repeat") table.tables[item.slot][row] = this.readTable(item);
    else if (item.kind === "text") {
      const [rows, columns] = [item.rows ? this.countRows(item, item.rows) : 1, scope.count(item.columns)];
      table.texts[item.slot][row] = readCells(scanner, item, rows, columns);
      if (item.rows) scanner.endLine(columns === 0 ? rows : Math.min(1, rows));
    } else if (item.unstated) this.workOut(item, item.unstated, row);
    else {
      if (!scanner.hasMore()) this.failAtEnd(item, table.size, row);
      if (!fast || readRowsFast(scanner, [fast], row, row + 1) === row) this.readCarefully(item);
    }
  }

  private workOut(field: IntegerField, unstated: Unstated, row: number): void {
    const { scanner, scope } = this;
    if (unstated.of === "index") scope.set(field, row + 1);
    else if (unstated.of === "alternative")
      this.store(
        field,
        BigInt(takesAlternative(scanner, scope, unstated.openings)),
        field.name || "the alternative",
      );
    else if (unstated.of === "string" || unstated.of === "list") {
      if (scope.range(field).min < 1n) scanner.startLine();
      else if (!scanner.hasMore()) this.failAtEnd(field, scope.placeIn(field.owner).table.size, row);
      const isString = unstated.of === "string";
      const length = isString ? scanner.peekWord().length : wordsOnLine(scanner).length;
      this.store(field, BigInt(length), isString ? `the length of ${field.name}` : field.name);
    }
  }

  private readCarefully(field: IntegerField): void {
    const { name, spelling } = field;
    const end = this.scanner.wordEnd();
    const word = this.scanner.textUpTo(end);
    const value = spelling ? spelling.read(word) : readInteger(word);
    if (value === undefined)
      this.scanner.fail(`${spelling?.expected} expected${name && ` for ${name}`}, ${quoted(word)} found`);
    if (typeof value !== "bigint")
      this.scanner.fail(whyNoInteger(name, word, value, this.scope.range(field)));
    this.store(field, value, name);
    this.scanner.at = end;
  }

  private store(field: IntegerField, value: bigint, subject: string): void {
    const range = this.scope.range(field);
    if (!contains(range, value))
      this.scanner.fail(`${subject} is ${formatValue(field, value)}, ${whyOutside(field, value, range)}`);
    this.scope.set(field, value);
  }

  private failAtEnd(field: IntegerField, size: number, row: number): never {
    const { parent, body, noun, name } = field.owner;
    if (!parent || body[0] !== field || field.owner.count.variables[0]?.unstated)
      return this.scanner.fail(`${field.name || field.spelling?.expected} expected, but the input ends`);
    return this.scanner.fail(
      `${size} ${noun[size === 1 ? 0 : 1]}${name ? ` of ${name}` : ""} announced, ${row} found`,
    );
  }
}

function doubled(column: Column): Column {
  const larger =
    column instanceof Int32Array ? new Int32Array(2 * column.length) : new BigInt64Array(2 * column.length);
  new Uint8Array(larger.buffer).set(new Uint8Array(column.buffer));
  return larger;
}
