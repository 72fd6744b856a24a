/** The parts that declarations and rules are made of: names, bounds and lengths. */

import { quoted } from "../../foundation/errors.js";
import { SPACE } from "../../foundation/text.js";
import { constant, isConstant, shifted } from "../expressions/expression.js";
import type { Expression, Noun, Repeat } from "../items.js";
import { ANY, contains } from "../values/ranges.js";
import { choiceSpelling, realSpelling } from "../values/spelling.js";
import { ArithmeticParser } from "./arithmetic.js";
import type { Count, ValueSet } from "./builder.js";
import type { Context, Declaration } from "./context.js";
import type { Complaint, NotationLine } from "./line.js";
import { type Quantity, quantity, scaled } from "./quantity.js";

export const VALUES: Noun = ["value", "values"];
export const QUOTED = /"(?:[^"\\]|\\.)*"/;
const MAX_DECIMALS = 18;

export const unquoted = (text: string): string => text.slice(1, -1).replace(/\\(.)/g, "$1");

export function parseName(context: Context): Declaration {
  const { line, builder } = context;
  const complain = line.mark();
  const declaration = { ...context, complain, name: line.expect(/[A-Za-z_]\w*/, "a name, as in `n:1..100`") };
  line.expect(":", `\`:\` after ${declaration.name}`);
  builder.declare(declaration);
  return declaration;
}

/** It must have a value wherever it is needed, so it cannot name what only another alternative has. */
function parseQuantity(context: Context): Quantity {
  const complain = context.line.mark();
  const parsed = new ArithmeticParser(context).number();
  const stranger = parsed.expression.variables.find(
    ({ alternative }) => alternative && alternative !== context.alternative,
  )?.name;
  if (stranger)
    complain(`${stranger} belongs to an alternative; expected it in that line only, or in a \`where\` rule`);
  return parsed;
}

function parseBound(context: Context): Expression {
  const complain = context.line.mark();
  const { expression, decimals } = parseQuantity(context);
  if (!contains(ANY, context.builder.interval(expression).max))
    complain(`${quoted(expression.text)} is too large for a length`);
  return decimals > 0 ? complain(`expected a whole number, found ${quoted(expression.text)}`) : expression;
}

export function parseCount(context: Context): Count {
  return { low: parseBound(context), high: context.line.take("..") ? parseBound(context) : undefined };
}

export function parseBracketedCount(context: Context): Count {
  context.line.expect("[", "a length, as in `[n]`");
  const count = parseCount(context);
  context.line.expect("]", "`]`");
  return count;
}

export function parseLength(context: Context): Expression {
  const complain = context.line.mark();
  const { low, high } = parseBracketedCount(context);
  return high ? complain("this length must be stated; expected a number or a name") : low;
}

export function choiceOf(words: string[]): ValueSet {
  return { low: constant(0n), high: constant(BigInt(words.length - 1)), spelling: choiceSpelling(words) };
}

export function parseDecimals({ line }: Context): number | undefined {
  if (!line.takeWord("decimals")) return undefined;
  const complain = line.mark();
  const decimals = Number(line.expect(/\d+/, "how many decimals"));
  return decimals > MAX_DECIMALS ? complain(`more decimals than the limit of ${MAX_DECIMALS}`) : decimals;
}

/** A choice or a range. A list gives the decimals that follow its length, and a single value reads its own. */
export function parseValues(context: Context, decimalsOfList?: number): ValueSet {
  const { line } = context;
  if (line.take("{")) return parseChoice(context);
  const ends = [[line.mark(), parseQuantity(context)] as const];
  line.expect("..", "`..` between the ends of a range");
  ends.push([line.mark(), parseQuantity(context)]);
  const decimals = decimalsOfList ?? parseDecimals(context) ?? 0;

  const [low, high] = ends.map(([complain, { expression, decimals: own }], index) => {
    if (own > decimals && (isConstant(expression) || decimals === 0)) {
      const expected = decimals ? `at most ${decimals} decimals` : "a whole number";
      complain(`expected ${expected}, found ${quoted(expression.text)}. A real ends in \`decimals ${own}\``);
    }
    // A lower end rounds up.
    const rounding = index === 0 && own > decimals ? 10n ** BigInt(own - decimals) - 1n : 0n;
    return { ...scaled(quantity(shifted(expression, rounding), own), decimals), text: expression.text };
  });
  return { low, high, spelling: decimals > 0 ? realSpelling(decimals) : undefined };
}

function parseChoice({ line }: Context): ValueSet {
  const words: string[] = [];
  do {
    const complain = line.mark();
    const word = parseWord(line, /[^\s,{}]+/, "a word");
    if (words.includes(word)) complain(`${quoted(word)} is there twice`);
    words.push(word);
  } while (line.take(","));
  line.expect("}", "`,` or `}`");
  return choiceOf(words);
}

/** A word in quotes, or else a bare one. */
export function parseWord(line: NotationLine, bare: RegExp, what: string): string {
  const complain = line.mark();
  const word = line.sees('"')
    ? unquoted(line.expect(QUOTED, 'a word between two `"`'))
    : line.expect(bare, what);
  return word && !SPACE.test(word) ? word : complain("expected one word, with no space in it");
}

/** `as i`, which counts a repeat's rounds from 1. */
export function parseCounter({ builder, line, alternative }: Context, owner: Repeat): void {
  if (!line.takeWord("as")) return;
  const complain = line.mark();
  const site = { owner, alternative, complain, name: line.expect(/[A-Za-z_]\w*/, "a name after `as`") };
  builder.declare(site, owner);
  builder.addInteger(site, { low: constant(1n), high: owner.count }, { of: "index" });
}

export function expandAlphabet(characters: string, complain: Complaint): string {
  if (!/^[!-~]+$/.test(characters)) complain("expected printable ASCII characters, with no space among them");
  const codes = new Set<number>();
  for (const [, first, last = first] of characters.matchAll(/\\?(.)(?:-\\?(.))?/g)) {
    if (first > last) complain(`the range ${first}-${last} is empty; put a plain \`-\` first or last`);
    for (let code = first.charCodeAt(0); code <= last.charCodeAt(0); code++) codes.add(code);
  }
  return String.fromCharCode(...[...codes].sort((a, b) => a - b));
}
