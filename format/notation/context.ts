import type { Alternative, IntegerField, Noun, Repeat } from "../items.js";
import type { Format } from "../model.js";
import type { Rule } from "../rule.js";
import type { FormatBuilder, Site } from "./builder.js";
import type { NotationLine } from "./line.js";

/** All that an expression needs, so a finished format may stand for the builder. */
export interface ExpressionContext {
  readonly builder: Pick<Format, "named" | "ranges">;
  readonly line: NotationLine;
  readonly owner: Repeat;
  /** Where the line is one of a `one of`. */
  readonly alternative?: Alternative;
  /** The lines still to parse. */
  readonly lines: NotationLine[];
}

export interface Context extends ExpressionContext {
  readonly builder: FormatBuilder;
  readonly rules: readonly RuleSyntax[];
  readonly repeatNoun: Noun;
}

export interface Declaration extends Context, Site {}

/** For what is declared at the line's present column. */
export function declaring(context: Context, name: string): Declaration {
  return { ...context, name, complain: context.line.mark() };
}

/** Whether a declaration shares its line of the input, runs to that line's end, or takes lines of its own. */
export type LineUse = "inline" | "rest of line" | "lines";

/** How a rule is written: as a word that starts a line, that follows `name:`, or that follows a list. */
export type RuleSyntax = { readonly word: string } & (
  | { line(context: Context): void }
  | { declare(declaration: Declaration): LineUse }
  | { onList(list: IntegerField, declaration: Declaration): Rule }
);
