/** Functions of all the values of one view, such as `sum(a)`, `min(a)` and `max(a)`. */

import { constant } from "../../../expressions/expression.js";
import type { Fixer, TermParts } from "../../../fixer.js";
import type { Expression } from "../../../items.js";
import type { Scope } from "../../../scope.js";
import { TIMES, UNDEFINED } from "../../../values/operators.js";
import {
  ANY,
  contains,
  exactly,
  hull,
  intersect,
  isEmpty,
  maxOf,
  minOf,
  type Range,
} from "../../../values/ranges.js";
import { type Sequence, sequenceOf, someOrder, termOver } from "../sequence.js";
import type { View } from "../view.js";

interface Aggregate extends Pick<TermParts, "interval"> {
  readonly wanted?: bigint[];
  of(values: Sequence): bigint;
  /** Called only where the values may change. `evaluate` gives the function's present value. */
  aim(values: Sequence, target: Range, fixer: Fixer, evaluate: () => bigint): void;
}

/** It is worked out again only after an edit. */
export function aggregate(name: string, view: View, parts: Aggregate): Expression {
  const { wanted = [], of, interval, aim } = parts;
  const key = `${view.key} ${name} ${wanted}`;
  const evaluate = (scope: Scope): bigint => view.remember(scope, key, () => of(sequenceOf(view, scope)));
  return termOver(name, [view], {
    operands: wanted.map(constant),
    evaluate,
    interval,
    aimAt(target, fixer) {
      const { scope } = fixer;
      if (fixer.mayChange(view.fields[0])) aim(sequenceOf(view, scope), target, fixer, () => evaluate(scope));
    },
  });
}

export function sumOf(view: View): Expression {
  return aggregate("sum", view, {
    of(values) {
      let total = 0n;
      for (let at = 0; at < values.length; at++) total += values.get(at);
      return total;
    },
    interval: (domains) => TIMES.interval(view.volume(domains), view.values(domains)),
    aim(values, target, fixer, evaluate) {
      const total = evaluate();
      const sign = total < target.min ? 1n : -1n;
      // How far each value can move in the direction that is needed.
      const slack = Array.from({ length: values.length }, (_, at) =>
        maxOf(0n, sign * (values.range(at)[sign > 0n ? "max" : "min"] - values.get(at))),
      );
      const allSlack = slack.reduce((sum, part) => sum + part, 0n);
      const reachable = hull(exactly(total), exactly(total + sign * allSlack));
      const gap = sign * (fixer.choose(reachable, target, total) - total);

      let left = gap;
      const shift = (at: number, by: bigint): void => {
        if (by === 0n) return;
        const before = values.get(at);
        values.set(at, before + sign * by, fixer);
        slack[at] -= by;
        left -= sign * (values.get(at) - before);
      };
      // Moving all in proportion keeps their pattern. Moving as few as possible gives the extremes.
      const isProportional = gap > 0n && !fixer.style.keepsSimple && !fixer.random.oneIn(4);
      for (let at = 0; isProportional && at < values.length; at++) shift(at, (slack[at] * gap) / allSlack);
      const order = someOrder(values.length, fixer);
      for (const at of isProportional ? order : []) shift(at, minOf(1n, minOf(left, slack[at])));
      for (const at of order) shift(at, minOf(left, slack[at]));
      fixer.spend(values.length);
    },
  });
}

/** `min(a)` or `max(a)`. An empty list has neither. */
export function extremeOf(end: "min" | "max", view: View): Expression {
  const further = end === "min" ? minOf : maxOf;
  return aggregate(end, view, {
    of(values) {
      if (values.length === 0) throw UNDEFINED;
      let extreme = values.get(0);
      for (let at = 1; at < values.length; at++) extreme = further(extreme, values.get(at));
      return extreme;
    },
    interval: (domains) => view.values(domains),
    aim(values, target, fixer, evaluate) {
      fixer.spend(values.length);
      // No value may lie beyond the target, and one must lie in it.
      for (let at = 0; at < values.length; at++) values.move(at, { ...ANY, [end]: target[end] }, fixer);
      if (contains(target, evaluate())) return;
      const chosen = someOrder(values.length, fixer).find(
        (at) => !isEmpty(intersect(target, values.range(at))),
      );
      if (chosen !== undefined) values.move(chosen, target, fixer);
    },
  });
}
