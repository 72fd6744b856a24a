/** A format's expressions as code. */

import { intervalOf } from "../../format/expressions/expression.js";
import { type Expression, type IntegerField, measuredBy } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { type CodeSyntax, literal } from "./syntax.js";
import { type Bindings, openingWords, scalarOf } from "./variables.js";

const PRECEDENCE = [
  ["or"],
  ["and"],
  ["not"],
  ["==", "!=", "<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];
const TIGHTEST = PRECEDENCE.length;
const precedenceOf = (symbol: string): number => PRECEDENCE.findIndex((symbols) => symbols.includes(symbol));

/** Code, and how tightly its outermost operator binds. */
export type Fragment = readonly [code: string, precedence: number];

export type Operation = Extract<Expression, { kind: "operation" }>;

export const atom = (code: string): Fragment => [code, TIGHTEST];

export class ExpressionWriter<Of extends CodeSyntax = CodeSyntax> {
  constructor(
    protected readonly format: Format,
    protected readonly syntax: Of,
    protected readonly variables: Bindings,
  ) {}

  code(expression: Expression): string {
    return this.piece(expression)[0];
  }

  /** That the present round takes this alternative. */
  takes(selector: IntegerField, number: number): string {
    const [kind, word] = [this.variables.use(selector), openingWords(selector)?.[number - 1] ?? number];
    const isWord = scalarOf(selector) === "word";
    return isWord ? this.syntax.areEqual(kind, literal(String(word))) : `${kind} == ${word}`;
  }

  /** Of code that is made of no looser operators than comparisons. */
  allOf(conditions: string[]): string {
    return conditions.join(` ${this.syntax.operators.and} `);
  }

  /** In parentheses where it needs them, so that `allOf` can take it. */
  anyOf(conditions: string[]): string {
    return conditions.length > 1 ? `(${conditions.join(` ${this.syntax.operators.or} `)})` : conditions[0];
  }

  protected piece(expression: Expression): Fragment {
    if (expression.kind === "constant") return numberPiece(this.syntax.number(expression.value));
    if (expression.kind === "variable") return this.valueOf(expression.variables[0]);
    if (expression.kind === "operation") return this.operation(expression);
    throw new TypeError("only a validator has rules");
  }

  protected operation({ operator: { symbol }, left, right }: Operation): Fragment {
    if (symbol === "not") {
      // The notation's `a or b` is `not (not a and not b)`.
      const sides = isOperation(right, "and") ? [right.left, right.right] : [];
      const [a, b] = sides.filter((side) => isOperation(side, "not")).map((side) => this.piece(side.right));
      if (b) return this.infix(a, "or", b);
      return [this.syntax.operators.not + within(this.piece(right), TIGHTEST), precedenceOf("not")];
    }
    if (symbol === "-" && left.kind === "constant" && left.value === 0n)
      return numberPiece(`-${within(this.piece(right), TIGHTEST)}`);
    if (symbol === "abs") return atom(`${this.syntax.operators.abs}${this.code(left)})`);
    // Every language's own division rounds down where nothing is negative.
    const [dividend, divisor] = [left, right].map((side) => intervalOf(side, this.format.ranges).min);
    const isPlain = dividend >= 0n && divisor > 0n && `plain ${symbol}` in this.syntax.operators;
    return this.infix(this.piece(left), symbol, this.piece(right), isPlain ? `plain ${symbol}` : symbol);
  }

  protected infix(left: Fragment, symbol: string, right: Fragment, key = symbol): Fragment {
    const spelt = this.syntax.operators[key] ?? symbol;
    if (spelt.endsWith("(")) return atom(`${spelt}${left[0]}, ${right[0]})`);
    const precedence = precedenceOf(symbol);
    const isLogic = symbol === "and" || symbol === "or";
    const code = `${within(left, precedence)} ${spelt} ${within(right, precedence + Number(!isLogic))}`;
    return [code, precedence];
  }

  private valueOf(field: IntegerField): Fragment {
    const { syntax, variables } = this;
    const { owner, unstated } = field;
    if (unstated?.of === "index") return this.infix(atom(variables.indexOf(owner)), "+", atom("1"));
    const measured = unstated?.of === "rounds" ? undefined : measuredBy(field);
    const place = variables.use(measured ?? field, owner);
    const value = field.alternative ? syntax.unwrap(place) : place;
    return atom(measured ? syntax.length(value, unstated?.of === "string") : value);
  }
}

const isOperation = (expression: Expression, symbol: string): expression is Operation =>
  expression.kind === "operation" && expression.operator.symbol === symbol;

const within = ([code, own]: Fragment, precedence: number): string => (own < precedence ? `(${code})` : code);

/** A number may be written as a sum or a product, as `2 * 10**5` is. */
function numberPiece(code: string): Fragment {
  return /^-|[-+*] /.test(code) ? [code, precedenceOf("+")] : atom(code);
}
