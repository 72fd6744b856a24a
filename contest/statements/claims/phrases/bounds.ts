/** Bounds in words: "between 1 and 10", "does not exceed", on a value, a length or a total. */

import { call, type Formula, numeral } from "../../formulas/formula.js";
import { isJoined, isNumber, isReal, isRepeated, isString, isText } from "../../layout/fit.js";
import { countIn } from "../../layout/mentions.js";
import { type Claimed, lengthOf, referenceTo, withFields } from "../claim.js";
import type { Match, Phrase, ScopedSentence } from "../phrase.js";
import { areFillers } from "../vocabulary.js";
import { remainderOf } from "./structures.js";

const AT_MOST =
  "at most|up to|(?:no|not|not be) (?:more|greater|longer|larger|bigger) tha[nt]|(?:does not?|do not|can ?not|will not|wo not|should not|must not|not|never) exceed(?:s|ing)?|(?:less|smaller) tha[nt] or equal to";
const AT_LEAST = "at least|(?:no|not|not be) (?:less|fewer|shorter|smaller) tha[nt]|greater than or equal to";
const BOUND = [
  "(?:between|(?:of )?from|(?:lie |belong )?(?:in|to) the range(?: from)?) (?<low>FORMULA) (?:and|to|through) (?<high>FORMULA)",
  `(?:(?:${AT_LEAST}) (?<least>FORMULA)|(?:strictly )?(?:greater|more) than (?<above>FORMULA))(?:,?(?: and| but)?(?: is)? (?:(?:${AT_MOST}) (?<andMost>FORMULA)|less than (?<andBelow>FORMULA)))?`,
  `(?:${AT_MOST}) (?<most>FORMULA)`,
  "(?:strictly )?(?:less|smaller) than (?<below>FORMULA)",
].join("|");
const EXACT = "(?:exactly |equals? (?:to )?)?(?<exact>FORMULA)(?! ?[≤<≥>=≠]| or )";
const ABSOLUTE = "(?<absolute> (?:in|by) (?:the |their |its )?absolute values?)?";
const LINKS =
  "(?: \\([^()]*\\))?(?: (?:is|are|be|will|can|equal and|non-negative|guaranteed to be|a|an|all|each|both|of|an? integer|integers?|numbers?|odd|even|positive|natural|always|which|that|(?<=(?:integers?|numbers|positive|negative) )and))*";
const CHARACTERS =
  "(?:(?:lower|upper|small|capital|Latin|English)[a-z-]* (?:case |and |or )?)*(?:characters?|letters?|digits?|symbols?)\\b";

const OF_A_TOTAL =
  /\b(?:all [a-z]+s|sum|total|over|across|among|per|one|single|file|sets?|sizes?|lines|names|from|should|must|up|to|as well as|that|values?|area|words|matrices|arrays|also|specified)\b/gi;

/** The named groups of these patterns that stand for each relation. */
const GROUPS = {
  "≥": ["low", "least"],
  "≤": ["high", "most", "atMost", "andMost"],
  "<": ["below", "andBelow"],
  ">": ["above"],
  "=": ["exact"],
};

function boundsOn(quantities: Formula[], match: Match, sentence: ScopedSentence): Claimed | undefined {
  if (quantities.length === 0) return undefined;
  const measured = match.absolute ? quantities.map((quantity) => call("abs", quantity)) : quantities;
  return Object.entries(GROUPS).flatMap(([sign, groups]) =>
    sentence
      .formulasIn(...groups.map((group) => match[group]))
      .flatMap((bound) => measured.flatMap((quantity) => sentence.related(quantity, sign, bound))),
  );
}

