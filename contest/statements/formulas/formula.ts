/** A statement's formula: `2×10^5`, `A_{i,j}`, `|S|`, `(x, y)`. */

export type Formula = Numeral | Name | Literal | Call;

export interface Numeral {
  readonly kind: "number";
  /** As the format notation writes it. */
  readonly text: string;
}

export interface Name {
  readonly kind: "name";
  readonly base: string;
  readonly indices: readonly Formula[];
}

export interface Literal {
  readonly kind: "literal";
  readonly text: string;
}

/** An operator, a function of the notation, `negate` or `tuple`. */
export interface Call {
  readonly kind: "call";
  readonly operator: string;
  readonly operands: readonly Formula[];
  /** A quotient is exact, unless the statement rounds it down as the notation does. */
  readonly isFloored?: boolean;
}

export type Bounds = readonly [min: number, max: number];

export const UNBOUNDED: Bounds = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
const PRECEDENCE: Record<string, number> = {
  or: -2,
  and: -1,
  "<": 0,
  "<=": 0,
  "==": 0,
  "!=": 0,
  "+": 1,
  "-": 1,
  negate: 1,
  "*": 2,
  "/": 2,
  "%": 2,
  "^": 3,
};

export const named = (base: string, ...indices: Formula[]): Name => ({ kind: "name", base, indices });
export const call = (operator: string, ...operands: Formula[]): Call => ({
  kind: "call",
  operator,
  operands,
});
export const isCall = (formula: Formula, operator: string): formula is Call & { operator: string } =>
  formula.kind === "call" && formula.operator === operator;
/** The members of a tuple. Any other formula is its own one member. */
export const itemsOf = (formula: Formula): readonly Formula[] =>
  isCall(formula, "tuple") ? formula.operands : [formula];

/** A round number is written short, as `2e5` or `15e4`. */
export function numeral(value: number | string): Numeral {
  const digits = typeof value === "number" && Number.isInteger(value) ? String(BigInt(value)) : String(value);
  const text = digits.replace(/^(-?\d\d??)(0{4,})$/, (_, head, zeros) => `${head}e${zeros.length}`);
  return { kind: "number", text };
}

export const negated = (formula: Formula): Formula =>
  formula.kind === "number" ? numeral(`-${formula.text}`) : call("negate", formula);

/** Adds a small whole number, into the formula's own last term where it can. */
export function plus(formula: Formula, step: number): Formula {
  if (step === 0) return formula;
  if (formula.kind === "number" && /^-?\d{1,15}$/.test(formula.text))
    return numeral(Number(formula.text) + step);
  const [left, right] = formula.kind === "call" && "+-".includes(formula.operator) ? formula.operands : [];
  if (right?.kind === "number" && /^\d{1,3}$/.test(right.text))
    return plus(left, step + Number(right.text) * (isCall(formula, "+") ? 1 : -1));
  return call(step > 0 ? "+" : "-", formula, numeral(Math.abs(step)));
}

/** Without those in subscripts. */
export function namesIn(formula: Formula): Name[] {
  if (formula.kind === "name") return [formula];
  return formula.kind === "call" ? formula.operands.flatMap(namesIn) : [];
}

export function formatFormula(formula: Formula, formatName: (name: Name) => string = spelt): string {
  if (formula.kind === "name") return formatName(formula);
  if (formula.kind !== "call") return formula.kind === "number" ? formula.text : JSON.stringify(formula.text);
  const { operator, operands } = formula;
  const texts = operands.map((operand, at) => {
    const text = formatFormula(operand, formatName);
    const own = operand.kind === "call" ? PRECEDENCE[operand.operator] : text.startsWith("-") ? 1 : undefined;
    const isLeft = at === 0 && operator !== "^" && operator !== "negate";
    return own !== undefined && own < PRECEDENCE[operator] + Number(!isLeft) ? `(${text})` : text;
  });
  if (operator === "negate") return `-${texts[0]}`;
  return operator in PRECEDENCE
    ? texts.join(PRECEDENCE[operator] > 0 ? operator : ` ${operator} `)
    : `${operator}(${texts.join(",")})`;
}

const spelt = ({ base, indices }: Name): string =>
  base + indices.map((index) => `[${formatFormula(index)}]`).join("");

/** Taken from the ends of its operands' intervals, which is exact for a single value of each name. */
export function intervalOf(formula: Formula, ofName: (name: Name) => Bounds = () => UNBOUNDED): Bounds {
  if (formula.kind === "name") return ofName(formula);
  if (formula.kind !== "call") return [Number(formula.text), Number(formula.text)];
  const [first, ...others] = formula.operands.map((operand) => intervalOf(operand, ofName));
  if (formula.operator === "negate") return [-first[1], -first[0]];
  if (formula.operator === "abs") return [Math.max(0, first[0], -first[1]), Math.max(-first[0], first[1])];
  const apply = OPERATIONS[formula.operator];
  if (!apply) return UNBOUNDED;
  return others.reduce((left, right): Bounds => {
    const corners = left.flatMap((a) => right.map((b) => apply(a, b)));
    return corners.some(Number.isNaN) ? UNBOUNDED : [Math.min(...corners), Math.max(...corners)];
  }, first);
}

const OPERATIONS: Record<string, ((a: number, b: number) => number) | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => Math.floor(a / b),
  "^": (a, b) => a ** b,
  min: Math.min,
  max: Math.max,
};

/** The value of a formula that has no name in it. */
export function constantOf(formula: Formula): number | undefined {
  const [min, max] = intervalOf(formula);
  return min === max && namesIn(formula).length === 0 ? min : undefined;
}

/** It is of a whole list, and not of one value in it. */
export const isOfList = ({ operator, operands }: Call): boolean =>
  ["sum", "count", "balanced", "convex"].includes(operator) ||
  (["min", "max"].includes(operator) && operands.length === 1);

/** A sum with its like terms gathered, as `(n+m+1)-(n+2)+1` is `m`. */
export function simplified(formula: Formula): Formula {
  const terms = new Map<string, [term: Formula, times: number]>();
  let constant = 0;
  const gather = (part: Formula, times: number): void => {
    const [left, right] = part.kind === "call" ? part.operands : [];
    if (part.kind === "number") constant += times * Number(part.text);
    else if (isCall(part, "+") || isCall(part, "-")) {
      gather(left, times);
      gather(right, isCall(part, "+") ? times : -times);
    } else if (isCall(part, "*") && left.kind === "number") gather(right, times * Number(left.text));
    else terms.set(formatFormula(part), [part, times + (terms.get(formatFormula(part))?.[1] ?? 0)]);
  };
  gather(formula, 1);
  const left = [...terms.values()].filter(([, times]) => times !== 0);
  if (left.some(([, times]) => times < 0)) return formula;
  const parts = left.map(([term, times]) => (times === 1 ? term : call("*", numeral(times), term)));
  return parts.length > 0
    ? plus(
        parts.reduce((all, part) => call("+", all, part)),
        constant,
      )
    : numeral(constant);
}
