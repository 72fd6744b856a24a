/** Finds the formulas in a line of a statement, where nothing marks them off from the words around them. */
import { call, Formula, literal, named, negated, numeral } from "./formula.js";

/** A word or a mark of the line, or a formula. */
export type Piece = string | Formula;

/** `next` is the text that follows the word. */
export type IsName = (word: string, next: string) => boolean;

const BRACES = /\{((?:[^{}]|\{[^{}]*\})*)\}/y;
/** A sign, or none, as in `n(n-1)` and `2n`. */
const TIMES =
  / ?([×*/%]|mod(?= )) ?(?=\S)|(?<=[\p{L}\d)])(?:(?=\()| (?=\(\p{L} ?[-+]))|(?<=\d)(?=\p{L}\b)|(?<=\)) (?=\p{L}\))|(?<=\))(?=\p{L}\()/uy;
const MAX_DEPTH = 20;

/** Keeps the spaces between pieces, so that they can be joined again. */
export function piecesOf(text: string, isName: IsName): Piece[] {
  const parser = new FormulaParser(text, isName);
  const pieces: Piece[] = [];
  while (parser.at < text.length) {
    const isInWord =
      /[\p{L}'’-]/u.test(text[parser.at - 1] ?? "") &&
      /[\p{L}-]/u.test(text[parser.at]) &&
      typeof pieces.at(-1) === "string";
    pieces.push((!isInWord && text[parser.at] !== " " && parser.formula()) || parser.word());
  }
  return pieces;
}

function formulasIn(text: string): Formula[] {
  return piecesOf(text, () => true).filter((piece) => typeof piece !== "string");
}

class FormulaParser {
  at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly isName: IsName,
  ) {}

  word(): string {
    return this.take(/\p{L}+|./suy)?.[0] ?? "";
  }

  formula(): Formula | undefined {
    if (this.depth === MAX_DEPTH) return undefined;
    this.depth++;
    const formula = this.operations(/ ?([+-])(?!th|st|nd|rd|based|indexed) ?/y, () => this.product());
    this.depth--;
    return formula;
  }

  private product(): Formula | undefined {
    return this.operations(TIMES, () => this.power());
  }

  private operations(operator: RegExp, operand: () => Formula | undefined): Formula | undefined {
    let result = operand();
    while (result) {
      const left: Formula = result;
      const joined = this.attempt(() => {
        const match = this.take(operator);
        const right = match && operand();
        return right && folded((match[1] ?? "*").replace("×", "*").replace("mod", "%"), left, right);
      });
      if (!joined) break;
      result = joined;
    }
    return result;
  }

  private power(): Formula | undefined {
    return this.attempt(() => {
      if (this.take(/- ?(?=[\d(\p{L}])/uy)) {
        const operand = this.power();
        return operand && negated(operand);
      }
      const base = this.atom();
      const [exponent] = (base && this.take(/\^/y) && this.script(/-?\d+|\p{L}/uy)) || [];
      return base && exponent ? folded("^", base, exponent) : base;
    });
  }

  private atom(): Formula | undefined {
    const typed = this.take(/`([^`]+)`/y);
    if (typed) return literal(typed[1]);
    const number = this.take(/\d+(?:\.\d+)?(?:e\d+)?(?!\d|-?(?:th|st|nd|rd)\b)/y);
    if (number) return numeral(number[0]);
    const [overAll] = this.take(/∑|m(?:ax|in)(?=[_^]| ?\p{L}_)/uy) ?? [];
    if (overAll) {
      while (this.take(/[_^]/y)) this.script(/\w/y);
      const operand = this.take(/ ?/y) && this.product();
      return operand && call(overAll.replace("∑", "sum"), operand);
    }
    const opening = this.take(/(min|max|gcd|floor|) ?[({] ?|\| ?/y);
    if (!opening) return this.name();
    const operands = [this.formula()];
    while (this.take(/ ?, ?/y)) operands.push(this.formula());
    const closing = opening[1] === undefined ? / ?\|/y : / ?[)}]/y;
    if (!operands.every((operand) => operand !== undefined) || !this.take(closing)) return undefined;
    const operator = opening[1] ?? "abs";
    const [first] = operands;
    if (operator === "floor") return first.is("/") ? new Formula("call", "/", first.operands, true) : first;
    return operator || operands.length > 1 ? call(operator || "tuple", ...operands) : first;
  }

  private name(): Formula | undefined {
    const [word] = this.take(/\p{L}+(?!\p{L}|-?(?:th|st)\b)/uy) ?? [];
    if (!word) return undefined;
    const indices = this.take(/_/y) ? this.script(/\d+|\p{L}/uy) : [];
    for (let index = this.take(/\[([^\]]+)\]/y); index; index = this.take(/\[([^\]]+)\]/y))
      indices.push(...formulasIn(index[1]));
    // In `v_i^x` and `a_i^{(1)}`, what is raised tells names apart, and is no power.
    const label = indices.length > 0 && this.take(/\^(?:([xyz])(?!\p{L})|\{\((\d)\)\})/uy);
    if (label) return named(word + (label[1] ?? label[2]), ...indices);
    const next = this.text.slice(this.at);
    if (indices.length > 0 || this.isName(word, next)) return named(word, ...indices);
    // `HW` is a product.
    const isProduct =
      word.length === 2 &&
      [...word].every((letter) => this.isName(letter, "")) &&
      !/^(?:a[mnst]|i[fnst]|[bhmw]e|[dgnst]o|o[fnr]|by|up)$/i.test(word);
    return isProduct ? call("*", named(word[0]), named(word[1])) : undefined;
  }

  /** A subscript or an exponent. `ij` and `i1` are two indices each. */
  private script(single: RegExp): Formula[] {
    const text = this.take(BRACES)?.[1] ?? this.take(single)?.[0] ?? "";
    return formulasIn(text.replace(/^(?:([ij])([jk\d])|(\d)([ij]))$/, "$1$3,$2$4"));
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.at += match[0].length;
    return match;
  }

  private attempt(parse: () => Formula | undefined): Formula | undefined {
    const start = this.at;
    const formula = parse();
    if (!formula) this.at = start;
    return formula;
  }
}

/** `2×10^5` becomes the one number `2e5`. */
function folded(operator: string, left: Formula, right: Formula): Formula {
  if (left.kind !== "number" || right.kind !== "number") return call(operator, left, right);
  if (operator === "^" && left.text === "10" && /^-?\d+$/.test(right.text)) {
    const exponent = Number(right.text);
    if (exponent < 0) return numeral(`0.${"1".padStart(-exponent, "0")}`);
    return numeral(exponent < 4 ? 10 ** exponent : `1e${exponent}`);
  }
  const isScaled = operator === "*" && /^-?[\d.]+$/.test(left.text) && /^1(?:e\d+|0+)$/.test(right.text);
  return isScaled
    ? numeral(`${left.text}e${Math.round(Math.log10(Number(right.text)))}`)
    : call(operator, left, right);
}
