/** The words that a value may be, and the characters that a string may have. */

import { call, isValue, literal, named, numeral } from "../../formulas/formula.js";
import { pattern, type Sentence } from "../../formulas/sentence.js";
import { fieldsNamed, isJoined, isNumber, isRepeated, NUMBER } from "../../layout/fit.js";
import { type Claimed, lengthOf, referenceTo } from "../claim.js";
import type { Match, Phrase, ScopedSentence } from "../phrase.js";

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
  const charactersIn = (part: string, ...kinds: string[]): string[] =>
    sentence
      .formulasIn(part)
      .flatMap(({ kind, text }) => (kinds.includes(kind) && text.length === 1 ? text : []));
  const ranges = [...sentence.text.matchAll(RANGE)].flatMap(([, from, to]) => {
    const [first, last] = charactersIn(from + to, "literal", "number");
    return last && first < last ? charactersFrom(first, last) : [];
  });
  const literals = charactersIn(sentence.text, "literal");
  // In "the uppercase letters `A` and `B`", the class only says what those are.
  const listed = charactersIn(sentence.partsLike("(?<=letters?:? )FORMULAS").join(""), "literal");
  const isListed = (characters: string[]): boolean =>
    [...ranges, ...listed].some((other) => characters.includes(other));
  const classes = CLASSES.flatMap(([words, all]) => (words.test(sentence.text) && !isListed(all) ? all : []));
  const named = [...new Set([...classes, ...ranges, ...literals])];
  const isOfLetters = /(?:Latin|English) (?:letters|alphabet)/.test(sentence.text);
  return named.length === 0 && isOfLetters ? [...LOWER, ...UPPER] : named;
}

/** A name that no field has may be that of the word which starts a query. */
function choicesOf(names: string | undefined, symbols: string[], sentence: ScopedSentence): Claimed {
  const isOfKinds = sentence.scope.selectors.some(
    ({ choices }) => choices?.toSorted().join() === symbols.toSorted().join(),
  );
  return sentence.namesIn(names).flatMap((name): Claimed => {
    const fields = fieldsNamed(sentence.fields, name);
    if (fields.length === 0 && !isOfKinds) return [undefined];
    return fields.map((field) => ({ kind: "symbols", field, symbols }));
  });
}

function oneOf(match: Match, sentence: ScopedSentence): Claimed | undefined {
  const choices = sentence.formulasIn(match.choices);
  const symbols = choices.filter(isValue).map(({ text }) => text);
  if (symbols.length < choices.length) return undefined;
  if (symbols.length > 1) return choicesOf(match.names, symbols, sentence);
  if (/ if |^If /.test(sentence.text)) return undefined;
  return sentence.formulasIn(match.names).flatMap((name) => sentence.related(name, "=", choices[0]));
}

const HOW_OFTEN = "(?<sign>exactly|at least|at most)";

function occurrences(match: Match, sentence: ScopedSentence): Claimed | undefined {
  const { sign = "", times = "" } = match;
  const symbols = sentence.formulasIn(match.symbols);
  const [field, other] = sentence.textsNear(match.lead);
  if (!field || symbols.some(({ kind }) => kind !== "literal")) return undefined;
  // A count is of all the rows together.
  if (other || /\b(?:each|every) (?:line|string|word)/i.test(sentence.text)) return [undefined];
  const relation = { "at least": "≥", "at most": "≤" }[sign.toLowerCase()] ?? "=";
  const count = numeral(times.startsWith("tw") ? 2 : 1);
  return symbols.flatMap((symbol) =>
    sentence.related(call("count", referenceTo(field), symbol), relation, count),
  );
}

