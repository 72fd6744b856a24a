/** The values of a view in a row, to read and to change. A character's value is its code. */

import { type Expression, type Leaf, leavesOf, meaningOf, meaningsOf } from "../../expressions/expression.js";
import type { IntegerField, Range, TextField } from "../../model.js";
import { contains } from "../../ranges.js";
import type { Repairer } from "../../repair.js";
import type { Scope } from "../../scope.js";
import { codesOf, enter, type Spot, type View } from "./view.js";

export interface Sequence {
  readonly length: number;
  get(at: number): bigint;
  range(at: number): Range;
  /** Brings a value within a target, or as near as its range allows. */
  move(at: number, target: Range, repairer: Repairer): void;
  redraw(at: number, repairer: Repairer, attempt?: number): void;
}

export function sequenceOf(view: View, scope: Scope): Sequence {
  const make = (): Sequence =>
    view.isText ? characters(view, scope) : integers(view.spots(scope) as Spot<IntegerField>[], scope);
  return view.remember(scope, view, make, true);
}

function integers(spots: Spot<IntegerField>[], scope: Scope): Sequence {
  const fieldAt = (at: number): IntegerField => {
    enter(scope, spots[at]);
    return spots[at].item;
  };
  return {
    length: spots.length,
    get(at) {
      const { item, table, row } = spots[at];
      return meaningOf(item, BigInt(table.integers[item.slot][row]));
    },
    range: (at) => meaningsOf(spots[at].item, scope.range(fieldAt(at))),
    move: (at, target, repairer) => repairer.move(fieldAt(at), target),
    redraw: (at, repairer, attempt) => repairer.redraw(fieldAt(at), attempt),
  };
}

function characters(view: View, scope: Scope): Sequence {
  let length = 0;
  const parts = view.spots(scope).flatMap((spot) => {
    const [field, cells, start] = [spot.item as TextField, view.cellsAt(scope, spot), length];
    length += cells.length;
    return cells.length > 0 ? { field, cells, start, codes: codesOf(field) } : [];
  });
  let part = parts[0];
  const partAt = (at: number): typeof part => {
    for (let [low, high] = [0, parts.length - 1]; at < part.start || at >= part.start + part.cells.length; ) {
      part = parts[(low + high) >> 1];
      if (at < part.start) high = ((low + high) >> 1) - 1;
      else low = ((low + high) >> 1) + 1;
    }
    return part;
  };
  const get = (at: number): bigint => partAt(at).codes[part.cells[at - part.start]];
  const set = (at: number, letter: number, repairer: Repairer): void => {
    if (letter < 0 || !repairer.mayChange(partAt(at).field)) return;
    part.cells[at - part.start] = letter;
    repairer.noteEdit(view.name);
  };
  return {
    length,
    get,
    range: (at) => ({ min: partAt(at).codes[0], max: part.codes[part.codes.length - 1] }),
    move(at, target, repairer) {
      if (contains(target, get(at))) return;
      const first = part.codes.findIndex((code) => contains(target, code));
      const last = part.codes.findLastIndex((code) => contains(target, code));
      set(
        at,
        first === last || repairer.style.keepsSimple ? first : repairer.random.between(first, last),
        repairer,
      );
    },
    redraw: (at, repairer, attempt = repairer.pass) =>
      set(
        at,
        Number(repairer.draw({ min: 0n, max: BigInt(partAt(at).codes.length - 1) }, attempt)),
        repairer,
      ),
  };
}

/** From the front, from the back, or at random, so that what a rule forces comes first and last too. */
export function someOrder(length: number, { random }: Repairer): Int32Array {
  const order = new Int32Array(length).map((_, at) => at);
  const roll = random.below(4);
  return roll === 0 ? order : roll === 1 ? order.reverse() : random.shuffle(order);
}

/** The parts that every function of a view has. */
export function termOver(name: string, ...views: View[]): Pick<Expression, "text" | "variables" | "leaves"> {
  const leaves = views.map(
    (view): Leaf => ({
      redraw(repairer) {
        const values = sequenceOf(view, repairer.scope);
        if (values.length > 0) values.redraw(repairer.random.below(values.length), repairer);
      },
    }),
  );
  return {
    text: `${name}(${views.map(({ text }) => text).join(",")})`,
    variables: views.flatMap(({ variables }) => variables),
    leaves: [...leaves, ...leavesOf(...views.flatMap(({ indices }) => indices))],
  };
}

/** One value of a view, all of whose indices are given. */
export function element(view: View): Expression {
  return {
    ...termOver("", view),
    text: view.text,
    evaluate: (scope) => view.valueIn(scope),
    interval: (domains) => view.values(domains),
    aimAt: (target, repairer) => sequenceOf(view, repairer.scope).move(0, target, repairer),
  };
}
