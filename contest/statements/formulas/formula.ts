/** A statement's formula: `2×10^5`, `A_{i,j}`, `|S|`, `(x, y)`. */

export type Bounds = readonly [min: number, max: number];

export const UNBOUNDED: Bounds = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];

/** From the loosest operators to the tightest. Any other is written as a function. */
const PRECEDENCE = [["or"], ["and"], ["<", "<=", "==", "!="], ["+", "-", "negate"], ["*", "/", "%"], ["^"]];
const precedenceOf = (operator: string): number => PRECEDENCE.findIndex((level) => level.includes(operator));

const OPERATIONS: Record<string, ((a: number, b: number) => number) | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => Math.floor(a / b),
  "^": (a, b) => a ** b,
  min: Math.min,
  max: Math.max,
};

export class Formula {
  constructor(
    readonly kind: "number" | "literal" | "name" | "call",
    /** A number is as the format notation writes it. A call is of an operator, a function of the notation, `negate` or `tuple`. */
    readonly text: string,
    readonly operands: readonly Formula[] = [],
    /** A quotient is exact, unless the statement rounds it down as the notation does. */
    readonly isFloored = false,
  ) {}

  /** Without those in subscripts. */
  get names(): Name[] {
    return this instanceof Name ? [this] : this.operands.flatMap(({ names }) => names);
  }

  /** The members of a tuple. Any other formula is its own one member. */
  get items(): readonly Formula[] {
    return this.is("tuple") ? this.operands : [this];
  }

  /** The value of a formula that has no name in it. */
  get constant(): number | undefined {
    const [min, max] = this.interval();
    return min === max && this.names.length === 0 ? min : undefined;
  }

  is(...operators: string[]): boolean {
    return this.kind === "call" && operators.includes(this.text);
  }

  /** With each of its operands changed. */
  map(change: (operand: Formula, at: number) => Formula): Formula {
    const { kind, text, operands, isFloored } = this;
    return kind === "call" ? new Formula(kind, text, operands.map(change), isFloored) : this;
  }

  /** Adds a small whole number, into the formula's own last term where it can. */
  plus(step: number): Formula {
    if (step === 0) return this;
    if (this.kind === "number" && /^-?\d{1,15}$/.test(this.text)) return numeral(Number(this.text) + step);
    const [left, right] = this.operands;
    if (this.is("+", "-") && right.kind === "number" && /^\d{1,3}$/.test(right.text))
      return left.plus(step + Number(this.text + right.text));
    return call(step > 0 ? "+" : "-", this, numeral(Math.abs(step)));
  }

  format(formatName: (name: Name) => string = spelt): string {
    if (this instanceof Name) return formatName(this);
    if (this.kind !== "call") return this.kind === "number" ? this.text : JSON.stringify(this.text);
    const precedence = precedenceOf(this.text);
    const texts = this.operands.map((operand, at) => {
      const text = operand.format(formatName);
      const own = precedenceOf(operand.kind === "call" ? operand.text : text.startsWith("-") ? "-" : "");
      const isLeft = at === 0 && !this.is("^", "negate");
      return own >= 0 && own < precedence + Number(!isLeft) ? `(${text})` : text;
    });
    if (this.is("negate")) return `-${texts[0]}`;
    if (precedence < 0) return `${this.text}(${texts.join(",")})`;
    return texts.join(precedence < precedenceOf("+") ? ` ${this.text} ` : this.text);
  }

  /** Taken from the ends of its operands' intervals, which is exact for a single value of each name. */
  interval(ofName: (name: Name) => Bounds = () => UNBOUNDED): Bounds {
    if (this instanceof Name) return ofName(this);
    if (this.kind !== "call") return [Number(this.text), Number(this.text)];
    const [first, ...others] = this.operands.map((operand) => operand.interval(ofName));
    if (this.is("negate")) return [-first[1], -first[0]];
    if (this.is("abs")) return [Math.max(0, first[0], -first[1]), Math.max(-first[0], first[1])];
    const apply = OPERATIONS[this.text];
    if (!apply) return UNBOUNDED;
    return others.reduce((left, right): Bounds => {
      const corners = left.flatMap((a) => right.map((b) => apply(a, b)));
      return corners.some(Number.isNaN) ? UNBOUNDED : [Math.min(...corners), Math.max(...corners)];
    }, first);
  }
}

export class Name extends Formula {
  constructor(
    readonly base: string,
    readonly indices: readonly Formula[],
  ) {
    super("name", base);
  }
}

const spelt = ({ base, indices }: Name): string =>
  base + indices.map((index) => `[${index.format()}]`).join("");

export const named = (base: string, ...indices: Formula[]): Name => new Name(base, indices);
export const literal = (text: string): Formula => new Formula("literal", text);
export const call = (operator: string, ...operands: Formula[]): Formula =>
  new Formula("call", operator, operands);

/** A round number is written short, as `2e5` or `15e4`. */
export function numeral(value: number | string): Formula {
  const digits = typeof value === "number" && Number.isInteger(value) ? String(BigInt(value)) : String(value);
  const text = digits.replace(/^(-?\d\d??)(0{4,})$/, (_, head, zeros) => `${head}e${zeros.length}`);
  return new Formula("number", text);
}

export const negated = (formula: Formula): Formula =>
  formula.kind === "number" ? numeral(`-${formula.text}`) : call("negate", formula);

/** `a`, `b` and `c` as `a+b+c`, or with any other operator between them. */
export const joinedBy = (operator: string, parts: Formula[]): Formula =>
  parts.reduce((all, part) => call(operator, all, part));

/** `i` and its like, which stand for any round. */
export const isGeneric = (index: Formula): boolean =>
  index instanceof Name && index.indices.length === 0 && /^[ijk]$/.test(index.base);

/** A number, or something to be typed as it is. */
export const isValue = ({ kind }: Formula): boolean => kind === "number" || kind === "literal";

/** It is of a whole list, and not of one value in it. */
export const isOfList = (formula: Formula): boolean =>
  formula.is("sum", "count", "balanced", "convex") ||
  (formula.is("min", "max") && formula.operands.length === 1);

/** A sum with its like terms gathered, as `(n+m+1)-(n+2)+1` is `m`. */
export function simplified(formula: Formula): Formula {
  const terms = new Map<string, [term: Formula, times: number]>();
  let constant = 0;
  const gather = (part: Formula, times: number): void => {
    const [left, right] = part.operands;
    if (part.kind === "number") constant += times * Number(part.text);
    else if (part.is("+", "-")) {
      gather(left, times);
      gather(right, part.is("+") ? times : -times);
    } else if (part.is("*") && left.kind === "number") gather(right, times * Number(left.text));
    else terms.set(part.format(), [part, times + (terms.get(part.format())?.[1] ?? 0)]);
  };
  gather(formula, 1);
  const left = [...terms.values()].filter(([, times]) => times !== 0);
  if (left.some(([, times]) => times < 0)) return formula;
  const parts = left.map(([term, times]) => (times === 1 ? term : call("*", numeral(times), term)));
  return parts.length > 0 ? joinedBy("+", parts).plus(constant) : numeral(constant);
}
