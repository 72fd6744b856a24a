/** Recognises expressions by their form, however they are written. */

import type { Bounded, Expression, IntegerField } from "../items.js";
import { MINUS, PLUS, TIMES } from "../values/operators.js";
import { exactly } from "../values/ranges.js";
import { intervalOf, isConstant } from "./expression.js";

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

export function isSame(a: Expression, b: Expression): boolean {
  const [[ownParts, ownOperands], [parts, operands]] = [a, b].map(partsOf);
  return (
    parts.length === ownParts.length &&
    parts.every((part, at) => part === ownParts[at]) &&
    operands.length === ownOperands.length &&
    operands.every((operand, at) => isSame(operand, ownOperands[at]))
  );
}

function partsOf(expression: Expression): [own: readonly unknown[], operands: readonly Expression[]] {
  if (expression.kind === "operation") return [[expression.operator], [expression.left, expression.right]];
  if (expression.kind === "term")
    return [[expression.name, ...expression.views.flatMap(({ fields }) => fields)], expression.operands];
  return [expression.kind === "constant" ? [expression.value] : expression.variables, []];
}
