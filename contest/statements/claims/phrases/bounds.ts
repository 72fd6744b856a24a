/** Bounds in words: "between 1 and 10", "does not exceed", on a value, a length or a total. */

import { call, constantOf, type Formula, formatFormula, isCall, numeral } from "../../formulas/formula.js";
import { pattern } from "../../formulas/sentence.js";
import { type FittedField, isJoined, isReal } from "../../layout/fit.js";
import { NUMBER_WORDS } from "../../layout/mentions.js";
import { type Claimed, referenceTo, withFields } from "../claim.js";
import { areFillers } from "../vocabulary.js";
import type { Phrase, Subjects } from "./phrase.js";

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

/** The relation that each named group of these patterns stands for. */
const SIGNS = {
  low: "≥",
  least: "≥",
  high: "≤",
  most: "≤",
  atMost: "≤",
  andMost: "≤",
  below: "<",
  andBelow: "<",
  above: ">",
  exact: "=",
};

function boundsOn(quantities: Formula[], match: RegExpExecArray, subjects: Subjects): Claimed | undefined {
  if (quantities.length === 0) return undefined;
  const measured = match.groups?.absolute ? quantities.map((quantity) => call("abs", quantity)) : quantities;
  return Object.entries(SIGNS).flatMap(([group, sign]) =>
    subjects.sentence
      .formulasIn(match.groups?.[group])
      .flatMap((bound) => measured.flatMap((quantity) => subjects.related(quantity, sign, bound))),
  );
}

const lengthOf = (field: FittedField): Formula => call("abs", referenceTo(field));

