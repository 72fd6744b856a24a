/** Makes expressions, and says what one can be without looking at an input. */

import type { Bounded, Expression, IntegerField } from "../items.js";
import { MINUS, type Operator, PLUS } from "../values/operators.js";
import { ANY, exactly, hull, intersect, isEmpty, magnitude, minOf, type Range } from "../values/ranges.js";
import { meaningsOf } from "../values/spelling.js";

export function constant(value: bigint): Expression {
  return { kind: "constant", text: String(value), variables: [], value };
}

export function variable(...fields: IntegerField[]): Expression {
  return { kind: "variable", text: fields[0].name, variables: fields };
}

export function applied(operator: Operator, left: Expression, right: Expression): Expression {
  if (left.kind === "constant" && right.kind === "constant")
    return constant(operator.apply(left.value, right.value));
  const text = written(operator, left.text, right.text);
  return { kind: "operation", text, variables: variablesOf(left, right), operator, left, right };
}

function written({ symbol }: Operator, left: string, right: string): string {
  if (symbol === "abs") return `abs(${left})`;
  if (symbol === "not") return `not (${right})`;
  if (/^(?:min|max|gcd)$/.test(symbol)) return `${symbol}(${left},${right})`;
  return /^[-+*/%^]$/.test(symbol) ? left + symbol + right : `${left} ${symbol} ${right}`;
}

export function shifted(base: Expression, by: bigint): Expression {
  return by === 0n ? base : applied(by > 0n ? PLUS : MINUS, base, constant(magnitude(by)));
}

/** How many values lie between two bounds. */
export function widthBetween({ low, high }: Bounded): Expression {
  return shifted(applied(MINUS, high, low), 1n);
}

export function variablesOf(...expressions: Expression[]): IntegerField[] {
  return [...new Set(expressions.flatMap(({ variables }) => variables))];
}

/** The expression and all that it is made of, from left to right. */
export function partsOf(expression: Expression): Expression[] {
  if (expression.kind === "operation")
    return [expression, ...partsOf(expression.left), ...partsOf(expression.right)];
  return [expression, ...(expression.kind === "term" ? expression.operands.flatMap(partsOf) : [])];
}

export const isConstant = ({ kind }: Expression): boolean => kind === "constant";

/** All that it can be while each variable keeps to its domain. Domains go by the variables' ids. */
export function intervalOf(expression: Expression, domains: readonly Range[]): Range {
  switch (expression.kind) {
    case "constant":
      return exactly(expression.value);
    case "variable": {
      const { variables } = expression;
      if (variables.length === 1) return meaningsOf(variables[0], domains[variables[0].id]);
      return variables.map((field) => meaningsOf(field, domains[field.id])).reduce(hull);
    }
    case "operation":
      return expression.operator.interval(
        intervalOf(expression.left, domains),
        intervalOf(expression.right, domains),
      );
    case "term":
      return expression.interval(domains);
  }
}

/** The widest range that two bounds allow. */
export function spanOf({ low, high }: Bounded, domains: readonly Range[]): Range {
  return { min: intervalOf(low, domains).min, max: intervalOf(high, domains).max };
}

const MAX_VARIABLES = 6;

/**
 * An interval takes each name by itself, so it thinks that `n-k` can be negative after `k:1..n`. This sets each name in
 * turn to an end of what its own bounds allow, which is exact for linear expressions and bounds.
 */
export function lowestValue(expression: Expression, ranges: readonly Range[]): bigint {
  const loose = intervalOf(expression, ranges).min;
  const needed = new Set(expression.variables);
  for (const { low, high } of needed) for (const field of variablesOf(low, high)) needed.add(field);
  if (loose >= 0n || needed.size > MAX_VARIABLES) return loose;

  const fields = [...needed].sort((a, b) => a.id - b.id);
  const lowestFrom = (at: number, domains: readonly Range[]): bigint => {
    if (at === fields.length) return intervalOf(expression, domains).min;
    const { id } = fields[at];
    const range = intersect(ranges[id], spanOf(fields[at], domains));
    const ends = isEmpty(range) ? [] : [range.min, range.max];
    return ends.map((end) => lowestFrom(at + 1, domains.with(id, exactly(end)))).reduce(minOf, ANY.max);
  };
  return lowestFrom(0, ranges);
}
