/** Lines, and the indented blocks below `repeat` and `one of`. */

import { MAX_NESTING } from "../../foundation/limits.js";
import { ancestry, isPrinted } from "../items.js";
import { closingLineOf } from "./closing-line.js";
import { type Context, type Declaration, declaring } from "./context.js";
import { addEmptyLine, parseLine } from "./declaration.js";
import { parseOneOf } from "./one-of.js";
import { parseCount, parseCounter } from "./parts.js";
import { parseSetting } from "./settings.js";

export function parseBlock(block: Omit<Context, "line">): void {
  const { builder, rules, lines, owner } = block;
  const { indent } = lines[0];
  const complain = lines[0].mark();
  while (lines[0]?.indent === indent) {
    const [line] = lines.splice(0, 1);
    const context = { ...block, line };
    const rule = rules.filter((syntax) => "line" in syntax).find(({ word }) => line.takeWord(word));
    if (rule) rule.line(context);
    else if (line.takeWord("repeat")) parseRepeat(declaring(context, ""));
    else if (line.takeWord("one of")) parseOneOf(context, indentedBelow(context, "one of"));
    else if (line.takeWord("empty line")) addEmptyLine(declaring(context, ""));
    else if (!parseSetting(context)) parseLine(context);
  }
  const hasOnlySettings =
    !owner.parent && owner.body.length === 0 && Object.keys(builder.settings).length > 0;
  if (!hasOnlySettings && !owner.body.some(isPrinted)) complain("expected a declaration, as in `n:1..100`");
}

function parseRepeat(declaration: Declaration): void {
  const { builder, line, owner, repeatNoun, complain } = declaration;
  if (ancestry(owner).length === MAX_NESTING) complain(`repeats nest past the limit of ${MAX_NESTING}`);
  const rounds = parseCount(declaration);
  const closingLine: string[] = [];
  const count = builder.addLength({ ...declaration, name: "(rounds)" }, rounds, {
    of: "rounds",
    closingLine,
  });
  const areTests = line.takeWord("tests");
  if (areTests && owner.parent) complain("tests cannot lie within a repeat; expected `repeat` alone");
  const repeat = Object.assign(builder.addRepeat(declaration, count, repeatNoun), { areTests });
  parseCounter(declaration, repeat);
  line.expectEnd();
  indentedBelow(declaration, "repeat");
  const inside = { ...declaration, owner: repeat };
  parseBlock(inside);
  if (rounds.high) builder.lastChecks.push(() => closingLine.push(...closingLineOf(inside)));
}

/** Gives the indentation of the next line, which must be deeper. */
function indentedBelow({ line, lines: [next] }: Context, word: string): string {
  if (next?.indent.startsWith(line.indent) && next.indent !== line.indent) return next.indent;
  return (next ?? line).mark()(`bad indentation; expected an indented line below \`${word}\``);
}
