/** Lines, and the indented blocks below `repeat` and `one of`. */

import { MAX_NESTING } from "../../foundation/limits.js";
import { variable } from "../expressions/expression.js";
import { ancestry, isPrinted, type Noun, type Repeat, type Unstated } from "../items.js";
import { closingLineOf } from "./closing-line.js";
import type { Context } from "./context.js";
import { addEmptyLine, parseLine } from "./declaration.js";
import { parseOneOf } from "./one-of.js";
import { parseCount, parseCounter } from "./parts.js";
import { parseSetting } from "./settings.js";

export interface Parser extends Pick<Context, "builder" | "rules" | "lines"> {
  readonly repeatNoun: Noun;
}

export function parseBlock(parser: Parser, owner: Repeat): void {
  const { rules, lines } = parser;
  const { indent } = lines[0];
  const complain = lines[0].mark();
  while (lines[0]?.indent === indent) {
    const [line] = lines.splice(0, 1);
    const context = { ...parser, line, owner };
    const rule = rules.filter((syntax) => "line" in syntax).find(({ word }) => line.takeWord(word));
    if (rule) rule.line(context);
    else if (line.takeWord("repeat")) parseRepeat(parser, context);
    else if (line.takeWord("one of")) parseOneOf(context, indentedBelow(context, "one of"));
    else if (line.takeWord("empty line")) addEmptyLine(context);
    else if (!parseSetting(context)) parseLine(context);
  }
  const hasOnlySettings =
    !owner.parent && owner.body.length === 0 && Object.keys(parser.builder.settings).length > 0;
  if (!hasOnlySettings && !owner.body.some(isPrinted)) complain("expected a declaration, as in `n:1..100`");
}

function parseRepeat(parser: Parser, context: Context): void {
  const { builder, line, owner } = context;
  const complain = line.mark();
  if (ancestry(owner).length === MAX_NESTING) complain(`repeats nest past the limit of ${MAX_NESTING}`);
  const { low, high } = parseCount(context);
  const unstated: Unstated = { of: "rounds", closingLine: [] };
  const count = high
    ? variable(builder.addInteger(owner, { name: "(rounds)", low, high, unstated }, complain))
    : low;
  const areTests = line.takeWord("tests");
  if (areTests && owner.parent) complain("tests cannot lie within a repeat; expected `repeat` alone");
  const repeat = Object.assign(builder.addRepeat(owner, count, parser.repeatNoun, complain), { areTests });
  parseCounter(context, repeat);
  line.expectEnd();
  indentedBelow(context, "repeat");
  parseBlock(parser, repeat);
  if (high)
    builder.lastChecks.push(() =>
      unstated.closingLine.push(...closingLineOf({ ...context, owner: repeat }, complain)),
    );
}

/** Gives the indentation of the next line, which must be deeper. */
function indentedBelow({ line, lines: [next] }: Context, word: string): string {
  if (next?.indent.startsWith(line.indent) && next.indent !== line.indent) return next.indent;
  return (next ?? line).mark()(`bad indentation; expected an indented line below \`${word}\``);
}
