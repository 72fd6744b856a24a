/** JavaScript's numbers are exact only up to 2^53. These mutants do some arithmetic in bigints, which mix with nothing else. */

import { integerOf } from "../../syntax/literals.js";
import { isBinary, type SyntaxNode } from "../../syntax/node.js";
import { type Code, isWritten } from "../code.js";
import type { Mutant, Replacement } from "../mutant.js";
import type { Variable } from "../variables.js";
import { isPrinted } from "./expressions.js";

const ARITHMETIC = /^(?:[-+*/%]|\*\*)$/;

/** The argument of a call to a function of one of these names. */
const given = (node: SyntaxNode | undefined, names: RegExp): SyntaxNode | undefined =>
  node?.is("call") && names.test(node.name?.text ?? "") ? node.child("arguments")?.parts[0] : undefined;
const converted = (node?: SyntaxNode): SyntaxNode | undefined => given(node, /^(?:Number|parseInt)$/);
/** A quotient of bigints is whole already. */
const rounded = (node?: SyntaxNode): SyntaxNode | undefined => given(node, /^(?:floor|trunc)$/);

function isArithmetic(node?: SyntaxNode): boolean {
  if (node?.is("binary", "unary")) return ARITHMETIC.test(node.operator);
  return Boolean(node?.is("parentheses") || rounded(node));
}

/** The list of an element, as `a` is of `a[i]`. */
const isIndexed = (node: SyntaxNode): boolean => node.isIn("subscript") && !node.sibling(-1);

/** The whole of the arithmetic that it is a part of. */
function wholeOf(node: SyntaxNode): SyntaxNode {
  const outer = node.parent?.is("arguments") ? node.parent.parent : node.parent;
  return outer && isArithmetic(outer) && outer.field !== "condition" ? wholeOf(outer) : node;
}

/** Says which names are bigints already. */
type IsWide = (node: SyntaxNode) => boolean;

/** Its text as a bigint. */
function exactly(node: SyntaxNode, isWide: IsWide): string {
  const [inner, source] = [rounded(node), converted(node)];
  if (isWide(node)) return node.text;
  if (inner) return isArithmetic(node.parent) ? `(${exactly(inner, isWide)})` : exactly(inner, isWide);
  if (node.is("number") && integerOf(node) !== undefined) return `${integerOf(node)}n`;
  if (!isArithmetic(node)) return `BigInt(${(source ?? node).text})`;
  const spliced = (text: string, part: SyntaxNode): string =>
    text.slice(0, part.start - node.start) + exactly(part, isWide) + text.slice(part.end - node.start);
  return node.parts.reduceRight(spliced, node.text);
}

/** Works one expression out exactly. A remainder is small again, and an answer can stay as it is. */
export function* inBigints(node: SyntaxNode, { dialect }: Code): Iterable<Mutant> {
  if (!dialect.hasBigints || !isArithmetic(node) || wholeOf(node) !== node) return;
  if (node.all().some((part) => converted(part) || isBinary(part, /^\*/)))
    yield { changes: [usedAs(node, () => false)], odds: node.text.includes("%") ? 4 : 1, fixes: "width" };
}

/** An exact value, in the form that its place can take. */
function usedAs(node: SyntaxNode, isWide: IsWide): Replacement {
  const { parent } = node;
  const text = exactly(node, isWide);
  // The console would print a bigint with its n.
  if (node.isIn("arguments") && isPrinted(node)) return { node, text: `String(${text})` };
  const takesAny =
    parent?.is("return", "lambda", "member") ||
    parent?.type === "template_substitution" ||
    given(parent?.parent, /^(?:String|push)$/) ||
    isBinary(parent, /^[<>]=?$/);
  return { node, text: takesAny && !isBinary(node, /^%$/) ? text : `Number(${text})` };
}

/** Makes a variable a bigint, with each one that is worked out from it. */
export function* heldInBigint(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const value = code.dialect.hasBigints && node.type === "variable_declarator" && node.child("value");
  if (!value) return;
  const mapper = given(value, /^map$/);
  const seeds = code.variables.all.filter(({ declared }) => node.child("name")?.contains(declared));
  const mayGrow = seeds.some(({ uses }) => uses.some((use) => isWritten(use) && use.isIn("assignment")));
  if (mapper?.text !== "Number" && !converted(value) && !(mayGrow && code.types.mayBeNumber(value))) return;
  const wide = new Set(seeds);
  const isWide = (part: SyntaxNode): boolean => {
    const variable = code.variables.of(part.is("subscript") ? part.parts[0] : part);
    return (
      variable !== undefined && wide.has(variable) && !isIndexed(part) && part.parent?.name?.text !== "length"
    );
  };
  const start =
    mapper?.text === "Number"
      ? { node: mapper, text: "BigInt" }
      : { node: value, text: exactly(value, isWide) };
  const all = [start, ...followedThrough(wide, isWide, code)];
  const changes = all.filter(
    ({ node: own }, at) =>
      !all.some(({ node: other }, rank) => (other === own ? rank < at : other.contains(own))),
  );
  for (const type of [...wide].flatMap(({ declared }) => declared.parent?.child("type")?.all() ?? []))
    if (type.type === "predefined_type") changes.push({ node: type, text: "bigint" });
  yield { changes, odds: converted(value) ? 2 : 1, fixes: "width", names: seeds.map(({ name }) => name) };
}

/** The changes that their uses need. It adds to `wide` the variables that such a value is given to. */
function followedThrough(wide: Set<Variable>, isWide: IsWide, { variables }: Code): Replacement[] {
  const exact = new Set<SyntaxNode>();
  const others = new Set<SyntaxNode>();
  for (const { uses } of wide)
    for (const use of uses) {
      const whole = wholeOf(use.parent && isIndexed(use) ? use.parent : use);
      const { parent = whole, field } = whole;
      const isSmall = isBinary(whole, /^%$/) && !parent.is("assignment");
      const isGiven =
        parent.is("loop") || field === "value" || (parent.is("assignment") && field === "right");
      const target = isGiven && parent.child("left", "name");
      const variable = target && (variables.of(target) ?? variables.declaredAt(target));
      if (variable && !isSmall) {
        wide.add(variable);
        if (!parent.is("loop")) exact.add(whole).add(variable.value ?? whole);
      } else if (parent.is("assignment") && field === "left") exact.add(parent.parts[1]);
      else if (isBinary(parent, /^[=!]==$/)) for (const side of parent.parts) exact.add(side);
      else if (!parent.is("update") && (whole !== use || isWide(use))) others.add(whole);
    }
  return [
    ...[...exact].map((node) => ({ node, text: exactly(node, isWide) })),
    ...[...others].map((node) => usedAs(node, isWide)),
  ].filter(({ node, text }) => text !== node.text);
}
