/** The strings of a view, each taken whole: one string, a column of them, or the rows of a grid. */

import { constant } from "../../expressions/expression.js";
import { EITHER } from "../../expressions/logic.js";
import { type Fixer, term } from "../../fixer.js";
import { formatCells } from "../../io/print.js";
import { type Expression, lengthField, type TextField } from "../../items.js";
import type { Scope } from "../../scope.js";
import { UNDEFINED } from "../../values/operators.js";
import { clamp, contains, exactly, type Range } from "../../values/ranges.js";
import { codeOf } from "../../values/spelling.js";
import { termOver } from "./sequence.js";
import { enter, type View } from "./view.js";

/** Values or strings, each taken whole. */
export interface KeyColumn<Key = bigint | string> {
  readonly length: number;
  get(at: number): Key;
  /** Strings have none. */
  range?(at: number): Range;
  /** Does nothing where a string cannot be that. */
  set(at: number, key: Key, fixer: Fixer): void;
  redraw(at: number, fixer: Fixer, attempt?: number): void;
}

export function stringsOf(view: View, scope: Scope): KeyColumn<string> {
  const strings = view.spots(scope).flatMap((spot) => {
    const [field, cells] = [spot.item as TextField, view.cellsAt(scope, spot)];
    if (!field.rows || view.open.length < 2) return { spot, field, cells };
    enter(scope, spot);
    const width = scope.count(field.columns);
    return Array.from({ length: scope.count(field.rows) }, (_, row) => ({
      spot,
      field,
      cells: cells.subarray(row * width, (row + 1) * width),
    }));
  });
  const lengths = (at: number): Range => {
    const { spot, field, cells } = strings[at];
    const length = lengthField(field);
    enter(scope, spot);
    return length ? scope.range(length) : exactly(BigInt(cells.length));
  };
  const store = (at: number, cells: Uint8Array, fixer: Fixer): void => {
    const { spot, field } = strings[at];
    if (!fixer.mayChange(field) || !contains(lengths(at), BigInt(cells.length))) return;
    const length = lengthField(field);
    if (length) {
      scope.set(length, cells.length);
      strings[at].cells = spot.table.texts[field.slot][spot.row] = cells;
    } else strings[at].cells.set(cells);
    fixer.noteEdit(field.name);
  };
  return {
    length: strings.length,
    get: (at) => formatCells(strings[at].field.alphabet, strings[at].cells),
    set(at, text, fixer) {
      const letters = [...text].map((letter) => strings[at].field.alphabet.indexOf(letter));
      if (!letters.includes(-1)) store(at, Uint8Array.from(letters), fixer);
    },
    redraw(at, fixer, attempt = fixer.pass) {
      const { field, cells } = strings[at];
      // Short strings run out, so each attempt may add a character. Later ones change more, too.
      const length = Number(
        clamp(BigInt(cells.length + Number(attempt > 1 || cells.length === 0)), lengths(at)),
      );
      const changed = new Uint8Array(length).map((_, place) => cells[place]);
      for (let change = 0; change <= Math.min(attempt, length); change++)
        changed[fixer.random.below(length)] = fixer.random.below(field.alphabet.length);
      store(at, changed, fixer);
    },
  };
}

/** Whether a string is the same as another, or as a quoted one. */
export function sameText(view: View, other: View | string): Expression {
  const otherText = (scope: Scope): string =>
    typeof other === "string" ? other : stringsOf(other, scope).get(0);
  const evaluate = (scope: Scope): bigint => BigInt(stringsOf(view, scope).get(0) === otherText(scope));
  const [views, wanted] =
    typeof other === "string" ? [[view], [constant(codeOf(other))]] : [[view, other], []];
  return term({
    ...termOver("same", views, wanted),
    evaluate,
    interval: () => EITHER,
    aimAt(target, fixer) {
      const { scope } = fixer;
      for (const changed of views.toReversed()) {
        if (contains(target, evaluate(scope))) return;
        const strings = stringsOf(changed, scope);
        if (target.min === 0n) strings.redraw(0, fixer);
        else strings.set(0, changed === view ? otherText(scope) : stringsOf(view, scope).get(0), fixer);
      }
    },
  });
}

/** The value of one integer past 64 bits. */
export function largeValue(view: View, range: Range): Expression {
  const evaluate = (scope: Scope): bigint => {
    const digits = stringsOf(view, scope).get(0);
    // Another repair may have put a sign among its digits.
    if (!/^-?\d+$/.test(digits)) throw UNDEFINED;
    return BigInt(digits);
  };
  return term({
    ...termOver("value", [view]),
    text: view.text,
    evaluate,
    interval: () => range,
    aimAt(target, fixer) {
      const value = fixer.choose(range, target, evaluate(fixer.scope));
      stringsOf(view, fixer.scope).set(0, String(value), fixer);
    },
  });
}
