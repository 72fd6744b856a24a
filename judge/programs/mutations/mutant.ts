/** A small change to a program, as other texts for a few nodes of its tree. */

import { lineAt, type SyntaxNode } from "../syntax/node.js";

export interface Replacement {
  readonly node: SyntaxNode;
  readonly text: string;
}

/** What a cause can point to: a type that is too narrow, an array or a bound that is too small, a variable that is never set. */
export type Shortfall = "width" | "room" | "value";

export interface Mutant {
  /** None lies within another. */
  readonly changes: readonly Replacement[];
  /** How likely it is to be the fix, beside other mutants. An everyday slip has about 1. */
  readonly odds: number;
  readonly fixes?: Shortfall;
  /** The variables whose type or size it changes. */
  readonly names?: readonly string[];
}

/** Some whole lines from this one on, and those that take their place. */
export interface Hunk {
  readonly line: number;
  readonly removed: string[];
  readonly added: string[];
}

/** One mutant for each text. */
export function* replacing(
  node: SyntaxNode,
  odds: number,
  texts: readonly (string | false | undefined)[],
  fixes?: Shortfall,
): Iterable<Mutant> {
  for (const text of texts)
    if (typeof text === "string" && text !== node.text) yield { changes: [{ node, text }], odds, fixes };
}

/** Gives each node the text that it is paired with. */
export const changing = (odds: number, ...pairs: [SyntaxNode, string][]): Mutant => ({
  changes: pairs.map(([node, text]) => ({ node, text })),
  odds,
});

export function hunksOf({ changes }: Mutant): Hunk[] {
  const { source } = changes[0].node;
  const runs: { start: number; end: number; text: string; at: number }[] = [];
  for (const { node, text } of changes.toSorted((a, b) => a.node.start - b.node.start)) {
    const start = source.lastIndexOf("\n", node.start - 1) + 1;
    if (start > (runs.at(-1)?.end ?? -2) + 1) runs.push({ start, end: 0, text: "", at: start });
    const run = runs[runs.length - 1];
    run.text += source.slice(run.at, node.start) + text;
    run.at = node.end;
    run.end = `${source}\n`.indexOf("\n", node.end);
  }
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trimEnd());
  return runs.flatMap(({ start, end, text, at }) =>
    trimmed({
      line: lineAt(source, start),
      removed: linesOf(source.slice(start, end)),
      added: linesOf(text + source.slice(at, end)),
    }),
  );
}

/** Leaves out the lines that stay as they are, but for one by which to place a new line. */
function trimmed({ line, removed, added }: Hunk): Hunk | [] {
  if (removed.join("\n") === added.join("\n")) return [];
  const stays = (at: number): boolean => removed.length > 1 && removed.at(at) === added.at(at);
  if (stays(0)) return trimmed({ line: line + 1, removed: removed.slice(1), added: added.slice(1) });
  if (stays(-1)) return trimmed({ line, removed: removed.slice(0, -1), added: added.slice(0, -1) });
  return { line, removed, added: added.filter(Boolean) };
}

/** The program with the mutation made, just as it is shown. */
export function applied(mutant: Mutant): string {
  const lines = mutant.changes[0].node.source.split("\n");
  for (const { line, removed, added } of hunksOf(mutant).reverse())
    lines.splice(line - 1, removed.length, ...added);
  return lines.join("\n");
}
