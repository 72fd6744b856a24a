/** A value that is off by one, has a term too many, is grouped wrongly, or lacks a last step. */

import { integerOf } from "../../syntax/literals.js";
import { isBinary, type SyntaxNode } from "../../syntax/node.js";
import { type Code, isCondition, isSize, isWritten, operand } from "../code.js";
import { filled } from "../dialect.js";
import { changing, type Mutant, replacing } from "../mutant.js";
import { COMPARISON, LOGICAL } from "../types.js";

const LEAST_MODULUS = 1000n;
const ARITHMETIC = /^(?:[-+*/%]|\/\/)$/;
const SUM = /^[-+]$/;
const STEP = /^(?:abs|min|max|int|sorted|set|Number|floor|ceil|round|trunc)$/;

/** A number that is worked out, and is put to some use. */
function isComputed(node: SyntaxNode, { types }: Code): boolean {
  if (!types.mayBeNumber(node) || integerOf(node) !== undefined || isWritten(node)) return false;
  const isOfMacroLoop = node.parent?.parent?.type === "macro_loop" && !node.sibling(-1);
  const isIdle = node.isIn("statement", "macro") || isOfMacroLoop || node.field === "update";
  return !isIdle && !isCondition(node) && node.field !== "condition";
}

export function* offByOne(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const { parent } = node;
  if (!isComputed(node, code) || node.is("parentheses") || node.isIn("unary", "cast")) return;
  if (isBinary(parent, SUM) || isBinary(parent, LOGICAL)) return;
  // The number at its end is nudged instead.
  if (isBinary(node, SUM) && node.parts[1]?.is("number")) return;
  const term = isBinary(node, ARITHMETIC) ? node.text : operand(node);
  const fixes = isSize(node) ? "room" : undefined;
  if (isBinary(parent, /^(?:\*\*?|\/\/?|%)$/))
    yield* replacing(node, 0.5, [`(${term} + 1)`, `(${term} - 1)`], fixes);
  else yield* replacing(node, isBinary(parent, COMPARISON) ? 1 : 1.5, [`${term} + 1`, `${term} - 1`], fixes);
}

export function* withoutAnOperand(node: SyntaxNode, { types }: Code): Iterable<Mutant> {
  const [left, right] = node.parts;
  if (node.is("unary")) yield* replacing(node, 2, [left?.text]);
  if (node.is("cast")) yield* replacing(node, 0.7, [right?.text]);
  if (node.is("call") && STEP.test(node.name?.text ?? ""))
    for (const value of node.child("arguments")?.parts ?? [])
      yield* replacing(node, 0.5, [node.isIn("binary") ? operand(value) : value.text]);
  if (!node.is("binary") || node.parts.length !== 2 || COMPARISON.test(node.operator) || isWritten(right))
    return;
  const isStream = types.of(node) === "other";
  yield* replacing(node, right.is("number") && isBinary(node, SUM) ? 4 : 1.2, [left.text]);
  if (!isStream && !right.is("number")) yield* replacing(node, 0.8, [right.text]);
}

/** `a + b % c` for `(a + b) % c`, and the other way about. */
export function* regrouped(node: SyntaxNode): Iterable<Mutant> {
  if (!node.is("binary") || node.parts.length !== 2) return;
  const { source, start, end } = node;
  const [left, right] = node.parts;
  const grouped = (from: SyntaxNode, to: SyntaxNode): string =>
    `${source.slice(start, from.start)}(${source.slice(from.start, to.end)})${source.slice(to.end, end)}`;
  const mayGroup = (inner: SyntaxNode): boolean =>
    inner.is("binary") &&
    inner.operator !== node.operator &&
    [ARITHMETIC, LOGICAL].every((group) => group.test(inner.operator) === group.test(node.operator));
  const [inner] = right.is("parentheses") ? right.parts : [];
  if (mayGroup(right)) yield* replacing(node, 0.8, [grouped(left, right.parts[0])]);
  if (mayGroup(left) && left.parts[1]) yield* replacing(node, 0.8, [grouped(left.parts[1], right)]);
  if (inner && mayGroup(inner)) yield* replacing(node, 0.8, [source.slice(start, right.start) + inner.text]);
}

export function* swapped(node: SyntaxNode, { types }: Code): Iterable<Mutant> {
  const isList = node.is("arguments") || /^(?:pattern|expression)_list$/.test(node.type);
  if (!(isList || isBinary(node, /^(?:[-/%]|\/\/)$/)) || node.parent?.type === "macro_loop") return;
  const { parts } = node;
  for (const [at, second] of parts.slice(1).entries()) {
    const first = parts[at];
    // Reading two values the other way about undoes a slip elsewhere, but is seldom the slip itself.
    const odds = first.type === "pointer_expression" ? 0.2 : 0.6;
    if (types.of(first) === types.of(second) && first.text !== second.text)
      yield changing(odds, [first, second.text], [second, isList ? first.text : operand(first)]);
  }
}

