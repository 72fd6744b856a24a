/** The strings of a view, each taken whole: one string, a column of them, or the rows of a grid. */

import { constant } from "../../expressions/expression.js";
import type { Fixer } from "../../fixer.js";
import { cellsOf, formatCells } from "../../io/print.js";
import { canSpell, type Expression, lengthField, type TextField } from "../../items.js";
import type { Scope } from "../../scope.js";
import { UNDEFINED } from "../../values/operators.js";
import { clamp, contains, exactly, type Range } from "../../values/ranges.js";
import { codeOf } from "../../values/spelling.js";
import { type KeyColumn, termOver } from "./sequence.js";
import { enter, type View } from "./view.js";

export function stringsOf(view: View, scope: Scope): KeyColumn<string> {
  const strings = view.spots(scope).flatMap((spot) => {
    const [field, cells] = [spot.item as TextField, view.cellsAt(scope, spot)];
    if (!field.rows || view.open.length < 2) return { spot, field, cells };
    enter(scope, spot);
    const [rows, width] = scope.sides(field);
    const rowAt = (row: number): Uint8Array => cells.subarray(row * width, (row + 1) * width);
    return Array.from({ length: rows }, (_, row) => ({ spot, field, cells: rowAt(row) }));
  });
  const lengths = (at: number): Range => {
    const { spot, field, cells } = strings[at];
    const length = lengthField(field);
    enter(scope, spot);
    return length ? scope.range(length) : exactly(BigInt(cells.length));
  };
  const store = (at: number, cells: Uint8Array, fixer: Fixer): void => {
    const { field } = strings[at];
    if (!fixer.mayChange(field) || !contains(lengths(at), BigInt(cells.length))) return;
    if (lengthField(field)) {
      scope.setCells(field, cells);
      strings[at].cells = cells;
    } else strings[at].cells.set(cells);
    fixer.noteEdit(field.name);
  };
  return {
    length: strings.length,
    get: (at) => formatCells(strings[at].field.alphabet, strings[at].cells),
    set(at, text, fixer) {
      const { field } = strings[at];
      if (canSpell(field, text)) store(at, cellsOf(field.alphabet, text), fixer);
    },
    redraw(at, fixer, attempt = fixer.pass) {
      const { field, cells } = strings[at];
      // Short strings run out, so each attempt may add a character. Later ones change more, too.
      const wanted = cells.length + Number(attempt > 1 || cells.length === 0);
      const length = Number(clamp(BigInt(wanted), lengths(at)));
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
  return termOver("same", views, {
    operands: wanted,
    evaluate,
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
  return termOver("value", [view], {
    text: view.text,
    evaluate,
    interval: () => range,
    aimAt(target, fixer) {
      const value = fixer.choose(range, target, evaluate(fixer.scope));
      stringsOf(view, fixer.scope).set(0, String(value), fixer);
    },
  });
}
