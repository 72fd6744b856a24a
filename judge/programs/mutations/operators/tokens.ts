/** One operator, keyword or library name for another, and the rewrites that a language has of its own. */

import type { SyntaxNode } from "../../syntax/node.js";
import type { Code } from "../code.js";
import { type Mutant, replacing } from "../mutant.js";

/** These make sense of any two values. */
const OF_ANY_TYPE = /^(?:[=!]==?|&&|\|\||\?\?|and|or)$/;

export function* mixedUp(node: SyntaxNode, code: Code): Iterable<Mutant> {
  if (node.children.length > 0 && !node.is("truth")) return;
  for (const [odds, set] of code.dialect.mixUps) {
    const words = set.split(" ");
    if (!words.includes(node.text)) continue;
    const others = words.filter((word) => suits(node, word, code));
    yield* replacing(node, odds, others);
  }
}

function suits(node: SyntaxNode, word: string, code: Code): boolean {
  const { parent } = node;
  if (!parent || node.is("truth")) return true;
  if (node.is("name"))
    return parent.is("member") || (node.around("call")?.name === node && code.canCall(word));
  if (!node.is("token")) return false;
  if (parent.is("loop")) return node.field === "operator";
  if (parent.is("jump")) return Boolean(node.around("loop"));
  if (word === "while") return parent.type === "if_statement" && !parent.child("alternative");
  if (parent.is("if")) return word !== "elif" || Boolean(parent.sibling(-1)?.is("if"));
  if (!parent.is("binary", "assignment", "update")) return false;
  // A statement that only compares does nothing, which leaving it out says better.
  if (word === "==" && parent.isIn("statement")) return false;
  const isOfTexts = parent.parts.every((part) => code.types.of(part) === "text") && parent.is("binary");
  if (OF_ANY_TYPE.test(word) || (isOfTexts && !/^-$|[*/%]/.test(word))) return true;
  return parent.parts.every((part) => code.types.mayBeNumber(part));
}

export function* rewritten(node: SyntaxNode, { dialect }: Code): Iterable<Mutant> {
  for (const [odds, kind, from, to, fixes] of dialect.rewrites)
    if (node.is(kind)) yield* replacing(node, odds, [node.text.replace(from, to)], fixes);
}
