/** All the mutants of a program, the likeliest first. The operators and their odds follow the fixes of real submissions. */

import type { Kind, SyntaxNode } from "../syntax/node.js";
import type { Code, MutationOperator } from "./code.js";
import type { Mutant } from "./mutant.js";
import { heldInBigint, inBigints } from "./operators/bigints.js";
import { negated, withAnotherCase } from "./operators/conditions.js";
import { initialised, widened, widerArray } from "./operators/declarations.js";
import {
  cast,
  nonNegativeRemainder,
  offByOne,
  regrouped,
  swapped,
  withALastStep,
  withoutAnOperand,
} from "./operators/expressions.js";
import { nudgedNumber, otherConstant, otherWord } from "./operators/literals.js";
import { exchanged, otherMember, otherVariable, variableForValue } from "./operators/names.js";
import { leftOut, movedAcrossABrace, reordered, withAJump, withOtherElse } from "./operators/statements.js";
import { mixedUp, rewritten } from "./operators/tokens.js";

const OPERATORS: MutationOperator[] = [
  ...[mixedUp, rewritten],
  ...[nudgedNumber, otherConstant, otherWord],
  ...[offByOne, withoutAnOperand, regrouped, swapped, withALastStep, nonNegativeRemainder, cast],
  ...[negated, withAnotherCase],
  ...[otherVariable, variableForValue, exchanged, otherMember],
  ...[leftOut, withAJump, movedAcrossABrace, reordered, withOtherElse],
  ...[widened, widerArray, initialised],
  ...[inBigints, heldInBigint],
];

/** A list with more literals is a table of values, with more mutants than could ever be tried. */
const MOST_LITERALS = 60;
const LIST =
  /^(?:list|tuple|set|dictionary|array|(?:initializer|expression|argument)_list|array_initializer)$/;
const NOT_CODE =
  /import|include|package|annotation|decorator|^type_(?:alias|arguments)|^interface_body$|^ERROR$|template_(?:argument|parameter)_list|^preproc_(?:call|function_def)$/;

/** Code for reading and writing, and for the usual structures, is copied from one contest to the next, so it is seldom wrong. */
const INPUT_OR_OUTPUT =
  /(?<![a-z])(?:read|scan|input|write|print|flush)|Read|Scan|Input|Write|Print|^(?:has)?[nN]ext(?:Int|Long|Double|Line|Char|Byte|Token|$)|^Fast[A-Z]|^getc|^IO$/;
const STRUCTURE = /union|dsu|^uf|tree|fenwick|^bit$|heap|^mod|matrix|flow|comb/i;
const WEIGHTS = { ofInputOrOutput: 0.03, ofAStructure: 0.3 };

export function proposeMutants(code: Code): Mutant[] {
  const skipped = new Set<SyntaxNode>();
  const mutants = new Map<string, Mutant>();
  for (const node of code.nodes) {
    if ((node.parent && skipped.has(node.parent)) || NOT_CODE.test(node.type) || isTable(node))
      skipped.add(node);
    if (skipped.has(node) || node.isBroken) continue;
    const found: Mutant[] = [];
    for (const operator of OPERATORS) found.push(...operator(node, code));
    const weight = found.length > 0 ? weightOf(node) : 1;
    for (const mutant of found) {
      const key = mutant.changes.map(({ node: { start, end }, text }) => `${start} ${end} ${text}`).join();
      const odds = weight * mutant.odds;
      if (odds > (mutants.get(key)?.odds ?? 0)) mutants.set(key, { ...mutant, odds });
    }
  }
  // A program's own code mostly comes after the template that it carries.
  return [...mutants.values()].reverse().sort((a, b) => b.odds - a.odds);
}

function isTable(node: SyntaxNode): boolean {
  const items = LIST.test(node.type) ? node.all((part) => !part.is("block")) : [];
  return items.filter((item) => item.is("number", "string")).length > MOST_LITERALS;
}

function weightOf({ lineage }: SyntaxNode): number {
  const isOwnedBy = (names: RegExp, ...kinds: Kind[]): boolean =>
    lineage.some((outer) => outer.is(...kinds) && names.test(outer.name?.text ?? ""));
  if (isOwnedBy(INPUT_OR_OUTPUT, "function", "class")) return WEIGHTS.ofInputOrOutput;
  return isOwnedBy(STRUCTURE, "class") ? WEIGHTS.ofAStructure : 1;
}
