/** A test that is the wrong way about, or lacks a case. */

import type { SyntaxNode } from "../../syntax/node.js";
import { type Code, isCondition, type MutationOperator, operand } from "../code.js";
import { replacing } from "../mutant.js";
import { COMPARISON, LOGICAL } from "../types.js";

const SUBJECTS = 4;

export const negated: MutationOperator = (node, { dialect }) => {
  const { parent } = node;
  const isTest =
    isCondition(node) || (parent?.is("binary") && LOGICAL.test(parent.operator) && !node.is("token"));
  // A comparison is turned about by its operator.
  const isTurned =
    node.is("unary", "truth", "number") || (node.is("binary") && COMPARISON.test(node.operator));
  return isTest && !isTurned ? replacing(node, 1, [dialect.not + operand(node)]) : [];
};

/** There are many ways to add a case, so each is a long shot. */
export const withAnotherCase: MutationOperator = (node, code) => {
  if (!isCondition(node) || node.is("truth", "number")) return [];
  const { and, or } = code.dialect;
  const own = node.is("choice", "assignment") || node.operator === or ? `(${node.text})` : node.text;
  const subjects = subjectsOf(node, code);
  return subjects.flatMap((one, rank) => [
    ...replacing(node, 0.3 / (1 + rank), [
      `${one} > 0 ${and} ${own}`,
      `${one} >= 0 ${and} ${own}`,
      `${own} ${and} ${one} != 1`,
    ]),
    ...replacing(node, 0.15 / (1 + rank), [
      `${node.text} ${or} ${one} == 0`,
      `${node.text} ${or} ${one} == 1`,
    ]),
    ...subjects.flatMap((other, at) =>
      replacing(node, 0.25 / (1 + rank + at), [
        at !== rank && `${one} < ${other} ${and} ${own}`,
        at !== rank && `${one} <= ${other} ${and} ${own}`,
        at > rank && `${own} ${and} ${one} != ${other}`,
        at > rank && `${node.text} ${or} ${one} == ${other}`,
      ]),
    ),
  ]);
};

/** The numbers that a condition speaks of, and then the nearest others. */
function subjectsOf(condition: SyntaxNode, code: Code): string[] {
  const own = condition.all().filter((node) => node.is("name", "subscript") && code.types.mayBeNumber(node));
  const texts = [...new Set(own.map(({ text }) => text))].slice(0, SUBJECTS - 1);
  return [...new Set([...texts, ...code.namesNear(condition, "number", 2 * SUBJECTS)])].slice(
    0,
    SUBJECTS + 1,
  );
}
