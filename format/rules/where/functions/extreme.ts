import type { Expression } from "../../../items.js";
import { term } from "../../../mender.js";
import type { Scope } from "../../../scope.js";
import { UNDEFINED } from "../../../values/operators.js";
import { ANY, contains, intersect, isEmpty, maxOf, minOf } from "../../../values/ranges.js";
import { sequenceOf, someOrder, termOver } from "../sequence.js";
import type { View } from "../view.js";

/** `min(a)` or `max(a)`. An empty list has neither. */
export function extremeOf(end: "min" | "max", view: View): Expression {
  const evaluate = (scope: Scope): bigint =>
    view.remember(scope, evaluate, () => {
      const values = sequenceOf(view, scope);
      if (values.length === 0) throw UNDEFINED;
      let extreme = values.get(0);
      for (let at = 1; at < values.length; at++)
        extreme = (end === "min" ? minOf : maxOf)(extreme, values.get(at));
      return extreme;
    });
  return term({
    ...termOver(end, view),
    evaluate,
    interval: (domains) => view.values(domains),
    aimAt(target, mender) {
      if (!mender.mayChange(view.fields[0])) return;
      const values = sequenceOf(view, mender.scope);
      mender.spend(values.length);
      // No value may lie beyond the target, and one must lie in it.
      for (let at = 0; at < values.length; at++) values.move(at, { ...ANY, [end]: target[end] }, mender);
      if (contains(target, evaluate(mender.scope))) return;
      const chosen = someOrder(values.length, mender).find(
        (at) => !isEmpty(intersect(target, values.range(at))),
      );
      if (chosen !== undefined) values.move(chosen, target, mender);
    },
  });
}
