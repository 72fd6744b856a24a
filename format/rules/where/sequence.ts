/** The values of a view in a row, to read and to change. A character's value is its code. */

import { constant } from "../../expressions/expression.js";
import { type Fixer, type Leaf, leavesOf, type Term, term } from "../../fixer.js";
import type { Expression, IntegerField, TextField } from "../../items.js";
import type { Scope } from "../../scope.js";
import { UNDEFINED } from "../../values/operators.js";
import { contains, type Range } from "../../values/ranges.js";
import { meaningOf, meaningsOf } from "../../values/spelling.js";
import { codesOf, enter, type Spot, type View } from "./view.js";

export interface Sequence {
  readonly length: number;
  get(at: number): bigint;
  range(at: number): Range;
  /** Brings a value within a target, or as near as its range allows. */
  move(at: number, target: Range, fixer: Fixer): void;
  redraw(at: number, fixer: Fixer, attempt?: number): void;
}

export function sequenceOf(view: View, scope: Scope): Sequence {
  const make = (): Sequence =>
    view.isText ? characters(view, scope) : integers(view.spots(scope) as Spot<IntegerField>[], scope);
  return view.remember(scope, view.key, make, true);
}

/** Values that lie side by side in memory, from `start` up to `end` of a sequence. */
interface Run {
  readonly start: number;
  readonly end: number;
}

/** Finds the run that has a place. That is quickest for places that are asked for in order. */
function runFinder<Of extends Run>(runs: Of[]): (at: number) => Of {
  let index = 0;
  return (at) => {
    if (at === runs[index].end) index++;
    for (let low = 0, high = runs.length - 1; at < runs[index].start || at >= runs[index].end; ) {
      if (at < runs[index].start) high = index - 1;
      else low = index + 1;
      index = (low + high) >> 1;
    }
    return runs[index];
  };
}

function integers(spots: Spot<IntegerField>[], scope: Scope): Sequence {
  let length = 0;
  const runAt = runFinder(
    spots.map((spot) => {
      const start = length;
      length += spot.isColumn ? spot.table.size : 1;
      return { spot, start, end: length };
    }),
  );
  const fieldAt = (at: number): IntegerField => {
    const { spot, start } = runAt(at);
    enter(scope, spot, spot.row + at - start);
    return spot.item;
  };
  return {
    length,
    get(at) {
      const { spot, start } = runAt(at);
      const { item, table, row } = spot;
      return meaningOf(item, BigInt(table.integers[item.slot][row + at - start]));
    },
    range: (at) => meaningsOf(runAt(at).spot.item, scope.range(fieldAt(at))),
    move: (at, target, fixer) => fixer.move(fieldAt(at), target),
    redraw: (at, fixer, attempt) => fixer.redraw(fieldAt(at), attempt),
  };
}

function characters(view: View, scope: Scope): Sequence {
  let length = 0;
  const runAt = runFinder(
    view.spots(scope).map((spot) => {
      const [field, cells, start] = [spot.item as TextField, view.cellsAt(scope, spot), length];
      length += cells.length;
      return { field, cells, codes: codesOf(field), start, end: length };
    }),
  );
  const get = (at: number): bigint => {
    const { codes, cells, start } = runAt(at);
    return codes[cells[at - start]];
  };
  const set = (at: number, letter: number, fixer: Fixer): void => {
    const { field, cells, start } = runAt(at);
    if (letter < 0 || !fixer.mayChange(field)) return;
    cells[at - start] = letter;
    fixer.noteEdit(view.name);
  };
  return {
    length,
    get,
    range: (at) => ({ min: runAt(at).codes[0], max: runAt(at).codes.at(-1) ?? 0n }),
    move(at, target, fixer) {
      if (contains(target, get(at))) return;
      const first = runAt(at).codes.findIndex((code) => contains(target, code));
      const last = runAt(at).codes.findLastIndex((code) => contains(target, code));
      const letter = first === last || fixer.style.keepsSimple ? first : fixer.random.between(first, last);
      set(at, letter, fixer);
    },
    redraw: (at, fixer, attempt = fixer.pass) =>
      set(at, Number(fixer.draw({ min: 0n, max: BigInt(runAt(at).codes.length - 1) }, attempt)), fixer),
  };
}

/** Columns of different lengths make no rows. */
export function sideBySide<Of extends { length: number }>(columns: Of[]): Of[] {
  if (columns.some(({ length }) => length !== columns[0].length)) throw UNDEFINED;
  return columns;
}

/** From the front, from the back, or at random, so that what a rule forces comes first and last too. */
export function someOrder(length: number, { random }: Fixer): Int32Array {
  const order = new Int32Array(length).map((_, at) => at);
  const roll = random.below(4);
  return roll === 0 ? order : roll === 1 ? order.reverse() : random.shuffle(order);
}

/** The parts that every function of a view has. `wanted` are the values that it looks for. */
export function termOver(
  name: string,
  views: View[],
  wanted: Expression[] = [],
): Omit<Term, "kind" | "evaluate" | "interval" | "aimAt"> {
  const operands = [...views.flatMap(({ indices }) => indices), ...wanted];
  const leaves = views.map(
    (view): Leaf =>
      (fixer) => {
        const values = sequenceOf(view, fixer.scope);
        if (values.length > 0) values.redraw(fixer.random.below(values.length), fixer);
      },
  );
  return {
    name,
    views,
    operands,
    text: `${name}(${views.map(({ text }) => text).join(",")})`,
    variables: views.flatMap(({ variables }) => variables),
    leaves: [...leaves, ...operands.flatMap(leavesOf)],
  };
}

interface Aggregate extends Pick<Term, "interval"> {
  readonly wanted?: bigint[];
  of(values: Sequence): bigint;
  /** Called only where the values may change. `evaluate` gives the function's present value. */
  aim(values: Sequence, target: Range, fixer: Fixer, evaluate: () => bigint): void;
}

/** A function of all the values of a view, which is worked out again only after an edit. */
export function aggregate(
  name: string,
  view: View,
  { wanted = [], of, interval, aim }: Aggregate,
): Expression {
  const key = `${view.key} ${name} ${wanted}`;
  const evaluate = (scope: Scope): bigint => view.remember(scope, key, () => of(sequenceOf(view, scope)));
  return term({
    ...termOver(name, [view], wanted.map(constant)),
    evaluate,
    interval,
    aimAt(target, fixer) {
      const { scope } = fixer;
      if (fixer.mayChange(view.fields[0])) aim(sequenceOf(view, scope), target, fixer, () => evaluate(scope));
    },
  });
}

/** One value of a view, all of whose indices are given. */
export function element(view: View): Expression {
  return term({
    ...termOver("", [view]),
    text: view.text,
    evaluate: (scope) => view.valueIn(scope),
    interval: (domains) => view.values(domains),
    aimAt: (target, fixer) => sequenceOf(view, fixer.scope).move(0, target, fixer),
  });
}
