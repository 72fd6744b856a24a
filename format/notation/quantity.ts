/** A real is an integer with a number of decimals, so that arithmetic on it stays exact. What could pass a limit is refused. */

import { quoted } from "../../foundation/errors.js";
import { MAX_EXPRESSION_BITS, MAX_LARGE_EXPONENT } from "../../foundation/limits.js";
import { applied, constant, intervalOf, isConstant } from "../expressions/expression.js";
import type { Expression } from "../items.js";
import { DIVIDE, MODULO, type Operator, POWER, TIMES } from "../values/operators.js";
import { contains, maxOf, type Range } from "../values/ranges.js";
import type { Complaint } from "./line.js";

const MAX_LARGE_BITS = Math.ceil(MAX_LARGE_EXPONENT * Math.log2(10));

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

function multiplied(a: Quantity, b: Quantity): Quantity {
  const factors = [a, b].flatMap((side) => side.factors ?? side.expression);
  return { ...quantity(applied(TIMES, a.expression, b.expression), a.decimals + b.decimals), factors };
}

/** So that `1.5*10^5` is a whole number. */
function simplest(value: Quantity): Quantity {
  const { expression, decimals } = value;
  const endsInZero = decimals > 0 && expression.kind === "constant" && expression.value % 10n === 0n;
  return endsInZero ? simplest(quantity(scaled(value, decimals - 1), decimals - 1)) : value;
}

export function literal(word: string, complain: Complaint): Quantity {
  const [, whole, fraction = "", exponent = "0"] = /(\d+)(?:\.(\d+))?(?:e(.*))?/i.exec(word) ?? [];
  const decimals = fraction.length - Number(exponent);
  if (decimals > 60) complain(`${quoted(word)} has more decimals than the limit of 60`);
  if (-decimals > MAX_LARGE_EXPONENT)
    complain(`${quoted(word)} is past the limit of 10^${MAX_LARGE_EXPONENT}`);
  const digits = BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, -decimals));
  return simplest(quantity(constant(digits), Math.max(0, decimals)));
}

interface Checks {
  readonly ranges: readonly Range[];
  readonly mustBeDefined: boolean;
  readonly complain: Complaint;
}

export function power(
  base: Quantity,
  exponent: Quantity,
  { ranges, mustBeDefined, complain }: Checks,
): Quantity {
  const [bases, exponents] = [base, exponent].map(({ expression }) => intervalOf(expression, ranges));
  if (exponent.decimals > 0 || (base.decimals > 0 && !isConstant(exponent.expression)))
    complain("expected a whole number for the exponent");
  const bits = Math.log2(Number(maxOf(-bases.min, bases.max))) * Math.abs(Number(exponents.max));
  const isNumber = isConstant(base.expression) && isConstant(exponent.expression);
  if (isNumber && bits > MAX_LARGE_BITS) complain(`this power is past the limit of 10^${MAX_LARGE_EXPONENT}`);
  if ((!isNumber && bits > MAX_EXPRESSION_BITS) || base.decimals * Number(exponents.max) > 60)
    complain(`this power can be past the limit of 2^${MAX_EXPRESSION_BITS}`);
  const isPowerOfTen = bases.min === 10n && isNumber;
  if (isPowerOfTen && exponents.max < 0n && exponents.max >= -60n)
    return quantity(constant(1n), Number(-exponents.max));
  if (exponents.max < 0n) complain("this has a negative exponent");
  if (mustBeDefined && exponents.min < 0n) complain("this can have a negative exponent");
  const decimals = base.decimals && base.decimals * Number(exponents.max);
  return quantity(applied(POWER, base.expression, exponent.expression), decimals);
}

export function combined(operator: Operator, left: Quantity, right: Quantity, checks: Checks): Quantity {
  const { ranges, mustBeDefined, complain } = checks;
  if (operator === DIVIDE || operator === MODULO) {
    const divisors = intervalOf(right.expression, ranges);
    if (divisors.min === 0n && divisors.max === 0n) complain("this divides by zero");
    if (mustBeDefined && contains(divisors, 0n)) complain("this can divide by zero");
  }
  const [a, b, decimals] = aligned(left, right);
  const result =
    operator === TIMES
      ? multiplied(left, right)
      : quantity(applied(operator, a, b), operator === DIVIDE ? 0 : decimals);
  const isPast = ({ expression }: Quantity, bits = MAX_EXPRESSION_BITS): boolean => {
    const { min, max } = intervalOf(expression, ranges);
    return maxOf(-min, max) >> BigInt(bits) > 0n;
  };
  // Arithmetic on a large integer starts out past the usual limit.
  const limit = isPast(left) || isPast(right) ? 2 * MAX_LARGE_BITS : MAX_EXPRESSION_BITS;
  if (isPast(result, limit) || result.decimals > 60) complain(`this can be past the limit of 2^${limit}`);
  return simplest(result);
}
