import { MAX_NESTING } from "../../limits.js";
import { ancestry, type Noun, type Repeat } from "../model.js";
import type { FormatBuilder } from "./builder.js";
import type { Context, RuleSyntax } from "./context.js";
import { parseDeclaration } from "./declaration.js";
import type { NotationLine } from "./line.js";
import { parseBound } from "./parts.js";

interface Parser {
  readonly builder: FormatBuilder;
  readonly rules: readonly RuleSyntax[];
  /** The lines still to parse. */
  readonly lines: NotationLine[];
  readonly repeatNoun: Noun;
}

export function parseBlock(parser: Parser, owner: Repeat): void {
  const { builder, rules, lines } = parser;
  const { indent } = lines[0];
  const complain = lines[0].mark();
  while (lines[0]?.indent === indent) {
    const [line] = lines.splice(0, 1);
    const context = { builder, rules, line, owner };
    const rule = rules.filter((syntax) => "line" in syntax).find(({ word }) => line.takeWord(word));
    if (rule) rule.line(context);
    else if (line.takeWord("repeat")) parseRepeat(parser, context);
    else parseLine(context);
  }
  if (owner.body.length === 0) complain("expected a declaration, as in `n:1..100`");
}

function parseRepeat(parser: Parser, context: Context): void {
  const { builder, line, owner } = context;
  const complain = line.mark();
  if (ancestry(owner).length === MAX_NESTING) complain(`repeats nest past the limit of ${MAX_NESTING}`);
  const repeat = builder.addRepeat(owner, parseBound(context), parser.repeatNoun, complain);
  line.expectEnd();

  const next = parser.lines.at(0);
  if (!next?.indent.startsWith(line.indent) || next.indent === line.indent) {
    (next?.mark() ?? complain)("bad indentation; expected an indented line below `repeat`");
  }
  parseBlock(parser, repeat);
}

function parseLine(context: Context): void {
  const { line, owner } = context;
  for (let isFirst = true; !line.ended; isFirst = false) {
    const complain = line.mark();
    if (parseDeclaration(context) === "inline") continue;
    if (!isFirst) complain("this takes several lines of input; expected it on a line of its own");
    line.expectEnd();
    return;
  }
  owner.body[owner.body.length - 1].endsLine = true;
}
