import type { Expression } from "../../../items.js";
import { UNDEFINED } from "../../../values/operators.js";
import { ANY, contains, intersect, isEmpty, maxOf, minOf } from "../../../values/ranges.js";
import { aggregate, someOrder } from "../sequence.js";
import type { View } from "../view.js";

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
