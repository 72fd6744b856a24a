/** Bounds in words: "between 1 and 10", "does not exceed", on a value, a length or a total. */

import { call, constantOf, type Formula, formatFormula, numeral } from "../formulas/formula.js";
import { pattern } from "../formulas/sentence.js";
import { type FittedField, isJoined, isReal } from "../layout/fit.js";
import { NUMBER_WORDS } from "../layout/step-reader.js";
import { type Claimed, referenceTo, withFields } from "./claim.js";
import type { Phrase, Subjects } from "./phrase.js";
import { areFillers } from "./vocabulary.js";

const AT_MOST =
  "at most|up to|(?:no|not|not be) (?:more|greater|longer|larger|bigger) tha[nt]|(?:does not|do not|will not|wo not|not|never) exceed(?:s|ing)?|less than or equal to";
const AT_LEAST = "at least|(?:no|not|not be) (?:less|fewer|shorter|smaller) tha[nt]|greater than or equal to";
const BOUND = [
  "(?:between|(?:of )?from|in the range(?: from)?) (?<low>FORMULA) (?:and|to|through) (?<high>FORMULA)",
  `(?:${AT_LEAST}) (?<least>FORMULA)(?: and (?:${AT_MOST}) (?<andMost>FORMULA))?`,
  `(?:${AT_MOST}) (?<most>FORMULA)`,
  "less than (?<below>FORMULA)",
  "(?:greater|more) than (?<above>FORMULA)",
].join("|");
const EXACT = "(?:exactly |equals? (?:to )?)?(?<exact>FORMULA)(?! ?[≤<≥>=≠]| or )";
const LINKS =
  "(?: (?:is|are|be|will|can|a|an|all|each|both|of|an? integer|integers?|numbers?|odd|even|positive|which|that))*";
const CHARACTERS =
  "(?:(?:lower|upper|small|capital|Latin|English)[a-z-]* (?:case )?)*(?:characters?|letters?|digits?|symbols?)\\b";

const OF_A_TOTAL =
  /\b(?:all [a-z]+s|sum|total|over|across|among|per|one|single|file|sets?|sizes?|lines|names|from|should|must|up|to)\b/gi;

/** The relation that each named group of these patterns stands for. */
const SIGNS = {
  low: "≥",
  least: "≥",
  high: "≤",
  most: "≤",
  andMost: "≤",
  below: "<",
  above: ">",
  exact: "=",
};

function boundsOn(quantities: Formula[], match: RegExpExecArray, subjects: Subjects): Claimed | undefined {
  if (quantities.length === 0) return undefined;
  return Object.entries(SIGNS).flatMap(([group, sign]) =>
    subjects.sentence
      .formulasIn(match.groups?.[group])
      .flatMap((bound) => quantities.flatMap((quantity) => subjects.related(quantity, sign, bound))),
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
  const texts = named.length > 0 ? named : subjects.texts(match);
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

export const BOUND_PHRASES: Phrase[] = [
  {
    words: `(?:\\bsum|\\btotal)\\b(?<summed>[^≤<=;]*?)(?:${AT_MOST}|is ≤) (?<most>FORMULA)(?: (?:over|across|in) all [a-z ]*)?`,
    claims(match, subjects) {
      const { summed = "" } = match.groups ?? {};
      if (!areFillers(summed.replace(OF_A_TOTAL, ""))) return undefined;
      const formulas = subjects.sentence
        .formulasIn(summed)
        .filter((formula) => withFields(formula, subjects.fields).length > 0);
      const isOfLengths =
        /length|characters|letters/.test(summed) && !subjects.named(summed).some(({ isText }) => !isText);
      const texts = subjects.fields.filter(({ isText }) => isText);
      const lengths = (formulas.length > 0 ? subjects.named(summed) : texts).map(lengthOf);
      const totals = (isOfLengths ? lengths : formulas).map((formula) => call("sum", formula));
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
    words: `(?:lengths?|number of ${CHARACTERS})(?: (?:of|in) (?:(?:the (?:string|sequence|array) )?(?<names>NAMES)|(?:the|each|every|all)(?: [a-z]+){1,2}?))?${LINKS} (?:${BOUND}|${EXACT})(?: ${CHARACTERS})?`,
    claims: boundsOnLengths,
  },
  {
    words: "(?<=(NAMES) )(?:have|are of) (?:the same|equal) lengths?",
    claims(match, subjects) {
      const [first, ...others] = subjects.named(match[1]).map(lengthOf);
      return others.length > 0 ? others.flatMap((other) => subjects.related(first, "=", other)) : undefined;
    },
  },
  { words: `(?:${BOUND}|${EXACT})(?= ${CHARACTERS})`, claims: boundsOnLengths },
  {
    words: `(?<=(?<names>NAMES)${LINKS} )(?:${BOUND})`,
    claims: (match, subjects) => boundsOn(subjects.sentence.formulasIn(match.groups?.names), match, subjects),
  },
  {
    words: "\\b(?:non-?|not )empty\\b",
    claims: (match, subjects) =>
      subjects
        .texts(match)
        .filter((field) => !isJoined(field))
        .flatMap((field) => subjects.related(numeral(1), "≤", lengthOf(field))),
  },
  {
    words: `(?<=\\b(?:integers?|numbers?),? (?:each |all )?)(?:${BOUND})`,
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
      "\\b(positive|non-?negative)(?=(?: [a-z-]+)? (?:integer|number)s?\\b(?:[:,]| —)? ?(?<after>NAMES)?)|(?<=(?<before>NAMES) (?:is|are) (?:all |both )?)(positive|non-?negative)",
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