export const SYMBOL_PHRASES: Phrase[] = [
  {
    words:
      "each (?:of (?:them|which)|number|element|integer|value) (?:is|equals?)(?: either| equal| to)* (?<choices>FORMULA(?:(?:,|,? or)(?: to)? FORMULA)+)(?=\\.| ?[,—–)])|(?<=consisting of )zeroe?s and ones",
    claims(match, sentence) {
      const choices = sentence.formulasIn(match.choices).map((choice) => choice.format());
      const symbols = match.choices ? choices : ["0", "1"];
      // It means the numbers last brought in, if they are all of one kind.
      const { recent, fields } = sentence.scope;
      const lists = (recent[0] ?? fields).filter(isNumber).filter(isRepeated);
      const isClear = new Set(lists.map(({ base }) => base)).size === 1;
      if (!isClear || !symbols.every((symbol) => NUMBER.test(symbol))) return undefined;
      return lists.map((field) => ({ kind: "symbols", field, symbols }));
    },
  },
  {
    words: "FORMULA ?≤ ?(?<name>NAME) ?≤ ?FORMULA",
    claims({ words, name }, sentence) {
      const [low, , high] = sentence.formulasIn(words).map((end) => end.format());
      const isOfKinds = sentence.scope.selectors.length > 0 && sentence.named(name).length === 0;
      if (!isOfKinds || !/^[01][1-9]$/.test(low + high)) return undefined;
      return choicesOf(name, charactersFrom(low, high), sentence);
    },
  },
  {
    words:
      "(?:the )?(?<end>first|last) (?:character|letter|digit) (?:of|in) (?:NAME|the string) is(?: guaranteed to be| always)?(?<not> not)?(?: an?| equal to)? (?<symbol>FORMULA)(?=\\.|$)|(?<=NAME )(?<not2>does not )?(?:begin|start)s? with(?: an?)? (?<symbol2>FORMULA)(?=\\.|$)",
    claims({ end, not, not2, symbol, symbol2, lead }, sentence) {
      const [written] = sentence.formulasIn(symbol ?? symbol2);
      const [field, other] = sentence.textsNear(lead);
      const isOneString =
        field && !other && !isJoined(field) && field.path.every(({ body }) => body.length > 1);
      if (!isOneString || !isValue(written) || written.text.length > 1) return undefined;
      const place = end === "last" ? lengthOf(field) : numeral(1);
      const character = referenceTo(field, ...field.path.map(() => named("i")), place);
      const formula = call(not || not2 ? "!=" : "==", character, literal(written.text));
      return [{ kind: "condition", formula }];
    },
  },
  {
    words: "none of (?:the digits (?:of|in) (?<names>NAMES)|whose digits) is FORMULA",
    claims(match, sentence) {
      const [zero] = sentence.formulasIn(match.words.slice(-1));
      const fields = match.names ? sentence.named(match.names) : sentence.near(match.lead, () => true);
      const counts = fields.map((field) =>
        call("count", referenceTo(field), literal(isValue(zero) ? zero.text : "")),
      );
      return counts.flatMap((count) => sentence.related(count, "=", numeral(0)));
    },
  },
  {
    words: `(?:(?<=\\b(?:contains?|has|have|is|are|exists|and) )|^)${HOW_OFTEN} (?<times>one|two) (?:characters? |symbols? |letters? |occurrences? of |squares? represented as |NAME such that NAME ?= ?)?(?<symbols>FORMULA)(?! ?[=≤<]| such)`,
    claims: occurrences,
  },
  {
    words: `(?:(?:letter|character|symbol)s? )?(?<symbols>FORMULAS) (?:each )?(?:appears?|occurs?|is found)(?: in (?:NAME|the \\w+))? ${HOW_OFTEN} (?<times>once|twice)(?: in one of(?= the strings))?`,
    claims: occurrences,
  },
  {
    words:
      "(?<=(?<names>NAMES) ?)= ?(?<choices>FORMULA(?:(?: ?, ?| or |, or )FORMULA)+)(?= ?(?:[.;)]|\\(FORMULA ?≤|$))",
    claims: oneOf,
  },
  {
    words:
      "(?<=(?<names>NAMES) ?(?:\\([^()]*\\) )?)(?:is|are|equals?|will be)(?: (?:each|either|equal|to|one of|the|following|strings?|characters?|letters?|integers?|numbers)\\b:?)* (?<choices>FORMULA(?: ?, ?FORMULA)*(?:,? (?:or|and) FORMULA)?)(?! ?,? ?…| (?:through|to|if)\\b)",
    claims: oneOf,
  },
  {
    words: `${CLASS_WORDS.source}|\\b(?:consist\\w*|composed|containing|characters?|letters?)\\b`,
    claims(match, sentence) {
      const symbols = alphabetIn(sentence);
      const texts = sentence.textsNear(match.lead);
      if (symbols.length === 0 || texts.length === 0) return undefined;
      if (NAMES_OTHERS.test(sentence.text)) return [undefined];
      return texts.map((field) => ({ kind: "symbols", field, symbols }));
    },
  },
];
