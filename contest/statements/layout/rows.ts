/** Lines as statements draw them: `N A_1 … A_N`, and kinds of query such as `1 x y`, `2 x` and `ADD v`. */

import { Name } from "../formulas/formula.js";
import { piecesOf } from "../formulas/parse.js";
import { sentencesOf } from "../text/sections.js";
import { type Alternatives, type Layout, listOf, valueNamed } from "./layout.js";

/** One line of a diagram. `names` are as written, and tell which round the line belongs to. */
export interface Row {
  readonly parts: Layout;
  readonly names: Name[];
}

export function rowOf(line: string): Row | undefined {
  const pieces = piecesOf(line.replace(/(?<=_\w)(?=\p{L})/gu, "\u2060").replace(/\. ?\./g, "…"), () => true);
  const names = pieces.filter((piece) => piece instanceof Name);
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

const WORD = String.raw`(\d|[A-Z]{2,}|[a-z]{2,}|[A-Z+?!*-])`;
const OPERANDS = String.raw`((?: [A-Za-z]{1,3}(?:_(?:\{[^}]*\}|\w))?| …)*)`;
/** By itself, in backticks, or before its meaning. */
const FORMS = [
  `^${WORD}${OPERANDS}$`,
  `^(?:(?:Type|Query|Operation) \\d ?: )?\`?${WORD}\`?${OPERANDS}\`? ?(?:[:—–(]|- )`,
  `\`${WORD}${OPERANDS}\``,
].map((form) => new RegExp(form, "g"));

/** "If t = 1, then two integers l and r follow" tells of the kind `1 l r`. */
const TOLD =
  /^(?:Otherwise, )?if [^,]*?(?:=|is|equals|equal to) ?(\d),? (?:[^.—]*?\b(?:integers?|numbers?|followed by):? ((?:\w(?:_\w)?(?:,? and |, )?\b)+)|(?:then )?—)/i;

export function* alternativesIn(lines: string[]): Generator<Alternatives, undefined> {
  const told = sentencesOf(lines).flatMap((sentence) => {
    const [, word, names = ""] = TOLD.exec(sentence) ?? [];
    return word ? { text: `${word} ${names.replace(/,? and |, /g, " ")}`.trim(), sentence } : [];
  });
  const drawn = lines.map((line) => ({ text: line.replace(/^`(\S+)`(?= |$)/, "$1"), sentence: undefined }));
  for (const form of FORMS) {
    const options = new Map<string, Layout>();
    for (const { text, sentence } of [...drawn, ...told])
      for (const [, word, operands] of text.matchAll(form)) {
        const body = rowOf(operands.trim())?.parts.map((part) => ({ ...part, sentence }));
        if (body && body.length >= (options.get(word)?.length ?? 0)) options.set(word, body);
      }
    const numbered = [...options].filter(([word]) => /\d/.test(word));
    const chosen = numbered.length > 1 ? numbered : [...options];
    if (chosen.length > 1 && chosen.some(([, body]) => body.length > 0))
      yield { kind: "alternatives", options: chosen.map(([word, body]) => ({ word, body })) };
  }
}
