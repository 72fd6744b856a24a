/** The places where a compiled program can choose at run time between its own text and a mutated one. */

import { memoized } from "../../../foundation/memoized.js";
import { integerOf } from "../syntax/literals.js";
import { bodyOf, macrosIn, wordsIn } from "../syntax/macros.js";
import type { SyntaxNode } from "../syntax/node.js";
import { type Code, isCondition } from "./code.js";
import type { Mutant } from "./mutant.js";

export interface Slot {
  readonly node: SyntaxNode;
  readonly role: "statement" | "condition" | "value";
  /** The declared type that a value is given to. */
  readonly type?: string;
}

/** Its function gives the smallest slot that holds all of a mutant. There is none for a global's type or size, say. */
export function slotFinder(code: Code): (mutant: Mutant) => Slot | undefined {
  const unsafe = unsafeMacros(code.root);
  const at = memoized((node: SyntaxNode) => slotAt(node, code, unsafe));
  return ({ changes }) => {
    const { lineage } = changes[0].node;
    // The stack must have room for the arrays of every copy, so one that is too large would bring down the others.
    if (lineage.some(({ field }) => field === "size")) return undefined;
    const holders = lineage.filter((node) => changes.every((change) => node.contains(change.node)));
    const smallest = holders.find((node) => at(node) || node.is("function", "macro"));
    return smallest && at(smallest);
  };
}

/** Those that stand for several statements, or may declare a variable. Braces around one would change its meaning. */
function unsafeMacros(root: SyntaxNode): Set<string> {
  const unsafe = new Set<string>();
  for (const macro of macrosIn(root)) {
    const body = bodyOf(macro);
    const isOpen = /;|^(?!return)\w+ +\w/.test(body) || wordsIn(body).some((word) => unsafe.has(word));
    if (isOpen && !/^(?:do\b|\{|\()/.test(body)) unsafe.add(macro.name?.text ?? "");
  }
  return unsafe;
}

function slotAt(node: SyntaxNode, code: Code, unsafe: Set<string>): Slot | undefined {
  const { parent } = node;
  if (!parent || node.is("token") || node.isBroken) return undefined;
  if (node.is("block", "if", "loop", "statement", "return", "jump") || node.type === "labeled_statement") {
    // Java's `continue` needs its label right before the loop.
    const isLabelled = parent.type === "labeled_statement" && node.is("loop");
    const isTied = isLabelled || /^switch_(?:statement|rule)$/.test(parent.type) || !parent.parent;
    const isMacro = node.is("statement") && unsafe.has(wordsIn(node.text)[0]);
    return isTied || isMacro ? undefined : { node, role: "statement" };
  }
  if (!isCondition(node) || parent.is("choice")) return valueAt(node, parent, code);
  // Java knows that a loop on `true` never ends by itself.
  return node.is("truth") ? undefined : { node, role: "condition" };
}

/** Values are slots only where no statement is near: in a declaration, or in the head of a loop. */
function valueAt(node: SyntaxNode, parent: SyntaxNode, { types, variables }: Code): Slot | undefined {
  const holder = node.around("declaration", "loop", "statement", "return", "block", "if");
  const isGlobal = !holder?.around("block") && holder?.parent?.type !== "class_body";
  if (!holder?.is("declaration", "loop") || isGlobal) return undefined;
  // The compiler may need to know a constant, as the size of an array.
  const fixing = integerOf(node) === undefined ? /^(?:static|constexpr)$/ : /^(?:static|constexpr|const)$/;
  if (holder.type === "declaration" && holder.children.some(({ text }) => fixing.test(text)))
    return undefined;
  const isNumber = types.mayBeNumber(node);
  if (node.field === "value" && parent.parent === holder) {
    const variable = variables.declaredAt(parent.child("declarator", "name"));
    const isOfNumber = variable && types.ofVariable(variable) === "number" && isNumber;
    if (parent.type === "variable_declarator" ? node.type !== "array_initializer" : isOfNumber)
      return { node, role: "value", type: variable?.spelt };
  }
  const isElement = parent.is("arguments")
    ? !parent.isIn("call") && (holder.type !== "macro_loop" || node.sibling(-1))
    : /^(?:initializer_list|array_initializer)$/.test(parent.type);
  const isAssigned = parent.is("assignment") && node.field === "right";
  return isNumber && (isElement || isAssigned) ? { node, role: "value" } : undefined;
}
