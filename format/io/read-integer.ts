/** The careful path for one integer: reads it, or works out from what comes next one that the input does not state. */

import { quoted } from "../../foundation/errors.js";
import { SPACE } from "../../foundation/text.js";
import { variablesOf } from "../expressions/expression.js";
import { canSpell, type IntegerField, type Item, lengthField } from "../items.js";
import type { Scope } from "../scope.js";
import { readInteger } from "../values/integer.js";
import { contains, type Range } from "../values/ranges.js";
import { formatValue, readValue } from "../values/spelling.js";
import type { Scanner } from "./scanner.js";

export function readCarefully(scanner: Scanner, scope: Scope, field: IntegerField): void {
  const { name, spelling } = field;
  const end = scanner.wordEnd();
  const word = scanner.textUpTo(end);
  const value = spelling ? spelling.read(word) : readInteger(word);
  if (value === undefined)
    scanner.fail(`${spelling?.expected} expected${name && ` for ${name}`}, ${quoted(word)} found`);
  if (value === "fraction") scanner.fail(`${name} is ${quoted(word)}, which is not a whole number`);
  if (value === "huge")
    scanner.fail(
      `${name} is ${quoted(word)}, past the limit of ${scope.range(field)[word[0] === "-" ? "min" : "max"]}`,
    );
  if (value === "malformed" && /\p{Nd}/u.test(word))
    scanner.fail(`${quoted(word)} is not a plain integer, as ${name} must be`);
  if (value === "malformed") scanner.fail(`${name} expected, ${quoted(word)} found`);
  accept(scanner, scope, field, value, name);
  scanner.at = end;
}

export function workOut(scanner: Scanner, scope: Scope, field: IntegerField, row: number): void {
  const { unstated, name } = field;
  if (unstated?.of === "index") scope.set(field, row + 1);
  else if (unstated?.of === "alternative") {
    const number = takesAlternative(scanner, scope, unstated.openings);
    accept(scanner, scope, field, BigInt(number), name || "the alternative");
  } else if (unstated?.of === "string" || unstated?.of === "list") {
    if (scope.range(field).min < 1n) scanner.startLine();
    else if (!scanner.hasMore()) failAtEnd(scanner, scope, field);
    const isString = unstated.of === "string";
    const { length } = isString ? scanner.peekWord() : scanner.restOfLine().split(SPACE).filter(Boolean);
    accept(scanner, scope, field, BigInt(length), isString ? `the length of ${name}` : name);
  }
}

function accept(scanner: Scanner, scope: Scope, field: IntegerField, value: bigint, subject: string): void {
  const range = scope.range(field);
  if (!contains(range, value))
    scanner.fail(`${subject} is ${formatValue(field, value)}, ${whyOutside(field, value, range)}`);
  scope.set(field, value);
}

function whyOutside(field: IntegerField, value: bigint, range: Range): string {
  const [min, max] = [formatValue(field, range.min), formatValue(field, range.max)];
  if (variablesOf(field.low, field.high).length > 0) return `outside ${min}..${max}`;
  return value > range.max ? `past the limit of ${max}` : `but its range starts at ${min}`;
}

export function failAtEnd(scanner: Scanner, scope: Scope, field: IntegerField): never {
  const { parent, body, noun, name, count } = field.owner;
  if (!parent || body[0] !== field || count.variables[0]?.unstated)
    scanner.fail(`${field.name || field.spelling?.expected} expected, but the input ends`);
  const { table, row } = scope.placeIn(field.owner);
  const rows = `${table.size} ${noun[table.size === 1 ? 0 : 1]}`;
  scanner.fail(`${rows}${name ? ` of ${name}` : ""} announced, ${row} found`);
}

function takesAlternative(scanner: Scanner, scope: Scope, openings: Item[][]): number {
  const start = scanner.at;
  const matched = openings.map((items) => {
    scanner.at = start;
    const { alternative } = items[0];
    if (alternative) scope.set(alternative.selector, alternative.number);
    const mismatch = items.findIndex((item) => !takesWord(scanner, scope, item));
    return mismatch < 0 ? Number.POSITIVE_INFINITY : mismatch;
  });
  scanner.at = start;
  // Where none fits, the one that fits longest gives the message.
  const best = Math.max(...matched);
  if (best > 0) return matched.indexOf(best) + 1;
  const expected = openings.map(([item]) =>
    item.kind === "integer" && !item.name ? item.spelling?.expected : item.name,
  );
  const found = scanner.hasMore() ? `${quoted(scanner.peekWord())} found` : "but the input ends";
  return scanner.fail(`${[...new Set(expected)].join(" or ")} expected, ${found}`);
}

function takesWord(scanner: Scanner, scope: Scope, item: Item): boolean {
  if (!scanner.hasMore()) return false;
  const word = scanner.takeWord();
  if (item.kind === "repeat") return false;
  if (item.kind === "text") {
    const length = lengthField(item);
    if (length) scope.set(length, word.length);
    return canSpell(item, word);
  }
  const value = readValue(item, word);
  if (value === undefined || !contains(scope.range(item), value)) return false;
  scope.set(item, value);
  return true;
}
