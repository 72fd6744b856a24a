/** The code that a program can reach, by the names that it mentions. Most of a contestant's template is never used. */

import { wordsIn } from "../syntax/macros.js";
import type { SyntaxNode } from "../syntax/node.js";

/** These are called by the runtime or by a library, so no one need mention them. */
const CALLED_UNNAMED =
  /^(?:main|solve|constructor|run|call|compare(?:To)?|equals|hashCode|toString|iterator|__\w+__)$/;

/** Of a problem module, only one solver counts, and what that calls. */
export function usedNodes(root: SyntaxNode, solver?: string): SyntaxNode[] {
  const mentioned = new Set<string>();
  const isUsed = (node: SyntaxNode): boolean => {
    if (solver !== undefined && isAnotherPart(node, solver)) return false;
    const isRoutine = node.is("function", "class", "macro") || node.child("value")?.is("lambda");
    const name = isRoutine && node.parent?.type !== "object" ? node.name : undefined;
    // A class may be declared together with a variable, or hold `main`.
    if (!name || (node.is("class") && (node.field === "type" || holdsMain(node)))) return true;
    return mentioned.has(name.text) || CALLED_UNNAMED.test(name.text) || !name.type.endsWith("identifier");
  };
  for (;;) {
    const nodes = root.all(isUsed);
    const known = mentioned.size;
    for (const { type, text } of nodes)
      if (type === "preproc_arg") for (const word of wordsIn(text)) mentioned.add(word);
      else if (type.endsWith("identifier")) mentioned.add(text);
    if (known === mentioned.size) return nodes;
  }
}

const holdsMain = (node: SyntaxNode): boolean =>
  node.all((part) => !part.is("block")).some((part) => part.is("function") && part.name?.text === "main");

/** It is a member of a problem's definition, and has no part in this solver. */
function isAnotherPart(node: SyntaxNode, solver: string): boolean {
  const keyOf = (member?: SyntaxNode): string | undefined =>
    (member?.child("key", "name") ?? member)?.text.replace(/["']/g, "");
  const holder = node.parent?.type === "object" && node.parent.parent;
  if (!holder || node.is("token") || node.type === "spread_element") return false;
  if (holder.is("arguments"))
    return holder.parent?.name?.text === "defineProblem" && keyOf(node) !== "solvers";
  return keyOf(holder) === "solvers" && keyOf(node) !== solver;
}
