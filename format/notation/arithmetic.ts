/** Parses arithmetic. */

import { quoted } from "../../foundation/errors.js";
import { MAX_EXPRESSION_BITS, MAX_LARGE_EXPONENT, MAX_OPERANDS } from "../../foundation/limits.js";
import { applied, constant, intervalOf, isConstant, variable } from "../expressions/expression.js";
import {
  ancestry,
  type Expression,
  type Field,
  isCounter,
  isLarge,
  isVisible,
  isWithin,
  lengthField,
} from "../items.js";
import {
  ABS,
  DIVIDE,
  GCD,
  MAX,
  MIN,
  MINUS,
  MODULO,
  type Operator,
  PLUS,
  POWER,
  TIMES,
} from "../values/operators.js";
import { contains, maxOf, type Range } from "../values/ranges.js";
import type { ExpressionContext } from "./context.js";
import type { Complaint, NotationLine } from "./line.js";
import { aligned, decimalsOf, multiplied, type Quantity, quantity, simplest } from "./quantity.js";

const NAME = /[A-Za-z_]\w*(?:\.[uv]\b)?/;
export const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/;
const MAX_LARGE_BITS = Math.ceil(MAX_LARGE_EXPONENT * Math.log2(10));

const ZERO = quantity(constant(0n));
const OPERATORS: Record<string, Operator> = {
  "+": PLUS,
  "-": MINUS,
  "−": MINUS,
  "*": TIMES,
  "·": TIMES,
  "×": TIMES,
  "/": DIVIDE,
  "%": MODULO,
};

export const FOLDS: Record<string, Operator> = { min: MIN, max: MAX, gcd: GCD };

/** `Other` is whatever else a subclass can parse, such as a list or a condition. */
export class ArithmeticParser<Other = never> {
  protected readonly line: NotationLine;
  private operands = 0;

  constructor(protected readonly context: ExpressionContext) {
    this.line = context.line;
  }

  number(): Quantity {
    const [start, complain] = [this.line.at, this.line.mark()];
    const parsed = this.asNumber(this.sum(), complain);
    return { ...parsed, expression: { ...parsed.expression, text: this.line.since(start) } };
  }

  protected asNumber(operand: Quantity | Other, _: Complaint): Quantity {
    return operand as Quantity;
  }

  /** What may stand between parentheses. */
  protected whole(): Quantity | Other {
    return this.sum();
  }

  protected sum(): Quantity | Other {
    return this.chain(/[-+−]/, () => this.chain(/[*·×/%]/, () => this.signed()));
  }

  protected primary(): Quantity | Other {
    const { line } = this;
    const complain = line.mark();
    if (line.sees(/\d/)) return this.literal();
    if (line.take("(")) {
      const inner = this.whole();
      line.expect(")", "`)`");
      return inner;
    }
    const name = line.expect(NAME, "a number or an earlier name");
    if (!line.take("(")) return this.name(name, complain);
    const result = this.call(name, complain);
    line.expect(")", "`)`");
    return result;
  }

  protected name(name: string, complain: Complaint): Quantity | Other {
    const fields = this.lookUp(name, complain);
    const visible = fields.every(
      (field) => isVisible(field, this.context.owner) && !(field.kind === "text" && field.rows),
    );
    if (!visible) complain(`${name} has many values here; expected a single integer`);
    return this.ordinaryValueOf(fields, complain);
  }

  protected ordinaryValueOf(fields: Field[], complain: Complaint): Quantity {
    if (fields.some(isLarge))
      complain(
        `${fields[0].name} is past 64 bits; expected it only in a \`where\` rule, or as len(${fields[0].name})`,
      );
    return this.valueOf(fields, complain);
  }

