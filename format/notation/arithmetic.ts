/** The grammar of arithmetic. */

import { quoted } from "../../foundation/errors.js";
import { MAX_OPERANDS } from "../../foundation/limits.js";
import { constant } from "../expressions/expression.js";
import { ancestry, type Field, isLarge, isVisible, isWithin } from "../items.js";
import { OPERATORS } from "../values/operators.js";
import type { ExpressionContext } from "./context.js";
import type { Complaint, NotationLine } from "./line.js";
import { lookUp, quantityOf } from "./names.js";
import { combined, literal, power, type Quantity, quantity } from "./quantity.js";

const NAME = /[A-Za-z_]\w*(?:\.[uv]\b)?/;
export const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/;
export const OF_NUMBERS = ["min", "max", "abs", "gcd"];
const OF_RULES = ["sum", "count", "distinct", "sorted", "prime", "balanced", "convex"];

const ZERO = quantity(constant(0n));

/** `Other` is whatever else a subclass can parse, such as a list or a condition. */
export class ArithmeticParser<Other = never> {
  protected readonly line: NotationLine;
  /** A bound must always have a value. A rule need not. */
  protected readonly mustBeDefined: boolean = true;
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
    if (line.sees(/\d/)) return literal(line.expect(NUMBER, "a number"), complain);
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
    const fields = lookUp(this.context, name, complain);
    if (!fields.every((field) => this.isSingle(field)))
      complain(`${name} has many values here; expected a single integer`);
    if (fields.some(isLarge))
      complain(`${name} is past 64 bits; expected it only in a \`where\` rule, or as len(${name})`);
    return quantityOf(fields, complain);
  }

  protected isSingle(field: Field): boolean {
    return isVisible(field, this.context.owner) && !(field.kind === "text" && field.rows);
  }

  /** After its opening parenthesis. */
  protected call(name: string, complain: Complaint): Quantity | Other {
    if (name === "len")
      return this.lengthOf(lookUp(this.context, this.line.expect(NAME, "a name"), complain), complain);
    if (!OF_NUMBERS.includes(name)) {
      const place = OF_RULES.includes(name) ? `. ${name}(…) may stand only in a \`where\` rule` : "";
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
    if (name === "abs") return this.combine(name, operands[0], ZERO, complain);
    return operands.reduce((left, right) => this.combine(name, left, right, complain));
  }

  protected lengthOf(fields: Field[], complain: Complaint): Quantity {
    const [field] = fields;
    const outermost = ancestry(field.owner).find((repeat) => !isWithin(this.context.owner, repeat));
    if (outermost && fields.every(({ owner }) => isWithin(owner, outermost)))
      return quantity(outermost.count);
    if (field.kind === "text") return field.rows ? quantity(field.rows) : quantityOf(fields, complain);
    return complain(`${field.name} has no one length; expected a list or a string`);
  }

  private chain(symbols: RegExp, next: () => Quantity | Other): Quantity | Other {
    const complain = this.line.mark();
    let left = next();
    for (let symbol = this.line.take(symbols); symbol; symbol = this.line.take(symbols))
      left = this.combine(symbol, this.asNumber(left, complain), this.asNumber(next(), complain), complain);
    return left;
  }

  private signed(): Quantity | Other {
    const complain = this.line.mark();
    if (++this.operands > MAX_OPERANDS) complain(`the expression is past the limit of ${MAX_OPERANDS} parts`);
    const sign = this.line.take(/[-+−]/);
    if (sign) return this.combine(sign, ZERO, this.asNumber(this.signed(), complain), complain);
    const base = this.primary();
    if (!this.line.take("^")) return base;
    return this.combine("^", this.asNumber(base, complain), this.asNumber(this.signed(), complain), complain);
  }

  private combine(symbol: string, left: Quantity, right: Quantity, complain: Complaint): Quantity {
    const checks = { ranges: this.context.builder.ranges, mustBeDefined: this.mustBeDefined, complain };
    return symbol === "^" ? power(left, right, checks) : combined(OPERATORS[symbol], left, right, checks);
  }
}
