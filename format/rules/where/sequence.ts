/** The values of a view in a row, to read and to change. A character's value is its code. */

import { type Fixer, leavesOf, type TermParts, term } from "../../fixer.js";
import type { Expression, IntegerField, TextField } from "../../items.js";
import type { Scope } from "../../scope.js";
import { UNDEFINED } from "../../values/operators.js";
import { contains, exactly, type Range } from "../../values/ranges.js";
import { meaningOf, meaningsOf } from "../../values/spelling.js";
import { codesOf, enter, type Spot, type View } from "./view.js";

/** Values or strings, each taken whole. */
export interface KeyColumn<Key = bigint | string> {
  readonly length: number;
  get(at: number): Key;
  /** Strings have none. */
  range?(at: number): Range;
  /** A value comes as near as its range allows. A string that cannot be that stays as it is. */
  set(at: number, key: Key, fixer: Fixer): void;
  redraw(at: number, fixer: Fixer, attempt?: number): void;
}

export interface Sequence extends KeyColumn<bigint> {
  range(at: number): Range;
  /** Brings a value within a target, or as near as its range allows. */
  move(at: number, target: Range, fixer: Fixer): void;
}

export function sequenceOf(view: View, scope: Scope): Sequence {
  const make = (): Sequence =>
    view.isText ? characters(view, scope) : integers(view.spots(scope) as Spot<IntegerField>[], scope);
  return view.remember(scope, view.key, make, true);
}

/** Values that lie side by side in memory, from `start` up to `end` of a sequence. */
interface Run<Part> {
  readonly part: Part;
  readonly start: number;
  readonly end: number;
}

/** Gives the parts' total length, and finds the one that has a place. That is quickest for places that are asked for in order. */
function endToEnd<Part>(
  parts: Part[],
  lengthOf: (part: Part) => number,
): [number, (at: number) => Run<Part>] {
  let [length, index] = [0, 0];
  const runs = parts.map((part) => {
    const start = length;
    length += lengthOf(part);
    return { part, start, end: length };
  });
  const runAt = (at: number): Run<Part> => {
    if (at === runs[index].end) index++;
    for (let low = 0, high = runs.length - 1; at < runs[index].start || at >= runs[index].end; ) {
      if (at < runs[index].start) high = index - 1;
      else low = index + 1;
      index = (low + high) >> 1;
    }
    return runs[index];
  };
  return [length, runAt];
}

function integers(spots: Spot<IntegerField>[], scope: Scope): Sequence {
  const [length, runAt] = endToEnd(spots, ({ isColumn, table }) => (isColumn ? table.size : 1));
  const fieldAt = (at: number): IntegerField => {
    const { part: spot, start } = runAt(at);
    enter(scope, spot, spot.row + at - start);
    return spot.item;
  };
  return {
    length,
    get(at) {
      const { part, start } = runAt(at);
      const { item, table, row } = part;
      return meaningOf(item, BigInt(table.integers[item.slot][row + at - start]));
    },
    range: (at) => meaningsOf(runAt(at).part.item, scope.range(fieldAt(at))),
    move: (at, target, fixer) => fixer.move(fieldAt(at), target),
    set: (at, value, fixer) => fixer.move(fieldAt(at), exactly(value)),
    redraw: (at, fixer, attempt) => fixer.redraw(fieldAt(at), attempt),
  };
}

function characters(view: View, scope: Scope): Sequence {
  const texts = (view.spots(scope) as Spot<TextField>[]).map((spot) => ({
    field: spot.item,
    cells: view.cellsAt(scope, spot),
    codes: codesOf(spot.item),
  }));
  const [length, runAt] = endToEnd(texts, ({ cells }) => cells.length);
  const codesAt = (at: number): bigint[] => runAt(at).part.codes;
  const get = (at: number): bigint => {
    const { part, start } = runAt(at);
    return part.codes[part.cells[at - start]];
  };
  const write = (at: number, letter: number, fixer: Fixer): void => {
    const { part, start } = runAt(at);
    if (letter < 0 || !fixer.mayChange(part.field)) return;
    part.cells[at - start] = letter;
    fixer.noteEdit(view.name);
  };
  const move: Sequence["move"] = (at, target, fixer) => {
    if (contains(target, get(at))) return;
    const first = codesAt(at).findIndex((code) => contains(target, code));
    const last = codesAt(at).findLastIndex((code) => contains(target, code));
    write(at, first === last || fixer.style.keepsSimple ? first : fixer.random.between(first, last), fixer);
  };
  return {
    length,
    get,
    move,
    range: (at) => ({ min: codesAt(at)[0], max: codesAt(at).at(-1) ?? 0n }),
    set: (at, code, fixer) => move(at, exactly(code), fixer),
    redraw: (at, fixer, attempt = fixer.pass) =>
      write(at, Number(fixer.draw({ min: 0n, max: BigInt(codesAt(at).length - 1) }, attempt)), fixer),
  };
}

export const allOf = <Key>({ length, get }: KeyColumn<Key>): Key[] =>
  Array.from({ length }, (_, at) => get(at));

export function everyPlace({ length }: KeyColumn, holds: (at: number) => boolean): boolean {
  for (let at = 0; at < length; at++) if (!holds(at)) return false;
  return true;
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

/** A function of some views. Its operands are their indices, and then the values that it looks for. */
export function termOver(name: string, views: View[], parts: TermParts): Expression {
  const operands = [...views.flatMap(({ indices }) => indices), ...(parts.operands ?? [])];
  const redrawOne = (view: View, fixer: Fixer): void => {
    const values = sequenceOf(view, fixer.scope);
    if (values.length > 0) values.redraw(fixer.random.below(values.length), fixer);
  };
  return term(name, {
    views,
    text: `${name}(${views.map(({ text }) => text).join(",")})`,
    variables: views.flatMap(({ variables }) => variables),
    leaves: [...views.map((view) => (fixer: Fixer) => redrawOne(view, fixer)), ...operands.flatMap(leavesOf)],
    ...parts,
    operands,
  });
}

/** One value of a view, all of whose indices are given. */
export function element(view: View): Expression {
  return termOver("", [view], {
    text: view.text,
    evaluate: (scope) => view.valueIn(scope),
    interval: (domains) => view.values(domains),
    aimAt: (target, fixer) => sequenceOf(view, fixer.scope).move(0, target, fixer),
  });
}