/** With a step that was forgotten, such as taking the remainder, or keeping the better of the old value and the new. */
export function* withALastStep(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const { parent } = node;
  const isAssigned = node.isIn("assignment") && node.field === "right";
  const isFirstValue = parent?.type.endsWith("_declarator") && node.field === "value";
  const isResult = isAssigned || isFirstValue || node.isIn("return") || isPrinted(node);
  if (!parent || !isResult || !isComputed(node, code)) return;
  const { abs, max, min, isDeclared } = code.dialect;
  const [[target], value] = [parent.parts, operand(node)];
  const extremes = code.canCall("max") && code.canCall("min") ? [max, min] : [];
  const best = (other: string): string[] => extremes.map((template) => filled(template, node.text, other));
  const odds = isPrinted(node) ? 3 : 1;
  yield* replacing(node, 0.4 * odds, [filled(abs, node.text), best("0")[0]]);
  if (isAssigned && parent.operator === "=" && code.types.mayBeNumber(target))
    yield* replacing(node, 0.7, best(target.text));
  yield* replacing(node, 0.3, [`-${value}`]);
  for (const modulus of moduliOf(node, code)) {
    yield* replacing(node, odds, [`${value} % ${modulus}`]);
    if (isDeclared) yield* replacing(node, 0.7 * odds, [`(${value} % ${modulus} + ${modulus}) % ${modulus}`]);
    if (isAssigned && /^[+*]=$/.test(parent.operator))
      yield changing(1, [
        parent,
        `${target.text} = (${target.text} ${parent.operator[0]} ${value}) % ${modulus}`,
      ]);
  }
}

/** Outside Python, the remainder of a negative number is negative. */
export function* nonNegativeRemainder(node: SyntaxNode, { dialect }: Code): Iterable<Mutant> {
  const [left, right] = node.parts;
  if (!dialect.isDeclared || !right || !node.is("binary", "assignment")) return;
  const reduced = `(${left.text} % ${operand(right)} + ${operand(right)}) % ${operand(right)}`;
  if (node.operator === "%") yield* replacing(node, 1.5, [reduced]);
  if (node.operator === "%=") yield* replacing(node, 1.5, [`${left.text} = ${reduced}`]);
}

/** Those that the program divides by, or else the large constants that look like one. */
function moduliOf(place: SyntaxNode, { nodes, variables, vocabulary }: Code): string[] {
  const own = nodes.filter((node) => {
    const { text, parent } = node;
    if (node.is("number"))
      return (integerOf(node) ?? 0n) > LEAST_MODULUS && /^%=?$/.test(parent?.operator ?? "");
    if (!node.is("name")) return false;
    const isNamedSo = /^(?:mod\w*|md)$/i.test(text) || (/^[mp]$/i.test(text) && parent?.operator === "%");
    return isNamedSo && variables.named(text, place);
  });
  const primes = vocabulary.numbers
    .filter((number) => number > LEAST_MODULUS && number < 2n ** 31n)
    .filter((number) => [2n, 3n, 5n].every((factor) => number % factor));
  return [...new Set(own.length > 0 ? own.map(({ text }) => text) : primes.map(String))].slice(0, 2);
}

export const PRINTING =
  /^(?:(?:\w+(?:\.|::))*(?:print\w*|puts|putchar|write\w*) *\(|console\.log\(|(?:std::)?cout\b)/;

export function isPrinted({ parent, field }: SyntaxNode): boolean {
  if (parent?.is("arguments")) return PRINTING.test(parent.parent?.text ?? "");
  return field === "right" && parent?.operator === "<<" && PRINTING.test(parent.text);
}

/** Works out a sum, a product or a quotient in a wider type. */
export function* cast(node: SyntaxNode, { dialect: { casts }, types }: Code): Iterable<Mutant> {
  if (!casts || !node.is("binary")) return;
  const [left] = node.parts;
  if (left.is("binary", "cast") || !types.mayBeNumber(left) || !types.mayBeNumber(node)) return;
  if (isBinary(node, /^(?:\*|<<)$/)) yield* replacing(left, 1.5, [filled(casts.wide, left.text)], "width");
  if (isBinary(node, SUM)) yield* replacing(left, 0.3, [filled(casts.wide, left.text)], "width");
  if (node.operator === "/") yield* replacing(left, 1, [filled(casts.real, left.text)]);
}
