/** Guarantees about how values stand to each other: distinct, sorted, a permutation, a multiple, a prime. */

import { call, type Formula, isGeneric, type Name, named, numeral } from "../../formulas/formula.js";
import { pattern } from "../../formulas/sentence.js";
import { type FittedField, isJoined, isNumber, isRepeated, isText, NUMBER } from "../../layout/fit.js";
import { type Claimed, referenceTo, withFields } from "../claim.js";
import type { Match, Phrase, ScopedSentence } from "../phrase.js";

const isListOfNumbers = (field: FittedField): boolean =>
  isNumber(field) && field.path.at(-1)?.body.length === 1;

const isDigitString = (field: FittedField): boolean =>
  isText(field) && field.tokens.some((token) => NUMBER.test(token));

/** With no counter in it, a name means a value of one round. */
const isOneValue = ({ indices }: Name): boolean => !indices.some(isGeneric);
const SAYS_DISTINCT = [
  "(?<=(?<before>NAMES) (?:values |points )?(?:is|are|will be)(?: all| pairwise| mutually| guaranteed to be| (?:odd|even|positive) and)* )(?:distinct|different|unique)(?! from (?!each))",
  "(?<!(?<!pair|sequence|set|list|consisting|consists) of )(?:pairwise )?(?:distinct|different)(?=(?: [a-z-]+){0,2}? (?<noun>integers|numbers|strings|points)(?::? (?<after>NAMES))?)",
  "(?:all |the (?=(?:given )?(?:FORMULA )?points))(?:the |these |given |of )*(?:FORMULA )?(?<noun>[a-z]+(?: (?!of |in )[a-z]+)?)(?: (?:of|in) (?:the (?:sequence|array|string|set|list|(?<=points in the )input)|NAME))?(?: NAME)? are (?:pairwise |all )?(?:distinct|different|unique)(?! from)",
  "no two (?:given )?(?<noun>[a-z]+) (?:coincide|are (?:equal|the same)|(?:(?:are|stand|lie)(?: located| placed)? (?:at|in|on)|have|occupy|share) (?:the same|one) (?<place>point|position|coordinates?|location|cell|place))",
  "(?:the |all )+(?<place>coordinates|positions|locations) of (?:all |the )*(?<noun>[a-z]+(?: of [a-z]+)?) are (?:pairwise )?(?:distinct|different)",
  "all (?:the )?(?<noun>[a-z]+) are (?:located |placed )?(?:at|in) (?:distinct|different) (?<place>points|cells|positions|locations)",
  "each (?<noun>point) is distinct",
];

function distinct(match: Match, sentence: ScopedSentence): Claimed | undefined {
  const { before, after, noun, place } = match;
  const formulas = sentence.formulasIn(before ?? after);
  const named = [...new Set(sentence.named(before ?? after))];
  if (named.length === 1 && isRepeated(named[0]))
    return [{ kind: "distinct", fields: named, isByLine: Boolean(after) }];
  if (formulas.length === 1 && formulas[0].is("tuple") && named.length > 1)
    return [{ kind: "distinct", fields: named }];
  const isOfOneRound =
    formulas.length > 1 &&
    named.length > 1 &&
    (after ||
      !named.some(isRepeated) ||
      (sentence.namesIn(before ?? after).every(isOneValue) &&
        named.every(({ isBare, label }) => isBare || label)));
  if (isOfOneRound && named.every(({ path }) => path.at(-1) === named[0].path.at(-1)))
    return formulas.flatMap((formula, at) =>
      formulas.slice(at + 1).flatMap((other) => sentence.related(formula, "≠", other)),
    );
  if (named.length > 0 || !noun) return undefined;
  // "All the points are distinct" is clear only where there is one kind of thing for it to mean.
  const isOneString = (field: FittedField): boolean => field.path.length <= Number(isJoined(field));
  if (/^(?:characters|letters|symbols)$/.test(noun))
    return sentence
      .textsNear(match.lead)
      .map((field) => (isOneString(field) ? { kind: "distinct", fields: [field] } : undefined));
  if (/^(?:edges|roads)$/.test(noun)) return [{ kind: "graph", word: "no repeats" }];
  const blocks = new Set(sentence.fields.flatMap(({ path }) => path.at(-1) ?? []));
  const flat = [...blocks].filter(({ body }) => body.every(({ kind }) => kind === "value"));
  const own = flat.filter(({ body }) => sentence.scope.recent[0]?.some((field) => body.includes(field)));
  const [only, ...others] = own.length > 0 ? own : flat;
  const values = (only?.body ?? []) as FittedField[];
  // Beside its place, a thing may have a weight or a time.
  const coordinates = values.filter(({ base }) => /^[xyz]$/i.test(base));
  const isOfPlaces = place || /points?|cells|positions/.test(noun) || match.words.endsWith("coincide");
  const isWhole =
    values.length === 1 ||
    (values.length === 2 && (isOfPlaces || !/queries|numbers|integers|values|elements/.test(noun)));
  const fields = isWhole ? values : isOfPlaces ? coordinates : [];
  const isAfter = !place && /\b(?:of|after|each|every|adjacent|test|cases|testcases)\b/.test(noun);
  if (fields.length === 0 || isAfter || others.length > 0) return undefined;
  return [{ kind: "distinct", fields, isByLine: /^(?:pairwise|distinct|different)/.test(match.words) }];
}

