import type { Expression } from "../../../items.js";
import { TIMES } from "../../../values/operators.js";
import { exactly, hull, maxOf, minOf } from "../../../values/ranges.js";
import { aggregate, someOrder } from "../sequence.js";
import type { View } from "../view.js";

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
        values.move(at, exactly(before + sign * by), fixer);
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
