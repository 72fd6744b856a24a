/** The places where a compiled program can choose at run time between its own text and a mutated one. */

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

export class Slots {
  private readonly known = new Map<SyntaxNode, Slot | undefined>();
  /** Macros that stand for several statements, or may declare a variable. Braces around one would change its meaning. */
  private readonly unsafe = new Set<string>();

  constructor(private readonly code: Code) {
    for (const macro of macrosIn(code.root)) {
      const body = bodyOf(macro);
      const isWhole = /^(?:do\b|\{|\()/.test(body);
      if (
        !isWhole &&
        (/;|^(?!return)\w+ +\w/.test(body) || wordsIn(body).some((word) => this.unsafe.has(word)))
      )
        this.unsafe.add(macro.name?.text ?? "");
    }
  }

  /** The smallest that holds all of a mutant. There is none for a global's type or size, say. */
  around({ changes }: Mutant): Slot | undefined {
    // The stack must have room for the arrays of every copy, so one that is too large would bring down the others.
    if (changes[0].node.lineage.some(({ field }) => field === "size")) return undefined;
    for (const node of changes[0].node.lineage) {
      if (!changes.every((change) => node.contains(change.node))) continue;
      if (!this.known.has(node)) this.known.set(node, node.isBroken ? undefined : this.at(node));
      const slot = this.known.get(node);
      if (slot || node.is("function", "macro")) return slot;
    }
    return undefined;
  }

  private at(node: SyntaxNode): Slot | undefined {
    const { parent } = node;
    if (!parent || node.is("token")) return undefined;
    if (node.is("block", "if", "loop", "statement", "return", "jump") || node.type === "labeled_statement") {
      // Java's `continue` needs its label right before the loop.
      const isTied =
        /^switch_(?:statement|rule)$/.test(parent.type) ||
        (parent.type === "labeled_statement" && node.is("loop")) ||
        !parent.parent;
      const isMacro = node.is("statement") && this.unsafe.has(wordsIn(node.text)[0]);
      return isTied || isMacro ? undefined : { node, role: "statement" };
    }
    // Java knows that a loop on `true` never ends by itself.
    if (isCondition(node) && !parent.is("choice"))
      return node.is("truth") ? undefined : { node, role: "condition" };
    return this.valueAt(node, parent);
  }

  /** Values are slots only where no statement is near: in a declaration, or in the head of a loop. */
  private valueAt(node: SyntaxNode, parent: SyntaxNode): Slot | undefined {
    const holder = node.around("declaration", "loop", "statement", "return", "block", "if");
    if (
      !holder?.is("declaration", "loop") ||
      !(holder.around("block") || holder.parent?.type === "class_body")
    )
      return undefined;
    // The compiler may need to know a constant, as the size of an array.
    const isFixed =
      holder.type === "declaration" &&
      holder.children.some(
        ({ text }) =>
          /^(?:static|constexpr)$/.test(text) || (text === "const" && integerOf(node) !== undefined),
      );
    if (isFixed) return undefined;
    const isNumber = this.code.types.mayBeNumber(node);
    if (node.field === "value" && parent.parent === holder) {
      const variable = this.code.variables.all.find(
        ({ declared }) => declared === parent.child("declarator", "name"),
      );
      const type = variable && this.code.types.ofVariable(variable);
      if (
        parent.type === "variable_declarator"
          ? node.type !== "array_initializer"
          : isNumber && type === "number"
      )
        return { node, role: "value", type: variable?.spelt };
    }
    const isElement = parent.is("arguments")
      ? !parent.parent?.is("call") && (holder.type !== "macro_loop" || node.sibling(-1))
      : /^(?:initializer_list|array_initializer)$/.test(parent.type);
    return isNumber && (isElement || (parent.is("assignment") && node.field === "right"))
      ? { node, role: "value" }
      : undefined;
  }
}