function conditionsOn(formulas: Formula[], { fields }: ScopedSentence): Claimed | undefined {
  if (formulas.length === 0 || formulas.some(({ names }) => names.length === 0)) return undefined;
  return formulas.flatMap((unbound): Claimed => {
    const meanings = withFields(unbound, fields);
    return meanings.length > 0 ? meanings.map((formula) => ({ kind: "condition", formula })) : [undefined];
  });
}

/** In `1 ≤ k ≤ m, n is odd`, m is no part of the subject. */
const SUBJECT = "(?:(?<one>(?<![≤<≥>=≠] ?)NAMES|FORMULA) is|(?<several>FORMULAS) are)";

const subjectsOf = ({ one, several, after, bare }: Match, sentence: ScopedSentence): Formula[] =>
  sentence.formulasIn(one, several, after, bare);

/** That it has this parity, or is a multiple of this divisor. */
export function remainderOf(value: Formula, { parity, divisor }: Match, sentence: ScopedSentence): Claimed {
  const [modulus = numeral(2)] = sentence.formulasIn(divisor);
  return sentence.related(call("%", value, modulus), "=", numeral(Number(parity === "odd")));
}

function remainder(match: Match, sentence: ScopedSentence): Claimed | undefined {
  const values = subjectsOf(match, sentence);
  return values.length > 0 ? values.flatMap((value) => remainderOf(value, match, sentence)) : undefined;
}

