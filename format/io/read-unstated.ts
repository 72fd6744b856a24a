/** Works out, from what comes next, the integers that an input does not state. */

import { quoted } from "../../foundation/errors.js";
import { SPACE } from "../../foundation/text.js";
import { canSpell, type Item, lengthField } from "../items.js";
import type { Scope } from "../scope.js";
import { contains } from "../values/ranges.js";
import { readValue } from "../values/spelling.js";
import type { Scanner } from "./scanner.js";

export function takesAlternative(scanner: Scanner, scope: Scope, openings: Item[][]): number {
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

export function isAtClosingLine(scanner: Scanner, words: string[]): boolean {
  const start = scanner.at;
  const isThere = (word: string): boolean => scanner.hasMore() && scanner.takeWord() === word;
  const isClosing = !scanner.hasMore() || (words.length > 0 && words.every(isThere));
  scanner.at = start;
  return isClosing;
}

export function wordsOnLine(scanner: Scanner): string[] {
  return scanner.restOfLine().split(SPACE).filter(Boolean);
}
