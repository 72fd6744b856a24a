/** `distinct(x,y)` and `sorted(t)`: rules over the rows of one or more columns. */

import { MAX_NUMBERS } from "../../../../foundation/limits.js";
import { intervalOf } from "../../../expressions/expression.js";
import { EITHER, FALSE, TRUE } from "../../../expressions/logic.js";
import type { Fixer, Term } from "../../../fixer.js";
import type { Expression, IntegerField } from "../../../items.js";
import type { Scope } from "../../../scope.js";
import { staysDistinct } from "../../../values/order.js";
import { ANY, minOf, type Range, widthOf } from "../../../values/ranges.js";
import { makeDistinct } from "../../distinct.js";
import {
  allOf,
  everyPlace,
  type KeyColumn,
  sequenceOf,
  sideBySide,
  someOrder,
  termOver,
} from "../sequence.js";
import { stringsOf } from "../strings.js";
import type { View } from "../view.js";

const LONG_COLUMN = 1000;

/** Several strings are each taken whole. A single one is a list of characters. */
const hasStrings = (view: View): boolean => view.isText && view.open.length > 1;

function compareRows(columns: KeyColumn[], a: number, b: number): number {
  for (const column of columns)
    if (column.get(a) !== column.get(b)) return column.get(a) < column.get(b) ? -1 : 1;
  return 0;
}

/** A `Set` is far quicker with numbers, so a row of small integers is one number. */
function keyOf(views: View[], columns: KeyColumn[], { ranges }: Scope): (at: number) => unknown {
  const spans = views.map((view) => (hasStrings(view) ? ANY : view.values(ranges)));
  const [lows, widths] = [spans.map(({ min }) => min), spans.map(({ min, max }) => Number(max - min + 1n))];
  if (widths.reduce((all, width) => all * width) > 2 ** 53)
    return (at) => columns.map((column) => column.get(at)).join(" ");
  return (at) =>
    columns.reduce(
      (key, column, index) => key * widths[index] + Number((column.get(at) as bigint) - lows[index]),
      0,
    );
}

interface RowRule {
  holds(columns: KeyColumn[], scope: Scope): boolean;
  interval?: Term["interval"];
  establish(columns: KeyColumn[], fixer: Fixer): void;
  /** With two different rows. */
  violate(columns: KeyColumn[], first: number, second: number, fixer: Fixer): void;
}

function overRows(name: string, views: View[], rule: RowRule): Expression {
  const columnsIn = (scope: Scope): KeyColumn[] =>
    sideBySide(views.map((view) => (hasStrings(view) ? stringsOf : sequenceOf)(view, scope)));
  const key = `${views[0].key} ${name}`;
  const holds = (scope: Scope): bigint => BigInt(rule.holds(columnsIn(scope), scope));
  return termOver(name, views, {
    evaluate: (scope) =>
      views.length === 1 ? views[0].remember(scope, key, () => holds(scope)) : holds(scope),
    interval: rule.interval,
    aimAt(target, fixer) {
      if (!views.some(({ fields }) => fixer.mayChange(fields[0]))) return;
      const columns = columnsIn(fixer.scope);
      const { length } = columns[0];
      fixer.spend(length);
      if (target.min === 1n) rule.establish(columns, fixer);
      else if (length > 1) {
        const [a, b] = someOrder(length, fixer);
        rule.violate(columns, Math.min(a, b), Math.max(a, b), fixer);
      }
    },
  });
}

export function distinctRows(views: View[]): Expression {
  return overRows("distinct", views, {
    holds(columns, scope) {
      const [key, isNew] = [keyOf(views, columns, scope), staysDistinct()];
      return everyPlace(columns[0], (at) => isNew(key(at)));
    },
    interval(domains) {
      const rows = views[0].volume(domains, views[0].open.slice(0, hasStrings(views[0]) ? -1 : undefined));
      const room = views.map((view) => differentValues(view, domains)).reduce((all, part) => all * part);
      return rows.min > room ? FALSE : rows.max < 2n ? TRUE : EITHER;
    },
    establish(columns, fixer) {
      const spare = columns.length === 1 ? spareValues(columns[0], fixer) : [];
      const redraw = (at: number, attempt: number): void => {
        const value = spare.pop();
        // The last column alone at first, so that the others keep their pattern.
        const redrawn = attempt < 2 ? columns.slice(-1) : columns;
        if (value !== undefined) columns[0].set(at, value, fixer);
        else for (const column of redrawn) column.redraw(at, fixer, attempt);
      };
      makeDistinct(columns[0].length, keyOf(views, columns, fixer.scope), redraw, fixer);
    },
    violate(columns, first, second, fixer) {
      for (const column of columns) column.set(second, column.get(first), fixer);
    },
  });
}

/** The values that a long column lacks, where it must take most of its range. Chance would be slow to find the last ones. */
function spareValues(column: KeyColumn, { random }: Fixer): bigint[] {
  const range = column.length >= LONG_COLUMN ? column.range?.(0) : undefined;
  if (!range || range.max - range.min > 2 * column.length) return [];
  const isTaken = new Uint8Array(Number(range.max - range.min) + 1);
  for (let at = 0; at < column.length; at++) isTaken[Number(BigInt(column.get(at)) - range.min)] = 1;
  const offsets = [...isTaken.keys()].filter((offset) => !isTaken[offset]);
  return random.shuffle(offsets).map((offset) => range.min + BigInt(offset));
}

function differentValues(view: View, domains: readonly Range[]): bigint {
  const [field] = view.fields;
  if (field.kind !== "text")
    return (view.fields as IntegerField[]).reduce((all, { id }) => all + widthOf(domains[id]), 0n);
  const letters = BigInt(field.alphabet.length);
  if (!hasStrings(view)) return letters;
  const { min, max } = intervalOf(field.columns, domains);
  let strings = 0n;
  for (let length = min; length <= max && strings < MAX_NUMBERS; length++)
    strings += letters ** minOf(length, 32n);
  return strings;
}

export function sortedRows(views: View[]): Expression {
  return overRows("sorted", views, {
    holds: (columns) => everyPlace(columns[0], (at) => at === 0 || compareRows(columns, at - 1, at) <= 0),
    establish(columns, fixer) {
      const before = columns.map((column) => {
        const keys = allOf(column);
        return { ...column, get: (at: number) => keys[at] };
      });
      const order = [...Array(columns[0].length).keys()].sort((a, b) => compareRows(before, a, b));
      for (const [at, from] of order.entries())
        for (const [index, column] of columns.entries()) column.set(at, before[index].get(from), fixer);
    },
    violate(columns, first, second, fixer) {
      for (const column of columns) {
        const keys = [column.get(first), column.get(second)];
        column.set(first, keys[1], fixer);
        column.set(second, keys[0], fixer);
      }
    },
  });
}