export const STRUCTURE_PHRASES: Phrase[] = [
  ...SAYS_DISTINCT.map((words) => ({ words, claims: distinct })),
  {
    words:
      "(?<!(?:length|size) of (?:the |a |each )?(?:\\w+ )?)(?:a |the |each )?permutations?(?: of (?:size|length) FORMULA| of (?:the )?(?:integers |numbers )?(?:from )?[({]?FORMULA(?:[, ]+FORMULA)*(?:[, ]*…[, ]*| to | through )FORMULA[)}]?)?|each (?:integer|number|value) from FORMULA to FORMULA (?:appears|occurs)[a-z ]* exactly once",
    claims(match, sentence) {
      const lists = sentence.near(match.lead, isListOfNumbers);
      if (lists.length === 0) return undefined;
      return lists.flatMap((field): Claimed => {
        const first = field.tokens.includes("0") ? 0 : 1;
        const last = field.path[field.path.length - 1].count.plus(first - 1);
        return [
          { kind: "distinct", fields: [field], isByLine: true },
          ...sentence.related(numeral(first), "≤", referenceTo(field)),
          ...sentence.related(referenceTo(field), "≤", last),
        ];
      });
    },
  },
  {
    words:
      "(?:(?:sorted|given|listed|provided|follow) )?(?<!order of )(?:(?:in )(?:the |an? )?|(?<=(?:is|are|will be)(?: each| all)? )|(?<=contains (?:an?|the) )(?=(?:[a-z-]+ ){1,3}(?:sequence|array)))(?<order>non-?(?:de|in)creasing|non-?descending|strictly (?:in|de)creasing|(?<=in (?:the |an? )?)(?:ascending|increasing)(?= order)|(?<=contains (?:an?|the) )increasing)(?: order)?(?! of| by)",
    claims({ order = "", lead }, sentence) {
      const lists = sentence.near(lead, isListOfNumbers);
      const at = (field: FittedField, step: number): Formula => referenceTo(field, named("i").plus(step));
      const ordered = (sign: string): Claimed =>
        lists.flatMap((field) => sentence.related(at(field, 0), sign, at(field, 1)));
      const isDown = /^non-?in|strictly de/.test(order);
      const signs = order.startsWith("non") ? "≤≥" : "<>";
      if (/^(?:non|strictly)/.test(order))
        return lists.length > 0 ? ordered(signs[Number(isDown)]) : undefined;
      // "In increasing order" may or may not allow equal values, so it is understood only beside words that say which.
      if (/\b(?:distinct|different)\b/.test(sentence.text)) return ordered("<");
      return sentence.partsLike("; NAME [≤<] NAME").length > 0 ? [] : undefined;
    },
  },
  {
    words: `(?<=(?:${SUBJECT}(?: guaranteed to be| an?| all| both)?|(?<bare>NAME)(?= divisible)) )(?:(?<parity>even|odd)|(?:multiples? of|divisible by) (?<divisor>FORMULA))`,
    claims: remainder,
  },
  {
    words: "\\b(?<parity>even|odd)(?= (?:positive )?(?:integer|number)s? (?<after>NAMES))",
    claims: remainder,
  },
  {
    words: `(?<=${SUBJECT}(?: guaranteed to be)?(?: an?| all| both)? )primes?(?: numbers?)?|(?<=\\ba |two |FORMULA |separated )prime(?= (?:integers|numbers) (?<after>NAMES)|(?: integer| number)? (?<bare>NAME))`,
    claims(match, sentence) {
      const conditions = subjectsOf(match, sentence).map((number) => call("prime", number));
      return conditionsOn(conditions, sentence);
    },
  },
  {
    words:
      "(?<=NAME (?:space[- ]separated )?)prime(?= (?:integers|numbers)(?! NAME))|\\bnon-?zero(?= integers? NAME)",
    claims(match, sentence) {
      const [value, other] = sentence.scope.own.map((field) => referenceTo(field));
      if (!value || other) return undefined;
      return conditionsOn(
        [match.words === "prime" ? call("prime", value) : call("!=", value, numeral(0))],
        sentence,
      );
    },
  },
  {
    words: "(?<=(?<pair>NAME and NAME)(?: \\([^()]*\\))? are )(?:co-?prime|relatively prime)",
    claims: ({ pair }, sentence) =>
      sentence.related(call("gcd", ...sentence.formulasIn(pair)), "=", numeral(1)),
  },
  {
    words: "(?<=(?<divisor>FORMULA) )(?:is a divisor of|divides) (?<multiple>FORMULA)",
    claims: ({ multiple, divisor }, sentence) =>
      sentence.related(call("%", ...sentence.formulasIn(multiple, divisor)), "=", numeral(0)),
  },
  {
    words: "(?:an? )?(?:regular|correct|balanced|valid) (?:bracket|parenthes[ei]s) (?:sequence|string)",
    claims({ lead }, sentence) {
      if (!pattern("(?:NAME is|contains?|string,?) $", "").test(lead)) return undefined;
      return sentence.textsNear(lead).flatMap((field): Claimed => {
        if (!field.tokens.every((token) => /^[()]+$/.test(token))) return [];
        const formula = call("balanced", referenceTo(field));
        return [
          { kind: "symbols", field, symbols: ["(", ")"] },
          { kind: "condition", formula },
        ];
      });
    },
  },
  {
    words:
      "(?:each|every|all)(?: of)?(?: the)? (?:\\w+ ){0,2}?(?:(?:from|between) )?(?<low>FORMULA)(?:, FORMULA)*(?: to | and |,? ?…,? ?)(?<high>FORMULA) (?:appears?|occurs?)(?: in (?:NAME|(?:the|this) \\w+))? ?(?<times>at least once|exactly (?:once|twice|one time|two times)|(?=\\.))(?: (?:in|among)(?: NAME| [a-z]+)+)?",
    claims(match, sentence) {
      const [field, other] = sentence.near(match.lead, isListOfNumbers);
      const ends = sentence.formulasIn(match.low, match.high);
      const [low, high] = ends.map((end) => withFields(end, sentence.fields)[0]);
      if (!field || other || !low || !high) return undefined;
      const times = match.times ?? "";
      const count = call("count", referenceTo(field), named("k"));
      const formula = !times.startsWith("exactly")
        ? call("<=", numeral(1), count)
        : call("==", count, numeral(/tw/.test(times) ? 2 : 1));
      return [{ kind: "condition", formula, each: [low, high] }];
    },
  },
  {
    // The notation writes every number so.
    words:
      "(?:without|(?:ha(?:s|ve)|with|contains?|there are) no|(?:does|do|will) not (?:contain|have))(?: any| extra| the)? leading (?:zero(?:e?s)?|FORMULAs?)",
    claims: (_, { fields }) => (fields.some(isDigitString) ? undefined : []),
  },
  {
    words:
      "(?:each |every )?test ?case(?:'s description)? is preceded by an? (?:empty|blank) line|before each test ?case,? there is an? (?:empty|blank) line|(?:there is )?an? (?:empty|blank) line (?:is written )?(?:before|in front of) each test ?case",
    claims: () => [{ kind: "empty line" }],
  },
];
