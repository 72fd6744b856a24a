/**
 * A sentence in which each formula is one private character, so that a regular expression can speak of formulas.
 * A pattern may use these words: NAME for a name or a tuple of names, FORMULA for any, NAMES and FORMULAS for lists.
 */

import type { Formula, Name } from "./formula.js";
import { type IsName, piecesOf } from "./parse.js";

const FIRST_NAME = 0xe100;
const FIRST_OTHER = 0xe800;
const NAME = "[\\ue100-\\ue7ff]";
const FORMULA = "[\\ue100-\\ueeff]";
const listOf = (item: string): string => `${item}(?:(?: ?, ?| ?,? (?:and|or) | )${item})*`;
const WORDS: Record<string, string> = { NAMES: listOf(NAME), FORMULAS: listOf(FORMULA), NAME, FORMULA };

export function pattern(source: string, flags = "gi"): RegExp {
  return new RegExp(
    source.replace(/NAMES?|FORMULAS?/g, (word) => `(?:${WORDS[word]})`),
    flags,
  );
}

/** A letter by itself is a name, but for the article. */
export const isLetter: IsName = (word, next) =>
  /^[A-Za-zα-ω]$/.test(word) &&
  (!/^[aAI]$/.test(word) ||
    !/^ (?!(?:and|or|to|is|are|of length|consist\w*|contains?|has|does|in)\b)[a-z`]{2}/.test(next));

export class Sentence {
  readonly text: string;
  private readonly formulas = new Map<string, Formula>();

  constructor(source: string, isName = isLetter) {
    this.text = piecesOf(source.replace(/\p{Co}/gu, ""), isName)
      .map((piece) => {
        if (typeof piece === "string") return piece;
        const isNamed = piece.items.every(({ kind }) => kind === "name");
        const mark = String.fromCharCode((isNamed ? FIRST_NAME : FIRST_OTHER) + this.formulas.size);
        this.formulas.set(mark, piece);
        return mark;
      })
      .join("");
  }

  formulasIn(...parts: (string | undefined)[]): Formula[] {
    return [...parts.join("")].flatMap((character) => this.formulas.get(character) ?? []);
  }

  namesIn(...parts: (string | undefined)[]): Name[] {
    return this.formulasIn(...parts).flatMap(({ names }) => names);
  }

  /** Each of its parts that matches the source of a `pattern`. */
  partsLike(source: string): string[] {
    return this.text.match(pattern(source)) ?? [];
  }
}