/** A list, or a row of characters, has its length from the layout already. */
function boundsOnLengths(match: Match, sentence: ScopedSentence): Claimed | undefined {
  const named = sentence.named(match.names);
  const lists = named.filter(isNumber).filter(isRepeated);
  const [exact] = sentence.formulasIn(match.exact).map((formula) => formula.format());
  if (lists.length > 0 && lists.every(({ path }) => path[path.length - 1].count.format() === exact))
    return [];
  // In "the length of S", S is no length.
  if (sentence.named(match.exact).some(isText)) return undefined;
  const all = sentence.fields.filter(isText);
  const isOfAll = /^(?:Their|The strings'?) lengths?\b/.test(sentence.text);
  const unnamed = isOfAll ? all : sentence.textsNear(match.lead);
  const texts = named.some(isText) ? named.filter(isText) : unnamed;
  const isOfSeveral = all.some((field) => isRepeated(field) || field !== texts[0]);
  if (isOfSeveral && /(?<!of |of the )\binput contains|\bin total/.test(sentence.text)) return undefined;
  if (texts.length > 0 && texts.every(isJoined)) return match.exact ? [] : undefined;
  return boundsOn(texts.map(lengthOf), match, sentence);
}

function equalLengths({ names }: Match, sentence: ScopedSentence): Claimed | undefined {
  const [first, ...others] = (names ? sentence.named(names) : sentence.fields).filter(isText).map(lengthOf);
  return others.length > 0 ? others.flatMap((other) => sentence.related(first, "=", other)) : undefined;
}

export const BOUND_PHRASES: Phrase[] = [
  {
    words: `(?:in (?:one|each) (?:input file|test), )?(?<total>FORMULA) (?:over|for|in) all [a-z ]*?(?:${AT_MOST}) (?<most>FORMULA)`,
    claims(match, sentence) {
      const totals = sentence.formulasIn(match.total).filter((formula) => formula.is("sum"));
      return boundsOn(totals, match, sentence);
    },
  },
  {
    // "n — the length of the string s"
    words:
      "(?<=[—–] ?)(?:the )?lengths? of (?:the )?(?:strings? (?<names>NAMES)|string(?:, respectively)?(?=\\.))|(?<=[—–] ?)(?:the )?length of the (?:given |input )?(?:strings|word|text|line)(?=\\.)",
    claims({ names, words }, sentence) {
      const texts = (names ? sentence.named(names) : sentence.fields).filter(isString);
      const sizes = sentence.scope.own.filter(isNumber);
      const isClear = names || (sizes.length === 1 && (texts.length === 1 || words.includes("strings")));
      if (texts.length === 0 || sizes.length === 0 || !isClear) return undefined;
      return texts.flatMap((field, at) =>
        sentence.related(lengthOf(field), "=", referenceTo(sizes[sizes.length < texts.length ? 0 : at])),
      );
    },
  },
  {
    words: "^in (?:one|each|a single) (?:input file|test file|test|input),(?= the sum| FORMULA)",
    claims: () => [],
  },
  {
    words: "lengths? of (?:the strings? )?(?<names>NAMES) (?:is|are) (?<parity>even|odd)",
    claims: (match, sentence) =>
      sentence
        .named(match.names)
        .flatMap((field) => (field.isText ? remainderOf(lengthOf(field), match, sentence) : [undefined])),
  },
  { words: "(?<=lengths of (?<names>NAMES) are )(?:equal|the same)", claims: equalLengths },
  {
    words:
      "(?<=(?:the|both) strings )(?:have|are of) (?:the )?(?:same|equal) lengths?|(?<=string NAME )of the same length",
    claims: equalLengths,
  },
  {
    words: `(?:\\bsums?|\\btotal)\\b(?<summed>[^≤<=;]*?)(?:(?:${AT_MOST}|(?:is )?≤) ?(?<most>FORMULA)|is less than (?<below>FORMULA)|(?:is|equals)(?: equal to| exactly)? (?<exact>FORMULA)(?=\\.))(?: (?:over|across|in|for) all [a-z ]*)?`,
    claims(match, sentence) {
      const { summed = "" } = match;
      if (!areFillers(summed.replace(OF_A_TOTAL, "")) || /area/.test(summed)) return undefined;
      const formulas = sentence
        .formulasIn(summed)
        .filter((term) => withFields(term, sentence.fields).length > 0);
      if (match.exact && (/test/.test(sentence.text) || formulas.length !== 1)) return undefined;
      const isOfLengths = /length|characters|letters/.test(summed) && !sentence.named(summed).some(isNumber);
      const texts = sentence.fields.filter(isText);
      const lengths = (formulas.length > 0 ? sentence.named(summed) : texts).map(lengthOf);
      const totals = (isOfLengths ? lengths : formulas).map((term) =>
        term.is("sum") ? term : call("sum", term),
      );
      return boundsOn(totals, match, sentence);
    },
  },
  {
    words:
      "(?:at most|up to|exactly|with|no more than) (?<digits>FORMULA|one|two|three|four|five|six) (?:decimal (?:places|digits)|digits? after the decimal(?: point)?)",
    claims({ digits, lead }, sentence) {
      const count = countIn(digits, sentence)?.constant;
      if (!count) return undefined;
      return sentence.near(lead, isReal).map((field) => ({ kind: "decimals", field, count }));
    },
  },
  { words: `(?<=lengths of (?<names>NAMES) are equal and )(?:${BOUND})`, claims: boundsOnLengths },
  {
    words: `(?:(?:its )?lengths?|number of ${CHARACTERS})(?: (?:of|in) (?:(?:the (?:string|sequence|array) )?(?<names>NAMES)|(?:the|each|every|all)(?: [a-z]+){1,2}?))?${LINKS} (?:${BOUND}|${EXACT}|≤ ?(?<atMost>FORMULA)(?! ?[≤<]))(?: ${CHARACTERS})?`,
    claims: boundsOnLengths,
  },
  { words: "(?<=(?<names>NAMES) )(?:have|are of) (?:the )?(?:same|equal) lengths?", claims: equalLengths },
  { words: `(?:${BOUND}|${EXACT})(?= ${CHARACTERS})`, claims: boundsOnLengths },
  {
    // In "n integers from 1 to 9", n is only how many there are.
    words: `(?<=(?<names>NAMES|(?<=^|that |[,;(] ?)FORMULAS)(?! (?:integers|numbers))${LINKS} )(?:${BOUND})${ABSOLUTE}`,
    claims: (match, sentence) => boundsOn(sentence.formulasIn(match.names), match, sentence),
  },
  {
    words: "\\b(?:non[- ]?|not )empty\\b",
    claims({ lead }, sentence) {
      const strings = sentence.textsNear(lead).filter(isString);
      return strings.flatMap((field) => sentence.related(numeral(1), "≤", lengthOf(field)));
    },
  },
  {
    words: `(?<=\\b(?:integers?|numbers?),? \\(? ?(?:each |all |each of them |each of which is )?)(?:${BOUND})`,
    claims(match, sentence) {
      // Where several nouns bring in values, it may be said of only the last.
      if (match.lead.match(/\b(?:integers?(?: numbers?)?|numbers?)\b/g)?.length !== 1) return undefined;
      const values = sentence.scope.own.filter(isNumber).map((field) => referenceTo(field));
      return boundsOn(values, match, sentence);
    },
  },
  {
    words:
      "\\b(positive|non-?negative)(?=(?: [a-z-]+)? (?:integer|number)s?\\b(?:[:,]| —)? ?(?<after>NAMES)?)|(?<=(?<before>NAMES) (?:is|are|will be) (?:all |both |an? )?)(positive|non-?negative)",
    claims({ before, after, words, lead }, sentence) {
      // Some authors call 0 positive, and then their bound says so.
      const lows = sentence.formulasIn(...sentence.partsLike("FORMULA(?= ?≤)"));
      if (lows.some((low) => low.constant === 0)) return [];
      const unnamed = sentence.scope.own.length > 0 ? sentence.scope.own : sentence.near(lead, isNumber);
      return (before || after ? sentence.named(before, after) : unnamed)
        .filter(isNumber)
        .flatMap((field) => sentence.related(numeral(0), /^p/i.test(words) ? "<" : "≤", referenceTo(field)));
    },
  },
];
