/** The words that a value may be, and the characters that a string may have. */

import { call, type Formula, formatFormula, named, numeral } from "../../formulas/formula.js";
import { pattern, type Sentence } from "../../formulas/sentence.js";
import { type FittedField, fieldsNamed, isJoined, NUMBER } from "../../layout/fit.js";
import { type Claimed, referenceTo } from "../claim.js";
import type { Phrase, Subjects } from "./phrase.js";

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
  // In "the uppercase letters `A` and `B`", the class only says what those are.
  const listed = charactersIn(
    sentence.text.match(pattern("(?<=letters?:? )FORMULAS"))?.join("") ?? "",
    "literal",
  );
  const classes = CLASSES.flatMap(([words, characters]) =>
    words.test(sentence.text) && ![...ranges, ...listed].some((other) => characters.includes(other))
      ? characters
      : [],
  );
  const named = [...new Set([...classes, ...ranges, ...literals])];
  return named.length === 0 && /(?:Latin|English) (?:letters|alphabet)/.test(sentence.text)
    ? [...LOWER, ...UPPER]
    : named;
}

/** A name that no field has may be that of the word which starts a query. */
function choicesOf(names: string, symbols: string[], subjects: Subjects): Claimed {
  const isOfKinds = subjects.selectors.some(
    ({ choices }) => choices?.toSorted().join() === symbols.toSorted().join(),
  );
  return subjects.sentence.namesIn(names).flatMap((name): Claimed => {
    const fields = fieldsNamed(subjects.fields, name);
    return fields.length > 0 || isOfKinds
      ? fields.map((field) => ({ kind: "symbols", field, symbols }))
      : [undefined];
  });
}

const HOW_OFTEN = "(?<sign>exactly|at least|at most)";

function occurrences(match: RegExpExecArray, subjects: Subjects): Claimed | undefined {
  const { sign = "", times = "" } = match.groups ?? {};
  const symbols = subjects.sentence.formulasIn(match.groups?.symbols);
  const [field, other] = subjects.texts(match);
  if (!field || symbols.some(({ kind }) => kind !== "literal")) return undefined;
  // A count is of all the rows together.
  if (other || /\b(?:each|every) (?:line|string|word)/i.test(subjects.sentence.text)) return [undefined];
  const relation = { "at least": "≥", "at most": "≤" }[sign.toLowerCase()] ?? "=";
  return symbols.flatMap((symbol) =>
    subjects.related(
      call("count", referenceTo(field), symbol),
      relation,
      numeral(times.startsWith("tw") ? 2 : 1),
    ),
  );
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
    words: "(FORMULA) ?≤ ?(NAME) ?≤ ?(FORMULA)",
    claims(match, subjects) {
      const [low, high] = subjects.sentence.formulasIn(match[1] + match[3]).map((end) => formatFormula(end));
      const isOfKinds =
        subjects.selectors.length > 0 &&
        subjects.named(match[2]).length === 0 &&
        /^[01][1-9]$/.test(low + high);
      return isOfKinds ? choicesOf(match[2], charactersFrom(low, high), subjects) : undefined;
    },
  },
  {
    words:
      "(?:the )?(?<end>first|last) (?:character|letter|digit) (?:of|in) (?:NAME|the string) is(?: guaranteed to be| always)?(?<not> not)?(?: an?| equal to)? (?<symbol>FORMULA)(?=\\.|$)|(?<=NAME )(?<not2>does not )?(?:begin|start)s? with(?: an?)? (?<symbol2>FORMULA)(?=\\.|$)",
    claims(match, subjects) {
      const { end, not, not2, symbol, symbol2 } = match.groups ?? {};
      const [written] = subjects.sentence.formulasIn(symbol ?? symbol2);
      const [field, other] = subjects.texts(match);
      const isOneString =
        field && !other && !isJoined(field) && field.path.every(({ body }) => body.length > 1);
      if (!isOneString || !("text" in written) || written.text.length > 1) return undefined;
      const place = end === "last" ? call("abs", referenceTo(field)) : numeral(1);
      const character = referenceTo(field, ...field.path.map(() => named("i")), place);
      return [
        {
          kind: "condition",
          formula: call(not || not2 ? "!=" : "==", character, { kind: "literal", text: written.text }),
        },
      ];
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
    words: `(?:(?<=\\b(?:contains?|has|have|is|are|exists|and) )|^)${HOW_OFTEN} (?<times>one|two) (?:characters? |symbols? |letters? |occurrences? of |squares? represented as |NAME such that NAME ?= ?)?(?<symbols>FORMULA)(?! ?[=≤<]| such)`,
    claims: occurrences,
  },
  {
    words: `(?:(?:letter|character|symbol)s? )?(?<symbols>FORMULAS) (?:appears?|occurs?|is found)(?: in (?:NAME|the \\w+))? ${HOW_OFTEN} (?<times>once|twice)(?: in one of(?= the strings))?`,
    claims: occurrences,
  },
  {
    words: "(?<=(NAMES) ?)= ?(FORMULA(?:(?: ?, ?| or |, or )FORMULA)+)(?= ?(?:[.;)]|\\(FORMULA ?≤|$))",
    claims(match, subjects) {
      const choices = subjects.sentence.formulasIn(match[2]);
      const symbols = choices.flatMap((choice) => ("text" in choice ? choice.text : []));
      return symbols.length === choices.length ? choicesOf(match[1], symbols, subjects) : undefined;
    },
  },
  {
    words:
      "(?<=(NAMES) ?(?:\\([^()]*\\) )?)(?:is|are|equals?|will be)(?: (?:each|either|equal|to|one of|the|following|strings?|characters?|letters?|integers?|numbers)\\b:?)* (FORMULA(?: ?, ?FORMULA)*(?:,? (?:or|and) FORMULA)?)(?! ?,? ?…| (?:through|to|if)\\b)",
    claims(match, subjects) {
      const choices = subjects.sentence.formulasIn(match[2]);
      const symbols = choices.flatMap((choice) =>
        choice.kind === "literal" || choice.kind === "number" ? choice.text : [],
      );
      if (symbols.length < choices.length) return undefined;
      if (symbols.length > 1) return choicesOf(match[1], symbols, subjects);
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
