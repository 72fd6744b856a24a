/** The words by which a sentence of an input's description mentions values and repeats. */

import { type Formula, numeral } from "../formulas/formula.js";
import { pattern, type Sentence } from "../formulas/sentence.js";

export const NUMBER_WORDS = "one two three four five six seven eight nine ten".split(" ");
export const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const COUNT = `(FORMULA|\\b(?:${NUMBER_WORDS.join("|")}|pairs? of)\\b)`;
const ADJECTIVES = "(?: (?!lines?\\b|of\\b|and\\b|contain)[a-z-]+,?| of(?= distinct)){0,4}?";
const NUMBERS = "integers?(?: numbers?)?|numbers?|values?|elements";
export const TEXTS = "(?:bit)?strings?|words?|characters?|letters?|symbols|digits|names?|bits";
const LIST = "NAME(?:[, ]+NAME)*[, ]*…[, ]*NAME(?:[, ]+NAME(?=[^ ,]|$))?";
const MEANING =
  / ?(?:(?:[—–]| - )(?! ?(?:(?:two|three|four) integers|[\ue100-\ue7ff](?:,| and [\ue100-\ue7ff])))|,? where|,? which (?!contain|consist)| that (?!contain|consist)|, (?:the )?(?:number|length|size|amount)\b|,? (?:denot|represent|describ|mean|indicat|specify)ing).*?(?=$|(?:[,;:]| and| then) (?:then )?(?:each\b|the \S+ (?:of \w+ )?line|(?:an?|one|two|three) (?:integer|string)|followed by|(?<![\ue100-\ue7ff],?(?: and)? )[\ue100-\ue7ff] (?:[—–]|integers|numbers)))/g;

export const MENTIONS = pattern(
  [
    `${COUNT}(?: (?:more|next|following|non-empty))? (?<repeat>lines|rows|blocks|queries|pairs of lines|test ?cases|cases|descriptions|groups)\\b`,
    `(?<list>${LIST})`,
    `(?:${COUNT}|\\b(?:an?|the|single)\\b)${ADJECTIVES} (?<noun>${NUMBERS}|${TEXTS})\\b(?! of\\b)`,
    "(?<names>NAMES)",
    "(?<text>\\b(?:bit)?string\\b)",
  ].join("|"),
);
const VALUES = pattern(`(?:${COUNT}|\\ban?\\b)${ADJECTIVES} (?:${NUMBERS}|${TEXTS})\\b(?! of\\b)|${LIST}`);

export const BEFORE_NAMES =
  /(?:integers?(?: (?:in|of) each line)?(?: is)?|numbers?|strings?|words?|character|letter|pairs?|form|format|cases|tests|contains?|containing|line|of \w+s|followed by|value of)[:,]? $|[:—] $/;
export const BEFORE_A_LIST = /contains? (?:the |an? )?(?:\w+ )?(?:sequence|array|permutation) $/;

const BRINGS_IN =
  /\b(?:contain|consist|follows?\b|^This is followed by|given|described?|represented|denoted|begins|starts|has\b|holds|there (?:is|are)|test case is|line is|lines? |first integer|following \S+ (?:\w+ )?integers|^Then\b|^(?:An?|One|Two|Three)(?: single| positive)? (?:integer|number|string)s? [a-z](?![a-z]))|^(?:in|on) (?:the )?\w+ .*lines?\b/i;
const ONLY_CONSTRAINS =
  /^(?:It(?: is|'s) (?:also )?guaranteed|Note|Please|You (?:can|may) assume|All\b|No\b|The (?:total )?(?:sum|length))/;
const ANNOUNCES = /\b(?:[Ii]ntegers?|numbers?|strings?)[:,]? \p{L}(?![a-z])/u;

/** The sentence tells of some values or lines. To an eager reader, it need only announce a name. */
export const bringsIn = (sentence: string, isEager = false): boolean =>
  (BRINGS_IN.test(sentence) || (isEager && ANNOUNCES.test(sentence))) && !ONLY_CONSTRAINS.test(sentence);

/** The digit of "second" or of "2nd". */
export const numberOf = (ordinal: string): string => String(ORDINALS.indexOf(ordinal) + 1 || ordinal[0]);

/** An amount, in a word or in a formula. */
export function countIn(text: string | undefined, sentence: Sentence): Formula | undefined {
  const word = NUMBER_WORDS.indexOf(text?.toLowerCase().replace(/^pairs? of/, "two") ?? "");
  return word >= 0 ? numeral(word + 1) : sentence.formulasIn(text)[0];
}

/** `a_1 ≤ a_2 ≤ … ≤ a_n` and "a_1 to a_n" bring in a list as well, and so does `d_1d_2 … d_n`. */
export const withListsSpelt = (sentence: string): string =>
  sentence
    .replace(
      /(?<=(?:integers|numbers):? )(\w+)_1(?: ?[≤<≥>][^…]*… ?[≤<≥>] ?| to | through )(\1_\S+)/g,
      "$1_1, …, $2",
    )
    .replace(/\b(\w)_(?:1|\{1\})(?=\1_\{?2)/g, "$& ")
    .replace(/`([^`]*_[^`]*|[a-z](?: [a-z])+)`/g, "$1");

/** Without its asides, and without what its values mean. Where the meaning `mayLead`, the values may come after it. */
export function mainOf(sentence: string, mayLead: boolean): string {
  const told = sentence.replace(/ ?\((?:[^()]|\([^()]*\))*\)/g, "");
  const start = mayLead ? Math.max(0, told.search(VALUES)) : 0;
  const [lead, rest] = [told.slice(0, start), told.slice(start)].map((part) => part.replace(MEANING, ""));
  return lead.replace(/\S$/, "$& ") + rest;
}
