/** Recognises expressions by their form, however they are written. */

import type { Bounded, Expression, IntegerField } from "../items.js";
import { MINUS, PLUS, TIMES } from "../values/operators.js";
import { exactly } from "../values/ranges.js";
import { intervalOf, isConstant, partsOf } from "./expression.js";

/** The field, where the expression is just its name. */
export function fieldOf({ kind, variables }: Expression): IntegerField | undefined {
  return kind === "variable" && variables.length === 1 ? variables[0] : undefined;
}

/** Sums of names, each times a constant. */
export function isLinear(expression: Expression): boolean {
  if (expression.kind !== "operation") return expression.kind !== "term";
  const { operator, left, right } = expression;
  const isScaling = operator === TIMES && [left, right].some(isConstant);
  return (operator === PLUS || operator === MINUS || isScaling) && isLinear(left) && isLinear(right);
}

/** The n of a range that numbers n things, as `1..n` and `0..n-1` do. */
export function numberedBy({ low, high }: Bounded): IntegerField | undefined {
  const [count, other] = high.variables;
  if (low.kind !== "constant" || low.value < 0n || low.value > 1n || !count || other || !isLinear(high))
    return undefined;
  const numbers = (size: bigint): boolean =>
    intervalOf(high, Array(count.id + 1).fill(exactly(size))).max - low.value + 1n === size;
  return !count.spelling && numbers(1n) && numbers(2n) ? count : undefined;
}

export const sharesSize = (a: Expression, b: Expression): boolean =>
  a.variables.some((field) => b.variables.includes(field));

export function isSame(a: Expression, b: Expression): boolean {
  const [own, others] = [a, b].map((whole) => partsOf(whole).flatMap(marksOf));
  return own.length === others.length && own.every((mark, at) => mark === others[at]);
}

/** What tells one part from another, its operands aside. */
function marksOf(part: Expression): readonly unknown[] {
  if (part.kind === "term")
    return [part.name, part.operands.length, ...part.views.flatMap(({ fields }) => fields)];
  return part.kind === "variable"
    ? [part.kind, ...part.variables]
    : [part.kind === "constant" ? part.value : part.operator];
}