/** A list, or a row of characters, has its length from the layout already. */
function boundsOnLengths(match: RegExpExecArray, subjects: Subjects): Claimed | undefined {
  const lists = subjects.named(match.groups?.names).filter(({ isText, path }) => !isText && path.length > 0);
  const [exact] = subjects.sentence.formulasIn(match.groups?.exact).map((formula) => formatFormula(formula));
  if (lists.length > 0 && lists.every(({ path }) => formatFormula(path[path.length - 1].count) === exact))
    return [];
  const named = subjects.named(match.groups?.names).filter(({ isText }) => isText);
  const isOfSeveralStrings = /^(?:Their|The strings'?) lengths?\b/.test(subjects.sentence.text);
  const texts =
    named.length > 0
      ? named
      : isOfSeveralStrings
        ? subjects.fields.filter(({ isText }) => isText)
        : subjects.texts(match);
  // In "the length of S", S is no length.
  if (subjects.named(match.groups?.exact).some(({ isText }) => isText)) return undefined;
  const isOfSeveral = subjects.fields.some(
    (field) => field.isText && (field.path.length > 0 || field !== texts[0]),
  );
  if (isOfSeveral && /(?<!of |of the )\binput contains|\bin total/.test(subjects.sentence.text))
    return undefined;
  if (texts.length > 0 && texts.every(isJoined)) return match.groups?.exact ? [] : undefined;
  return boundsOn(texts.map(lengthOf), match, subjects);
}

function equalLengths(fields: FittedField[], subjects: Subjects): Claimed | undefined {
  const [first, ...others] = fields.filter(({ isText }) => isText).map(lengthOf);
  return others.length > 0 ? others.flatMap((other) => subjects.related(first, "=", other)) : undefined;
}

export const BOUND_PHRASES: Phrase[] = [
  {
    words:
      "(?:in (?:one|each) (?:input file|test), )?(?<total>FORMULA) (?:over|for|in) all [a-z ]*?(?:" +
      AT_MOST +
      ") (?<most>FORMULA)",
    claims(match, subjects) {
      const totals = subjects.sentence
        .formulasIn(match.groups?.total)
        .filter((formula) => isCall(formula, "sum"));
      return boundsOn(totals, match, subjects);
    },
  },
  {
    // "n — the length of the string s"
    words:
      "(?<=[—–] ?)(?:the )?lengths? of (?:the )?(?:strings? (?<names>NAMES)|string(?:, respectively)?(?=\\.))|(?<=[—–] ?)(?:the )?length of the (?:given |input )?(?:strings|word|text|line)(?=\\.)",
    claims(match, subjects) {
      const { names } = match.groups ?? {};
      const texts = (names ? subjects.named(names) : subjects.fields).filter(
        (field) => field.isText && !isJoined(field),
      );
      const sizes = subjects.own.filter(({ isText }) => !isText);
      if (
        texts.length === 0 ||
        sizes.length === 0 ||
        (!names && (sizes.length > 1 || (texts.length > 1 && !/strings/.test(match[0]))))
      )
        return undefined;
      return texts.flatMap((field, at) =>
        subjects.related(lengthOf(field), "=", referenceTo(sizes[sizes.length < texts.length ? 0 : at])),
      );
    },
  },
  {
    words: "(?<=length of (?<names>NAME) is )at most (?:that|the length) of (?<other>NAME)",
    claims: ({ groups = {} }, subjects) => {
      const [own, other] = subjects.named(groups.names + groups.other).map(lengthOf);
      return other && subjects.related(own, "≤", other);
    },
  },
  {
    words: "^in (?:one|each|a single) (?:input file|test file|test|input),(?= the sum| FORMULA)",
    claims: () => [],
  },
  {
    words: "lengths? of (?:the strings? )?(?<names>NAMES) (?:is|are) (?<parity>even|odd)",
    claims: (match, subjects) =>
      subjects
        .named(match.groups?.names)
        .flatMap((field) =>
          field.isText
            ? subjects.related(
                call("%", lengthOf(field), numeral(2)),
                "=",
                numeral(Number(match.groups?.parity === "odd")),
              )
            : [undefined],
        ),
  },
  {
    words: "(?<=lengths of (NAMES) are )(?:equal|the same)",
    claims: (match, subjects) => equalLengths(subjects.named(match[1]), subjects),
  },
  {
    words:
      "(?<=(?:the|both) strings )(?:have|are of) (?:the )?(?:same|equal) lengths?|(?<=string NAME )of the same length",
    claims: (_, subjects) => equalLengths([...subjects.fields], subjects),
  },
  {
    words: `(?:\\bsums?|\\btotal)\\b(?<summed>[^≤<=;]*?)(?:(?:${AT_MOST}|(?:is )?≤) ?(?<most>FORMULA)|is less than (?<below>FORMULA)|(?:is|equals)(?: equal to| exactly)? (?<exact>FORMULA)(?=\\.))(?: (?:over|across|in|for) all [a-z ]*)?`,
    claims(match, subjects) {
      const { summed = "" } = match.groups ?? {};
      if (!areFillers(summed.replace(OF_A_TOTAL, "")) || /area/.test(summed)) return undefined;
      const formulas = subjects.sentence
        .formulasIn(summed)
        .filter((formula) => withFields(formula, subjects.fields).length > 0);
      if (match.groups?.exact && (/test/.test(subjects.sentence.text) || formulas.length !== 1))
        return undefined;
      const isOfLengths =
        /length|characters|letters/.test(summed) && !subjects.named(summed).some(({ isText }) => !isText);
      const texts = subjects.fields.filter(({ isText }) => isText);
      const lengths = (formulas.length > 0 ? subjects.named(summed) : texts).map(lengthOf);
      const totals = (isOfLengths ? lengths : formulas).map((formula) =>
        isCall(formula, "sum") ? formula : call("sum", formula),
      );
      return boundsOn(totals, match, subjects);
    },
  },
  {
    words:
      "(?:at most|up to|exactly|with|no more than) (FORMULA|one|two|three|four|five|six) (?:decimal (?:places|digits)|digits? after the decimal(?: point)?)",
    claims(match, subjects) {
      const [formula] = subjects.sentence.formulasIn(match[1]);
      const count = formula ? constantOf(formula) : NUMBER_WORDS.indexOf(match[1]) + 1;
      return count
        ? subjects.near(match, isReal).map((field) => ({ kind: "decimals", field, count }))
        : undefined;
    },
  },
  {
    words: `(?<=lengths of (?<names>NAMES) are equal and )(?:${BOUND})`,
    claims: boundsOnLengths,
  },
  {
    words: `(?:(?:its )?lengths?|number of ${CHARACTERS})(?: (?:of|in) (?:(?:the (?:string|sequence|array) )?(?<names>NAMES)|(?:the|each|every|all)(?: [a-z]+){1,2}?))?${LINKS} (?:${BOUND}|${EXACT}|≤ ?(?<atMost>FORMULA)(?! ?[≤<]))(?: ${CHARACTERS})?`,
    claims: boundsOnLengths,
  },
  {
    words: "(?<=(NAMES) )(?:have|are of) (?:the )?(?:same|equal) lengths?",
    claims: (match, subjects) => equalLengths(subjects.named(match[1]), subjects),
  },
  { words: `(?:${BOUND}|${EXACT})(?= ${CHARACTERS})`, claims: boundsOnLengths },
  {
    // In "n integers from 1 to 9", n is only how many there are.
    words: `(?<=(?<names>NAMES|(?<=^|that |[,;(] ?)FORMULAS)(?! (?:integers|numbers))${LINKS} )(?:${BOUND})${ABSOLUTE}`,
    claims: (match, subjects) => boundsOn(subjects.sentence.formulasIn(match.groups?.names), match, subjects),
  },
  {
    words: "\\b(?:non[- ]?|not )empty\\b",
    claims: (match, subjects) =>
      subjects
        .texts(match)
        .filter((field) => !isJoined(field))
        .flatMap((field) => subjects.related(numeral(1), "≤", lengthOf(field))),
  },
  {
    words: `(?<=\\b(?:integers?|numbers?),? \\(? ?(?:each |all |each of them |each of which is )?)(?:${BOUND})`,
    // Where several nouns bring in values, it may be said of only the last.
    claims: (match, subjects) =>
      subjects.sentence.text.slice(0, match.index).match(/\b(?:integers?(?: numbers?)?|numbers?)\b/g)
        ?.length === 1
        ? boundsOn(
            subjects.own.flatMap((field) => (field.isText || isJoined(field) ? [] : referenceTo(field))),
            match,
            subjects,
          )
        : undefined,
  },
  {
    words:
      "\\b(positive|non-?negative)(?=(?: [a-z-]+)? (?:integer|number)s?\\b(?:[:,]| —)? ?(?<after>NAMES)?)|(?<=(?<before>NAMES) (?:is|are|will be) (?:all |both |an? )?)(positive|non-?negative)",
    claims(match, subjects) {
      const names = match.groups?.after ?? match.groups?.before;
      const unnamed = subjects.own.length > 0 ? subjects.own : subjects.near(match, ({ isText }) => !isText);
      // Some authors call 0 positive, and then their bound says so.
      if (
        subjects.sentence
          .formulasIn(subjects.sentence.text.match(pattern("FORMULA(?= ?≤)"))?.join(""))
          .some((low) => constantOf(low) === 0)
      )
        return [];
      return (names ? subjects.named(names) : unnamed).flatMap((field) =>
        field.isText
          ? []
          : subjects.related(numeral(0), /^p/i.test(match[0]) ? "<" : "≤", referenceTo(field)),
      );
    },
  },
];
