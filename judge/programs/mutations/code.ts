/** A program as the mutation operators see it. */

import type { SyntaxNode } from "../syntax/node.js";
import type { Dialect } from "./dialect.js";
import type { Mutant } from "./mutant.js";
import { Types } from "./types.js";
import { usedNodes } from "./used.js";
import { Variables } from "./variables.js";

/** What a literal may have been meant to be. */
export interface Vocabulary {
  readonly numbers: readonly bigint[];
  readonly words: readonly string[];
  /** The largest values that the problem allows, in rising order. */
  readonly limits: readonly bigint[];
}

/** Gives the mutants of one kind at a node. */
export type MutationOperator = (node: SyntaxNode, code: Code) => Iterable<Mutant>;

export class Code {
  /** Those that the program can reach. */
  readonly nodes: SyntaxNode[];
  readonly variables: Variables;
  readonly types: Types;

  constructor(
    readonly root: SyntaxNode,
    readonly dialect: Dialect,
    readonly vocabulary: Vocabulary,
    solver?: string,
  ) {
    this.nodes = usedNodes(root, solver);
    this.variables = new Variables(this.nodes, dialect.isDeclared);
    this.types = new Types(this.nodes, this.variables);
  }

  canCall(name: string): boolean {
    const { library } = this.dialect;
    if (!library || library.includes(name)) return true;
    return this.root.all().some((node) => node.is("function", "macro") && node.name?.text === name);
  }

  /** The names of the nearest variables that have a type. */
  namesNear(place: SyntaxNode, type: string, count: number): string[] {
    return this.variables
      .near(place)
      .filter((variable) => (this.types.ofVariable(variable) ?? "number") === type)
      .slice(0, count)
      .map(({ name }) => name);
  }
}

/** Its text, in parentheses unless it binds as tightly as a name does. */
export const operand = (node: SyntaxNode): string =>
  node.is("binary", "choice", "assignment") ? `(${node.text})` : node.text;

/** The test of an `if`, a loop or a choice, without its parentheses. */
export function isCondition(node: SyntaxNode): boolean {
  const whole = node.parent?.is("parentheses") && !node.parent.isIn("choice") ? node.parent : node;
  if (whole.field !== "condition" || !whole.isIn("if", "loop", "choice")) return false;
  return (
    !node.is("token", "declaration") && (whole !== node || !node.is("parentheses") || node.isIn("choice"))
  );
}

/** A value is put into it, or its address is taken. */
export function isWritten(node: SyntaxNode): boolean {
  const { parent, field } = node;
  if (!parent) return false;
  if (field === "left") return parent.is("assignment", "loop") || parent.type === "for_in_clause";
  const isRead = parent.operator === ">>" && /^(?:std::)?cin\b/.test(parent.text);
  const isAddressed = parent.type === "pointer_expression" && parent.operator === "&";
  return parent.is("update") || parent.type.includes("pattern") || isRead || isAddressed;
}

/** The length of an array that is being made. */
export const isSize = ({ field, parent }: SyntaxNode): boolean =>
  field === "size" ||
  parent?.type === "dimensions_expr" ||
  Boolean(parent?.is("arguments") && parent.parent?.child("constructor")?.text.endsWith("Array"));
