/** Comparisons, `and`, `or` and `not`. */

import type { Expression } from "../items.js";
import { AND, MINUS, type Operator } from "../values/operators.js";
import { ANY, clamp, exactly, isEmpty, type Range } from "../values/ranges.js";
import { applied, constant, shifted } from "./expression.js";

export const TRUE: Range = exactly(1n);
export const FALSE: Range = exactly(0n);
export const EITHER: Range = { min: 0n, max: 1n };

export type Relation = "==" | "!=" | "<=" | "<" | ">=" | ">";

/** Each relation is the range in which the difference of its sides lies, or lies not. */
const RELATIONS: Record<
  Relation,
  { holds(a: bigint, b: bigint): boolean; difference: Range; isOutside?: true }
> = {
  "==": { holds: (a, b) => a === b, difference: exactly(0n) },
  "!=": { holds: (a, b) => a !== b, difference: exactly(0n), isOutside: true },
  "<=": { holds: (a, b) => a <= b, difference: { ...ANY, max: 0n } },
  "<": { holds: (a, b) => a < b, difference: { ...ANY, max: -1n } },
  ">=": { holds: (a, b) => a >= b, difference: { ...ANY, min: 0n } },
  ">": { holds: (a, b) => a > b, difference: { ...ANY, min: 1n } },
};

export function compared(left: Expression, relation: Relation, right: Expression): Expression {
  const { holds, difference, isOutside } = RELATIONS[relation];
  const [inside, outside] = isOutside ? [FALSE, TRUE] : [TRUE, FALSE];
  const beyond = [
    { ...ANY, max: difference.min - 1n },
    { ...ANY, min: difference.max + 1n },
  ].filter((part) => !isEmpty(part));
  const operator: Operator = {
    symbol: relation,
    apply: (a, b) => (holds(a, b) ? 1n : 0n),
    interval(a, b) {
      // Large integers can differ by more than any range here holds.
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
