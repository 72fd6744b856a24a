/** Kinds of query, as statements list them: `1 x y`, `2 x`, `ADD v`. */

import { sentencesOf } from "../text/sections.js";
import type { Alternatives, Layout } from "./layout.js";
import { rowOf } from "./row.js";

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
