import { FormatError } from "../foundation/errors.js";
import { pastByteLimit } from "../foundation/files.js";
import { MAX_FORMAT_BYTES } from "../foundation/limits.js";
import { LINE_END, toText } from "../foundation/text.js";
import type { Noun } from "./items.js";
import { CHECKER_NEEDED, type Format, type Gap, IS_A_GUESS, LOST_EXPONENTS, NOT_STATED } from "./model.js";
import { parseBlock } from "./notation/blocks.js";
import { FormatBuilder } from "./notation/builder.js";
import type { RuleSyntax } from "./notation/context.js";
import { NotationLine } from "./notation/line.js";
import { probablyMeant } from "./notation/mistakes.js";
import { sum } from "./rules/cap.js";
import { distinct, permutation } from "./rules/distinct.js";
import { graph, tree } from "./rules/graph/graph.js";
import { sorted } from "./rules/sorted.js";
import { where } from "./rules/where/where.js";

/** Every rule of the notation. */
const RULES: readonly RuleSyntax[] = [sorted, distinct, permutation, tree, graph, sum, where];

/** Parses the format notation. `repeatNoun` is what messages call the rows of a `repeat`. */
export function parseFormat(source: string | Uint8Array, repeatNoun: Noun = ["repeat", "repeats"]): Format {
  if (source.length > MAX_FORMAT_BYTES) throw pastByteLimit("the format", MAX_FORMAT_BYTES);
  const texts = toText(source).split(LINE_END);
  const lines = texts.map((line, index) => new NotationLine(line, index + 1)).filter((line) => !line.ended);
  if (lines.length === 0)
    throw new FormatError(1, 1, "the format is empty; expected a line such as `n:1..100`");

  const builder = new FormatBuilder();
  try {
    parseBlock({ builder, lines, rules: RULES, repeatNoun, owner: builder.root });
  } catch (error) {
    const meant = error instanceof FormatError && probablyMeant(texts[error.line - 1]);
    if (meant) error.message += `. Did you mean \`${meant}\`?`;
    throw error;
  }
  lines[0]?.mark()("bad indentation; expected this line to line up with one above it");
  const url = texts.map((line) => /^\s*# problem:.*?(https?:\S+)/.exec(line)?.[1]).find(Boolean);
  if (url) builder.settings.url = url;
  const admissions = texts.map((line) => line.trim()).filter((line) => line.startsWith(NOT_STATED));
  return builder.finish(admissions.map((line) => gapOf(line.slice(NOT_STATED.length).trim())));
}

function gapOf(text: string): Gap {
  if (text.startsWith(CHECKER_NEEDED)) return { text, kind: "checker" };
  if (text.startsWith(LOST_EXPONENTS)) return { text, kind: "exponent" };
  return { text, kind: text.includes(IS_A_GUESS) ? "guess" : "rule" };
}
