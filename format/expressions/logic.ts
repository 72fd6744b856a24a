/** Comparisons, `and`, `or` and `not`. */

import type { Expression } from "../items.js";
import { AND, MINUS, type Operator } from "../values/operators.js";
import { ANY, clamp, contains, exactly, isEmpty, type Range } from "../values/ranges.js";
import { applied, constant, shifted } from "./expression.js";

export const TRUE: Range = exactly(1n);
export const FALSE: Range = exactly(0n);
export const EITHER: Range = { min: 0n, max: 1n };

/** Each relation is the range in which the difference of its sides lies, or lies not. */
const RELATIONS = {
  "==": { difference: exactly(0n), isInside: true },
  "!=": { difference: exactly(0n), isInside: false },
  "<=": { difference: { ...ANY, max: 0n }, isInside: true },
  "<": { difference: { ...ANY, max: -1n }, isInside: true },
  ">=": { difference: { ...ANY, min: 0n }, isInside: true },
  ">": { difference: { ...ANY, min: 1n }, isInside: true },
};
export type Relation = keyof typeof RELATIONS;

export function compared(left: Expression, relation: Relation, right: Expression): Expression {
  const { difference, isInside } = RELATIONS[relation];
  const [inside, outside] = isInside ? [TRUE, FALSE] : [FALSE, TRUE];
  const beyond = [
    { ...ANY, max: difference.min - 1n },
    { ...ANY, min: difference.max + 1n },
  ].filter((part) => !isEmpty(part));
  const operator: Operator = {
    symbol: relation,
    // Large integers can differ by more than any range here holds.
    apply: (a, b) => (contains(difference, clamp(a - b, ANY)) ? inside : outside).min,
    interval(a, b) {
      const [min, max] = [a.min - b.max, a.max - b.min].map((end) => clamp(end, ANY));
      if (min > difference.max || max < difference.min) return outside;
      return min >= difference.min && max <= difference.max ? inside : EITHER;
    },
    aim: (target, operand) =>
      (target.min === inside.min ? [difference] : beyond).flatMap((part) => MINUS.aim(part, operand)),
  };
  return applied(operator, left, right);
}

/** The equation that an inequality only just meets. */
export function boundaryOf(left: Expression, relation: Relation, right: Expression): Expression | undefined {
  const { min, max } = RELATIONS[relation].difference;
  return min === max ? undefined : compared(left, "==", shifted(right, min === ANY.min ? max : min));
}

/** 1 less the condition. */
const NOT: Operator = { ...MINUS, symbol: "not" };

export const not = (condition: Expression): Expression => applied(NOT, constant(1n), condition);

export const both = (left: Expression, right: Expression): Expression => applied(AND, left, right);

export function either(left: Expression, right: Expression): Expression {
  return { ...not(both(not(left), not(right))), text: `${left.text} or ${right.text}` };
}
