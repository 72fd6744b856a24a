import type { Name } from "../formulas/formula.js";
import { piecesOf } from "../formulas/parse.js";
import { type Layout, listOf, valueNamed } from "./layout.js";

/** One line of a diagram. `names` are as written, and tell which round the line belongs to. */
export interface Row {
  readonly parts: Layout;
  readonly names: Name[];
}

export function rowOf(line: string): Row | undefined {
  const pieces = piecesOf(line.replace(/(?<=_\w)(?=\p{L})/gu, "\u2060").replace(/\. ?\./g, "…"), () => true);
  const names = pieces.filter((piece) => typeof piece !== "string" && piece.kind === "name");
  const marks = pieces.filter((piece) => typeof piece === "string" && /^[ ….,\u2060]$/.test(piece));
  if (names.length + marks.length < pieces.length) return undefined;
  const parts: Layout = [];
  for (let at = 0; at < names.length; ) {
    let end = at;
    while (names[end + 1]?.base === names[at].base) end++;
    const between = pieces.slice(pieces.indexOf(names[at]), pieces.indexOf(names[end]));
    const list =
      between.includes("…") || end - at >= 2
        ? listOf(names[at], names[end], between.includes(" ") ? "spaces" : "none")
        : undefined;
    parts.push(list ?? valueNamed(names[at]));
    at = list ? end + 1 : at + 1;
  }
  const hasLooseDots = pieces.includes("…") && parts.every(({ kind }) => kind === "value");
  return hasLooseDots ? undefined : { parts, names };
}
