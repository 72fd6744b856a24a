import type { Range } from "../model.js";
import { contains, isEmpty } from "../ranges.js";
import type { Scope } from "../scope.js";
import { constant, type Expression, isConstant, leavesOf, variablesOf } from "./expression.js";

export interface Operator {
  format(left: string, right: string): string;
  apply(left: bigint, right: bigint): bigint;
  interval(left: Range, right: Range): Range;
  /** Where one operand must lie for the result to lie in the target. There may be several places, or none known. */
  aim(target: Range, operand: { own: bigint; other: bigint; isLeft: boolean }): Range[];
}

export function applied(operator: Operator, left: Expression, right: Expression): Expression {
  if (isConstant(left) && isConstant(right))
    return constant(operator.apply(left.interval([]).min, right.interval([]).min));
  const evaluate = (scope: Scope): bigint => operator.apply(left.evaluate(scope), right.evaluate(scope));
  return {
    text: operator.format(left.text, right.text),
    variables: variablesOf(left, right),
    leaves: leavesOf(left, right),
    evaluate,
    interval: (domains) => operator.interval(left.interval(domains), right.interval(domains)),
    aimAt(target, repairer) {
      const { scope, random } = repairer;
      for (const isLeft of repairer.prefersLeft ? [true, false] : [false, true]) {
        const [own, other] = isLeft ? [left, right] : [right, left];
        if (isConstant(own)) continue;
        const places = operator.aim(target, {
          own: own.evaluate(scope),
          other: other.evaluate(scope),
          isLeft,
        });
        for (const place of places.length === 2 && random.oneIn(2) ? places.reverse() : places) {
          if (!isEmpty(place)) own.aimAt(place, repairer);
          if (contains(target, evaluate(scope))) return;
        }
      }
    },
  };
}