  /** After its opening parenthesis. */
  protected call(name: string, complain: Complaint): Quantity | Other {
    if (name === "len") return this.lengthOf(this.line.expect(NAME, "a name"), complain);
    if (name !== "abs" && !Object.hasOwn(FOLDS, name)) {
      const place = ["sum", "count", "distinct", "sorted", "prime", "balanced", "convex"].includes(name)
        ? `. ${name}(…) may stand only in a \`where\` rule`
        : "";
      complain(`unknown function ${quoted(name)}; expected min, max, abs, gcd or len${place}`);
    }
    return this.fold(name, this.arguments(), complain);
  }

  protected arguments(): (Quantity | Other)[] {
    const operands = [this.sum()];
    while (this.line.take(",")) operands.push(this.sum());
    return operands;
  }

  protected fold(name: string, given: (Quantity | Other)[], complain: Complaint): Quantity {
    const operands = given.map((operand) => this.asNumber(operand, complain));
    if ((name === "abs") !== (operands.length === 1))
      complain(`expected ${name === "abs" ? "one number" : "two numbers or more"} for ${name}`);
    if (name === "abs") return this.combine(ABS, operands[0], ZERO, complain);
    return operands.reduce((left, right) => this.combine(FOLDS[name], left, right, complain));
  }

  /** Within an alternative, its own field. A counter is known only inside its repeat. */
  protected lookUp(name: string, complain: Complaint): Field[] {
    const { builder, owner, line, lines } = this.context;
    const known = (fields: Field[] = []): Field[] =>
      fields.filter((field) => !isCounter(field) || isVisible(field, owner));
    const fields = known(builder.named.get(name));
    const own = fields.filter(({ alternative }) => alternative && alternative === builder.alternative);
    if (fields.length > 0) return own.length > 0 ? own : fields;

    const declaration = new RegExp(`\\b${name}\\s*:`);
    const later = declaration.test(line.text.slice(line.at))
      ? line
      : lines.find(({ text }) => declaration.test(text));
    if (later)
      complain(
        `${name} is used before it is declared, on line ${later.number}; expected an earlier name. A \`where\` rule below both can relate them`,
      );
    const names = [...builder.named]
      .filter(([other, all]) => !other.includes(".") && known(all).length > 0)
      .map(([other]) => other);
    return complain(
      `unknown name ${quoted(name)}; expected ${names.length ? `an earlier integer (${names.join(", ")})` : "a number"}`,
    );
  }

  /** A string's name means its length. */
  protected valueOf(fields: Field[], complain: Complaint): Quantity {
    const integers = fields.flatMap((field) =>
      field.kind === "integer" ? field : (lengthField(field) ?? []),
    );
    const [first] = fields;
    if (fields.length === 1 && first.kind === "text" && integers.length === 0) return quantity(first.columns);
    if (integers.length < fields.length)
      complain(`${first.name} is a string of a stated length in several alternatives; expected that length`);
    if (integers.some(({ spelling }) => spelling?.isWord))
      complain(`${first.name} is a word; expected a number`);
    return quantity(variable(...integers), decimalsOf(integers, complain));
  }

  protected lengthOf(name: string, complain: Complaint): Quantity {
    const fields = this.lookUp(name, complain);
    const [field] = fields;
    const outermost = ancestry(field.owner).find((repeat) => !isWithin(this.context.owner, repeat));
    if (outermost && fields.every(({ owner }) => isWithin(owner, outermost)))
      return quantity(outermost.count);
    if (field.kind === "text") return field.rows ? quantity(field.rows) : this.valueOf(fields, complain);
    return complain(`${name} has no one length; expected a list or a string`);
  }

  /** A bound must always have a value. A rule need not. */
  protected requireDefined(isAlways: boolean, what: string, complain: Complaint): void {
    if (!isAlways) complain(`this can ${what}`);
  }

  private interval(expression: Expression): Range {
    return intervalOf(expression, this.context.builder.ranges);
  }

  private chain(symbols: RegExp, next: () => Quantity | Other): Quantity | Other {
    const complain = this.line.mark();
    let left = next();
    for (let symbol = this.line.take(symbols); symbol; symbol = this.line.take(symbols)) {
      const [a, b] = [this.asNumber(left, complain), this.asNumber(next(), complain)];
      left = this.combine(OPERATORS[symbol], a, b, complain);
    }
    return left;
  }

