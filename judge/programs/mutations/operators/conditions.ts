/** A test that is the wrong way about, or lacks a case. */

import { isBinary, type SyntaxNode } from "../../syntax/node.js";
import { type Code, isCondition, operand } from "../code.js";
import { type Mutant, replacing } from "../mutant.js";
import { COMPARISON, LOGICAL } from "../types.js";

const SUBJECTS = 4;

export function* negated(node: SyntaxNode, { dialect }: Code): Iterable<Mutant> {
  const isTest = isCondition(node) || (isBinary(node.parent, LOGICAL) && !node.is("token"));
  // A comparison is turned about by its operator.
  const isTurned = node.is("unary", "truth", "number") || isBinary(node, COMPARISON);
  if (isTest && !isTurned) yield* replacing(node, 1, [dialect.not + operand(node)]);
}

/** There are many ways to add a case, so each is a long shot. */
export function* withAnotherCase(node: SyntaxNode, code: Code): Iterable<Mutant> {
  if (!isCondition(node) || node.is("truth", "number")) return;
  const { and, or } = code.dialect;
  const own = node.is("choice", "assignment") || node.operator === or ? `(${node.text})` : node.text;
  const [andOwn, ownAnd, ownOr] = [`${and} ${own}`, `${own} ${and}`, `${node.text} ${or}`];
  const subjects = subjectsOf(node, code);
  for (const [rank, one] of subjects.entries()) {
    const narrowed = [`${one} > 0 ${andOwn}`, `${one} >= 0 ${andOwn}`, `${ownAnd} ${one} != 1`];
    yield* replacing(node, 0.3 / (1 + rank), narrowed);
    yield* replacing(node, 0.15 / (1 + rank), [`${ownOr} ${one} == 0`, `${ownOr} ${one} == 1`]);
    for (const [at, other] of subjects.entries()) {
      const odds = 0.25 / (1 + rank + at);
      if (at !== rank)
        yield* replacing(node, odds, [`${one} < ${other} ${andOwn}`, `${one} <= ${other} ${andOwn}`]);
      if (at > rank)
        yield* replacing(node, odds, [`${ownAnd} ${one} != ${other}`, `${ownOr} ${one} == ${other}`]);
    }
  }
}

/** The numbers that a condition speaks of, and then the nearest others. */
function subjectsOf(condition: SyntaxNode, code: Code): string[] {
  const own = condition.all().filter((node) => node.is("name", "subscript") && code.types.mayBeNumber(node));
  const texts = [...new Set(own.map(({ text }) => text))].slice(0, SUBJECTS - 1);
  const others = code.namesNear(condition, "number", 2 * SUBJECTS);
  return [...new Set([...texts, ...others])].slice(0, SUBJECTS + 1);
}
