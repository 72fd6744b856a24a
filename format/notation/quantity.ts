/** A real is an integer with a number of decimals, so that arithmetic on it stays exact. */

import { applied, constant } from "../expressions/expression.js";
import type { Expression, IntegerField } from "../items.js";
import { DIVIDE, TIMES } from "../values/operators.js";
import type { Complaint } from "./line.js";

/** The expression's value, over 10^decimals. */
export interface Quantity {
  readonly kind: "number";
  readonly expression: Expression;
  readonly decimals: number;
  /** What it is the product of, if it is one. */
  readonly factors?: Expression[];
}

export function quantity(expression: Expression, decimals = 0): Quantity {
  return { kind: "number", expression, decimals };
}

/** With fewer decimals than it has, it is rounded down. */
export function scaled({ expression, decimals }: Quantity, to: number): Expression {
  const factor = constant(10n ** BigInt(Math.abs(to - decimals)));
  return to === decimals ? expression : applied(to > decimals ? TIMES : DIVIDE, expression, factor);
}

/** Two quantities with the same decimals, so that they can be added or compared. */
export function aligned(a: Quantity, b: Quantity): [a: Expression, b: Expression, decimals: number] {
  const decimals = Math.max(a.decimals, b.decimals);
  return [scaled(a, decimals), scaled(b, decimals), decimals];
}

export function multiplied(a: Quantity, b: Quantity): Quantity {
  const factors = [a, b].flatMap((side) => side.factors ?? side.expression);
  return { ...quantity(applied(TIMES, a.expression, b.expression), a.decimals + b.decimals), factors };
}

/** So that `1.5*10^5` is a whole number. */
export function simplest(value: Quantity): Quantity {
  const { expression, decimals } = value;
  const endsInZero = decimals > 0 && expression.kind === "constant" && expression.value % 10n === 0n;
  return endsInZero ? simplest(quantity(scaled(value, decimals - 1), decimals - 1)) : value;
}

export function decimalsOf(fields: IntegerField[], complain: Complaint): number {
  const [decimals, ...others] = new Set(fields.map(({ spelling }) => spelling?.decimals ?? 0));
  return others.length > 0
    ? complain(`${fields[0].name} has different decimals in different alternatives`)
    : decimals;
}