  private signed(): Quantity | Other {
    const complain = this.line.mark();
    if (++this.operands > MAX_OPERANDS) complain(`the expression is past the limit of ${MAX_OPERANDS} parts`);
    const sign = this.line.take(/[-+−]/);
    if (sign) return this.combine(OPERATORS[sign], ZERO, this.asNumber(this.signed(), complain), complain);
    const base = this.primary();
    return this.line.take("^")
      ? this.power(this.asNumber(base, complain), this.asNumber(this.signed(), complain), complain)
      : base;
  }

  private literal(): Quantity {
    const complain = this.line.mark();
    const word = this.line.expect(NUMBER, "a number");
    const [, whole, fraction = "", exponent = "0"] = /(\d+)(?:\.(\d+))?(?:e(.*))?/i.exec(word) ?? [];
    const decimals = fraction.length - Number(exponent);
    if (decimals > 60) complain(`${quoted(word)} has more decimals than the limit of 60`);
    if (-decimals > MAX_LARGE_EXPONENT)
      complain(`${quoted(word)} is past the limit of 10^${MAX_LARGE_EXPONENT}`);
    const digits = BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, -decimals));
    return simplest(quantity(constant(digits), Math.max(0, decimals)));
  }

  private power(base: Quantity, exponent: Quantity, complain: Complaint): Quantity {
    const [bases, exponents] = [base, exponent].map(({ expression }) => this.interval(expression));
    if (exponent.decimals > 0 || (base.decimals > 0 && !isConstant(exponent.expression)))
      complain("expected a whole number for the exponent");
    const bits = Math.log2(Number(maxOf(-bases.min, bases.max))) * Math.abs(Number(exponents.max));
    const isNumber = isConstant(base.expression) && isConstant(exponent.expression);
    if (isNumber && bits > MAX_LARGE_BITS)
      complain(`this power is past the limit of 10^${MAX_LARGE_EXPONENT}`);
    if ((!isNumber && bits > MAX_EXPRESSION_BITS) || base.decimals * Number(exponents.max) > 60)
      complain(`this power can be past the limit of 2^${MAX_EXPRESSION_BITS}`);
    const isPowerOfTen = bases.min === 10n && isNumber;
    if (isPowerOfTen && exponents.max < 0n && exponents.max >= -60n)
      return quantity(constant(1n), Number(-exponents.max));
    if (exponents.max < 0n) complain("this has a negative exponent");
    this.requireDefined(exponents.min >= 0n, "have a negative exponent", complain);
    return quantity(
      applied(POWER, base.expression, exponent.expression),
      base.decimals && base.decimals * Number(exponents.max),
    );
  }

  private combine(operator: Operator, left: Quantity, right: Quantity, complain: Complaint): Quantity {
    if (operator === DIVIDE || operator === MODULO) {
      const divisors = this.interval(right.expression);
      if (divisors.min === 0n && divisors.max === 0n) complain("this divides by zero");
      this.requireDefined(!contains(divisors, 0n), "divide by zero", complain);
    }
    const [a, b, decimals] = aligned(left, right);
    const result =
      operator === TIMES
        ? multiplied(left, right)
        : quantity(applied(operator, a, b), operator === DIVIDE ? 0 : decimals);
    const isPast = ({ expression }: Quantity, bits = MAX_EXPRESSION_BITS): boolean => {
      const { min, max } = this.interval(expression);
      return maxOf(-min, max) >> BigInt(bits) > 0n;
    };
    // Arithmetic on a large integer starts out past the usual limit.
    const limit = isPast(left) || isPast(right) ? 2 * MAX_LARGE_BITS : MAX_EXPRESSION_BITS;
    if (isPast(result, limit) || result.decimals > 60) complain(`this can be past the limit of 2^${limit}`);
    return simplest(result);
  }
}
