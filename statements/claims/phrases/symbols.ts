/** The words that a value may be, and the characters that a string may have. */

import { call, type Formula, formatFormula, numeral } from "../../formulas/formula.js";
import { pattern, type Sentence } from "../../formulas/sentence.js";
import { type FittedField, NUMBER } from "../../layout/fit.js";
import { referenceTo } from "../claim.js";
import type { Phrase } from "./phrase.js";

export const charactersFrom = (first: string, last: string): string[] =>
  Array.from({ length: last.charCodeAt(0) - first.charCodeAt(0) + 1 }, (_, step) =>
    String.fromCharCode(first.charCodeAt(0) + step),
  );

const LOWER = charactersFrom("a", "z");
const UPPER = charactersFrom("A", "Z");
const CLASSES: [RegExp, string[]][] = [
  [/lower[- ]?case|\bsmall\b|\blower(?= and| or)/i, LOWER],
  [/upper[- ]?case|\bcapital\b|\b(?:large|big) (?:Latin|English)|\bupper(?= and| or)/i, UPPER],
  [
    /\bdigits?\b(?! (?:from |between |\()?[\ue100-\ueeff] ?(?:,|to|through|and|or|-))/i,
    charactersFrom("0", "9"),
  ],
  [/\bbinary\b|\bzeroe?s (?:and|or) ones\b/i, ["0", "1"]],
];
const CLASS_WORDS = /(?:lower|upper)(?:[- ]?case)?|\b(?:small|capital|digits?|binary|zeroe?s and ones)\b/gi;
const RANGE = pattern(
  "(?<!length \\w* ?\\w* ?)(FORMULA)(?: (?:through|to) | ?[-–] ?|(?:, FORMULA)?,? ?…,? (?:or |and )?)(FORMULA)",
);

/** "Letters and hyphens" has characters that are not known here, and "contains the letter `a`" allows any others. */
const NAMES_OTHERS = pattern(
  `(?:letters|digits|alphabet)(?:,|,? and|,? or) (?!no |without )(?:[a-z]+ )?(?!letters|digits|characters)[a-z]+s(?=[.,;]|$| and | or )|contains? (?:the|an?) (?:letter|character) FORMULA`,
  "i",
);

/** All that a sentence names counts together: "digits from `1` through `9`, and the character `X`". */
function alphabetIn(sentence: Sentence): string[] {
  const charactersIn = (text: string, ...kinds: string[]): string[] =>
    sentence
      .formulasIn(text)
      .flatMap((formula) =>
        "text" in formula && kinds.includes(formula.kind) && formula.text.length === 1 ? formula.text : [],
      );
  const ranges = [...sentence.text.matchAll(RANGE)].flatMap(([, from, to]) => {
    const [first, last] = charactersIn(from + to, "literal", "number");
    return last && first < last ? charactersFrom(first, last) : [];
  });
  const literals = charactersIn(sentence.text, "literal");
  const classes = CLASSES.flatMap(([words, characters]) =>
    words.test(sentence.text) && !ranges.some((other) => characters.includes(other)) ? characters : [],
  );
  const named = [...new Set([...classes, ...ranges, ...literals])];
  return named.length === 0 && /(?:Latin|English) (?:letters|alphabet)/.test(sentence.text)
    ? [...LOWER, ...UPPER]
    : named;
}

export const SYMBOL_PHRASES: Phrase[] = [
  {
    words:
      "each (?:of (?:them|which)|number|element|integer|value) (?:is|equals?)(?: either| equal| to)* (?<choices>FORMULA(?:(?:,|,? or)(?: to)? FORMULA)+)(?=\\.| ?[,—–)])|(?<=consisting of )zeroe?s and ones",
    claims(match, subjects) {
      const symbols = match.groups?.choices
        ? subjects.sentence.formulasIn(match.groups.choices).map((choice) => formatFormula(choice))
        : ["0", "1"];
      const fields = subjects.lastNumbers;
      return fields.length > 0 && symbols.every((symbol) => NUMBER.test(symbol))
        ? fields.map((field) => ({ kind: "symbols", field, symbols }))
        : undefined;
    },
  },
  {
    words: "none of (?:the digits (?:of|in) (?<names>NAMES)|whose digits) is FORMULA",
    claims(match, subjects) {
      const [zero] = subjects.sentence.formulasIn(match[0].slice(-1));
      const fields = match.groups?.names
        ? subjects.named(match.groups.names)
        : subjects.near(match, () => true);
      const count = (field: FittedField): Formula =>
        call("count", referenceTo(field), { kind: "literal", text: "text" in zero ? zero.text : "" });
      return fields.flatMap((field) => subjects.related(count(field), "=", numeral(0)));
    },
  },
  {
    words:
      "(?:contains?|has|have|is|are) (exactly|at least|at most) (?:one|two) (?:characters? |occurrences? of |NAME such that NAME ?= ?)?(FORMULA)(?! ?[=≤<]| such)",
    claims(match, subjects) {
      const [symbol] = subjects.sentence.formulasIn(match[2]);
      const sign = { exactly: "=", "at least": "≥", "at most": "≤" }[match[1]] ?? "=";
      if (symbol.kind !== "literal") return undefined;
      return subjects
        .texts(match)
        .flatMap((field) =>
          subjects.related(
            call("count", referenceTo(field), symbol),
            sign,
            numeral(/ two /.test(match[0]) ? 2 : 1),
          ),
        );
    },
  },
  {
    words: "(?<=(NAMES) ?)= ?(FORMULA(?:(?: ?, ?| or |, or )FORMULA)+)(?= ?(?:[.;)]|$))",
    claims(match, subjects) {
      const choices = subjects.sentence.formulasIn(match[2]);
      const symbols = choices.flatMap((choice) => ("text" in choice ? choice.text : []));
      return symbols.length === choices.length
        ? subjects.named(match[1]).map((field) => ({ kind: "symbols", field, symbols }))
        : undefined;
    },
  },
  {
    words:
      "(?<=(NAMES) (?:\\([^()]*\\) )?)(?:is|are|equals?|will be)(?: (?:each|either|equal|to|one of|the|following|strings?|characters?|letters?|integers?|numbers)\\b:?)* (FORMULA(?: ?, ?FORMULA)*(?:,? (?:or|and) FORMULA)?)(?! ?,? ?…| (?:through|to|if)\\b)",
    claims(match, subjects) {
      const choices = subjects.sentence.formulasIn(match[2]);
      const symbols = choices.flatMap((choice) =>
        choice.kind === "literal" || choice.kind === "number" ? choice.text : [],
      );
      if (symbols.length < choices.length) return undefined;
      if (symbols.length > 1)
        return subjects.named(match[1]).map((field) => ({ kind: "symbols", field, symbols }));
      const isOneValue = !/ if |^If /.test(subjects.sentence.text);
      return isOneValue
        ? subjects.sentence.formulasIn(match[1]).flatMap((name) => subjects.related(name, "=", choices[0]))
        : undefined;
    },
  },
  {
    words: `${CLASS_WORDS.source}|\\b(?:consist\\w*|composed|containing|characters?|letters?)\\b`,
    claims(match, subjects) {
      const symbols = alphabetIn(subjects.sentence);
      const texts = subjects.texts(match);
      if (symbols.length === 0 || texts.length === 0) return undefined;
      if (NAMES_OTHERS.test(subjects.sentence.text)) return [undefined];
      return texts.map((field) => ({ kind: "symbols", field, symbols }));
    },
  },
];
