import { FormatError } from "../errors.js";
import { pastByteLimit } from "../files.js";
import { MAX_FORMAT_BYTES, MAX_NESTING } from "../limits.js";
import { LINE_END, toText } from "../text.js";
import { FormatBuilder } from "./builder.js";
import { type Context, parseBound, parseDeclaration, parseNumber, parseReference } from "./declaration.js";
import { ancestry, type Format, type Noun, type Repeat } from "./model.js";
import { NotationLine } from "./notation-line.js";

interface Parser {
  readonly builder: FormatBuilder;
  /** The lines still to parse. */
  readonly lines: NotationLine[];
  readonly repeatNoun: Noun;
}

/** Parses the format notation. `repeatNoun` is what messages call the rows of a `repeat`. */
export function parseFormat(source: string | Uint8Array, repeatNoun: Noun = ["repeat", "repeats"]): Format {
  if (source.length > MAX_FORMAT_BYTES) throw pastByteLimit("the format", MAX_FORMAT_BYTES);
  const lines = toText(source)
    .split(LINE_END)
    .map((line, index) => new NotationLine(line, index + 1))
    .filter((line) => !line.ended);
  if (lines.length === 0)
    throw new FormatError(1, 1, "the format is empty; expected a line such as `n:1..100`");

  const builder = new FormatBuilder();
  parseBlock({ builder, lines, repeatNoun }, builder.root);
  lines[0]?.mark()("bad indentation; expected this line to line up with one above it");
  return builder.finish();
}

function parseBlock(parser: Parser, owner: Repeat): void {
  const { builder, lines } = parser;
  const { indent } = lines[0];
  const complain = lines[0].mark();
  while (lines[0]?.indent === indent) {
    const [line] = lines.splice(0, 1);
    const context = { builder, line, owner };
    if (line.takeWord("repeat")) parseRepeat(parser, context);
    else if (line.takeWord("sum")) parseCap(context);
    else parseLine(context);
  }
  if (owner.body.length === 0) complain("expected a declaration, as in `n:1..100`");
}

function parseRepeat(parser: Parser, context: Context): void {
  const { builder, line, owner } = context;
  const complain = line.mark();
  if (ancestry(owner).length === MAX_NESTING) complain(`repeats nest past the limit of ${MAX_NESTING}`);
  const repeat = builder.addRepeat(owner, parseBound(context), parser.repeatNoun, complain);
  if (!line.ended) line.expected("the end of the line");

  const next = parser.lines.at(0);
  if (!next?.indent.startsWith(line.indent) || next.indent === line.indent) {
    (next?.mark() ?? complain)("bad indentation; expected an indented line below `repeat`");
  }
  parseBlock(parser, repeat);
}

function parseCap(context: Context): void {
  const { builder, line } = context;
  const complain = line.mark();
  const factors = [parseReference(context)];
  while (line.take(/\*/)) factors.push(parseReference(context));
  line.expect(/<=|≤/, "`<=`");
  const limit = parseNumber(line);
  if (!line.ended) line.expected("the end of the line");
  builder.addCap(factors, limit, complain);
}

function parseLine(context: Context): void {
  const { line, owner } = context;
  for (let isFirst = true; !line.ended; isFirst = false) {
    const complain = line.mark();
    if (parseDeclaration(context) === "inline") continue;
    if (!isFirst) complain("this takes several lines of input; expected it on a line of its own");
    if (!line.ended) line.expected("the end of the line");
    return;
  }
  owner.body[owner.body.length - 1].endsLine = true;
}
