import { InputError, quoted } from "../../errors.js";
import { pastByteLimit } from "../../files.js";
import { MAX_INPUT_BYTES, MAX_ROWS } from "../../limits.js";
import { toText } from "../../text.js";
import { type Expression, variablesOf } from "../expression.js";
import { type Format, type IntegerField, type Item, type Range, type Repeat, variesByRow } from "../model.js";
import type { Rule } from "../rule.js";
import { Scope } from "../scope.js";
import { type Column, emptyTable, type Place, store, type Table } from "../table.js";
import { readInteger } from "./integer.js";
import { readCells } from "./read-cells.js";
import { type FastColumn, fastColumn, readRowsFast } from "./read-integers-fast.js";
import { Scanner } from "./scanner.js";

/** Starts with a word of letters, or is a rule or a code fence. Data starts with a number. */
const HEADING = /^(?![+-]?\d)(?:.*\p{L}|[`=~-]{3,}\s*$)/u;

/** Reads and validates an input. `onNote` hears of anything that was skipped. */
export function readInput(
  format: Format,
  source: string | Uint8Array,
  onNote?: (note: string) => void,
): Table {
  if (source.length > MAX_INPUT_BYTES) throw pastByteLimit("the input", MAX_INPUT_BYTES);
  const scanner = new Scanner(toText(source));
  if (!scanner.hasMore()) throw new InputError(1, "the input is empty");
  const [first] = format.root.body;
  if (first.kind === "integer" && !first.unstated) skipHeadings(scanner, onNote);

  const input = new Reader(format, scanner).readTable(format.root);
  if (scanner.hasMore()) {
    const last = format.root.body[format.root.body.length - 1];
    const ending =
      last.kind === "repeat" ? last.noun[0] : last.kind === "text" && last.rows ? "row" : "value";
    scanner.fail(`text after the last ${ending}: ${quoted(scanner.peekWord())}`);
  }
  return input;
}

/** Skips the headings, unless there is nothing else: then the first of them is the mistake to name. */
function skipHeadings(scanner: Scanner, onNote?: (note: string) => void): void {
  const start = scanner.at;
  const heading = scanner.restOfLine();
  for (let line = heading; HEADING.test(line.slice(0, 200)); line = scanner.restOfLine()) {
    scanner.at += line.length;
    if (!scanner.hasMore()) {
      scanner.at = start;
      return;
    }
  }
  if (scanner.at === start) return;
  onNote?.(
    `skipped ${quoted(heading.trim())} above the data, which starts on line ${scanner.lineAt(scanner.at)}`,
  );
}

class Reader {
  private readonly scope: Scope;
  private readonly rows = new Map<Item, number>();
  private readonly checkers: Map<Rule, ReturnType<Rule["checker"]>>;

  constructor(
    format: Format,
    private readonly scanner: Scanner,
  ) {
    this.scope = new Scope(format);
    const fail = (reason: string): never => scanner.fail(reason, scanner.at - 1);
    this.checkers = new Map(format.rules.map((rule) => [rule, rule.checker(this.scope, fail)]));
  }

  readTable(repeat: Repeat): Table {
    const { scanner, scope } = this;
    const size = this.countRows(repeat, repeat.count);
    // A header that promises more rows than the text can hold gets no memory for them.
    const table = emptyTable(repeat, Math.min(size, scanner.text.length - scanner.at + 1));
    table.size = size;
    const checks = repeat.rules.flatMap((rule) => this.checkers.get(rule)?.(table) ?? []);
    const fast = repeat.body.map((item) => {
      const isSteady = item.kind === "integer" && !item.unstated && !variesByRow(item) && size > 0;
      return isSteady ? fastColumn(table.integers[item.slot], scope.range(item)) : undefined;
    });
    const isAllFast = checks.length === 0 && fast.every((column) => column !== undefined);

    for (let row = 0; row < size; row++) {
      if (isAllFast) row = readRowsFast(scanner, fast, row, size);
      if (row === size) break;
      for (const [index, item] of repeat.body.entries()) this.readItem(item, { table, row }, fast[index]);
      for (const check of checks) check(row);
    }
    return table;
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
    if (item.kind === "repeat") table.tables[item.slot].push(this.readTable(item));
    else if (item.kind === "text") {
      const rows = item.rows ? this.countRows(item, item.rows) : 1;
      table.texts[item.slot].push(readCells(scanner, item, rows, scope.count(item.columns)));
    } else {
      const column = table.integers[item.slot];
      if (!scanner.hasMore()) this.failAtEnd(item, table.size, row);
      if (!fast || readRowsFast(scanner, [fast], row, row + 1) === row) this.readCarefully(item, column, row);
      scope.set(item, column[row]);
    }
  }

  private readCarefully(field: IntegerField, column: Column, row: number): void {
    const { scanner } = this;
    const { name, unstated } = field;
    const word = scanner.peekWord();
    const value = unstated ? BigInt(word.length) : readInteger(word);
    const range = this.scope.range(field);
    if (typeof value !== "bigint") this.scanner.fail(whyNoInteger(name, word, value, range));
    if (value < range.min || value > range.max) {
      scanner.fail(
        `${unstated ? "the length of " : ""}${name} is ${value}, ${whyOutside(field, value, range)}`,
      );
    }
    store(column, row, value);
    if (!unstated) scanner.at += word.length;
  }

  private failAtEnd(field: IntegerField, size: number, row: number): never {
    const { parent, body, noun, name } = field.owner;
    if (!parent || body[0] !== field) return this.scanner.fail(`${field.name} expected, but the input ends`);
    return this.scanner.fail(
      `${size} ${noun[size === 1 ? 0 : 1]}${name ? ` of ${name}` : ""} announced, ${row} found`,
    );
  }
}

function whyNoInteger(
  name: string,
  word: string,
  kind: "fraction" | "huge" | "malformed",
  range: Range,
): string {
  if (kind === "fraction") return `${name} is ${quoted(word)}, which is not a whole number`;
  if (kind === "huge")
    return `${name} is ${quoted(word)}, past the limit of ${word[0] === "-" ? range.min : range.max}`;
  if (/\p{Nd}/u.test(word)) return `${quoted(word)} is not a plain integer, as ${name} must be`;
  return `${name} expected, ${quoted(word)} found`;
}

function whyOutside({ low, high }: IntegerField, value: bigint, { min, max }: Range): string {
  if (variablesOf(low, high).length > 0) return `outside ${min}..${max}`;
  return value > max ? `past the limit of ${max}` : `but its range starts at ${min}`;
}
