/** Relations that hold only at times: "if t = 1, then x ≤ n", "a_i = -1 or 1 ≤ a_i ≤ n", "at least one query is of type 2". */

import { call, type Formula, isGeneric, isValue, joinedBy, numeral } from "../../formulas/formula.js";
import { type FittedField, isNumber, isRepeated } from "../../layout/fit.js";
import { numberOf, ORDINALS } from "../../layout/mentions.js";
import { chainsIn, claimsOfChain } from "../chains.js";
import {
  atMost,
  type Claim,
  type Claimed,
  fieldOf,
  fieldsIn,
  formulaOf,
  type Known,
  referenceTo,
  type StatedRelation,
  wholeField,
} from "../claim.js";
import type { Match, Phrase, ScopedSentence } from "../phrase.js";

const RELATION = "FORMULA ?[≤<≥>=≠] ?FORMULA";
const CHAINS = `${RELATION}(?:(?: ?[≤<≥>=≠] ?| ?, ?| and )FORMULA)*`;
const END = "(?= ?(?:[.;)]|$|, (?:if|FORMULA)))";

const OPPOSITES = { "==": "!=", "!=": "==", "<": "<=", "<=": "<" };

const opposite = ({ left, relation, right }: StatedRelation): Formula =>
  relation.startsWith("<") ? call(OPPOSITES[relation], right, left) : call(OPPOSITES[relation], left, right);

/** Gives nothing unless all of it is relations. */
function relationsIn(sentence: ScopedSentence, text = ""): StatedRelation[] | undefined {
  const [a, b] = sentence.formulasIn(text);
  const isOfRounds =
    /^. ?[=≠] ?.$/.test(text) && [a, b].every(isGeneric) && sentence.named(text).length === 0;
  if (isOfRounds)
    return [{ kind: "relation", left: a, relation: text.includes("=") ? "==" : "!=", right: b }];
  const claims = chainsIn(text, sentence).flatMap((chain) => claimsOfChain(chain, sentence));
  return claims.length > 0 && claims.every((claim) => claim?.kind === "relation") ? claims : undefined;
}

const conjunction = (relations: StatedRelation[]): Formula =>
  joinedBy("and", relations.filter(({ isImplied }) => !isImplied).map(formulaOf));

function conditional(match: Match, sentence: ScopedSentence): Claimed | undefined {
  const [when, then] = [match.when, match.then].map((text) => relationsIn(sentence, text));
  // "If t = 1, x = y + 1" may tell what a query does.
  const isAction =
    then?.some(({ relation, right }) => relation === "==" && right.names.length > 0) &&
    when?.some(({ left }) => fieldOf(left));
  if (when?.length !== 1 || !then || isAction) return undefined;
  return [{ kind: "condition", formula: call("or", opposite(when[0]), conjunction(then)), cases: [then] }];
}

/** The field that says which kind a query is, and its value for the kind with this number. */
function kindOfQuery({ fields, selectors }: Known, number: string): Formula | undefined {
  const [selector] = selectors;
  const place = selector?.choices?.every((word) => /^\d$/.test(word))
    ? selector.choices.indexOf(number) + 1
    : Number(number);
  const startsLine = (field: FittedField, block = field.path.at(-1)): boolean =>
    block?.spacing === "lines" && block.body[0] === field;
  const types = fields.filter((field) => startsLine(field) && /^(?:t|type|op)$/i.test(field.base));
  const [field, other] = selector ? selectors : types;
  return field && !other && place > 0
    ? call("<=", numeral(1), call("count", referenceTo(field), numeral(place)))
    : undefined;
}

export const CASE_PHRASES: Phrase[] = [
  { words: `\\bif (?<when>${RELATION}),? (?:then )?(?<then>${CHAINS})${END}`, claims: conditional },
  {
    words: `(?<=^|[(;] ?|that |, )(?<then>${CHAINS}),? (?:if (?<when>${RELATION}))${END}`,
    claims: conditional,
  },
  {
    words: `(?:either )?(?<first>${CHAINS}),? or (?<second>${CHAINS})${END}`,
    claims(match, sentence) {
      const cases = [match.first, match.second].map((text) => relationsIn(sentence, text));
      if (!cases.every((relations) => relations !== undefined)) return undefined;
      return [{ kind: "condition", formula: joinedBy("or", cases.map(conjunction)), cases }];
    },
  },
  {
    words: `(?:there (?:is|exists|will be) )?(?:at least one|an?) (?:quer(?:y|ies)|operation|event) (?:is |has )?(?:of |in |with )?(?:the )?(?:type (?<number>FORMULA)|(?<ordinal>${ORDINALS.join("|")}|\\d-?(?:st|nd|rd|th)) (?:type|kind|format)|form(?:at)? (?<form>FORMULA))(?: is given)?`,
    claims({ number, ordinal = "", form, words }, sentence) {
      const [written] = sentence.formulasIn(number ?? form);
      const kind = written && isValue(written) ? written.text.split(" ")[0] : numberOf(ordinal);
      const formula = /there|least/i.test(words) ? kindOfQuery(sentence.scope, kind) : undefined;
      return formula && [{ kind: "condition", formula }];
    },
  },
  {
    words: `there (?:is|are|exists?) (?:(?:at least one|one or more|an?) )?(?:index |integer |pair )?NAME ?(?:\\([^()]*\\))? such that (?<then>${CHAINS})${END}`,
    claims(match, sentence) {
      const relations = relationsIn(sentence, match.then);
      // "For every j, there is an i" has two quantifiers, and "such that x = y" may bring in a number of its own.
      const isAlone = /^(?:It(?: is|'s) guaranteed that )?$/.test(match.lead);
      if (!relations || !isAlone || relations.some(({ left, right }) => [left, right].some(isGeneric)))
        return undefined;
      return [{ kind: "condition", formula: conjunction(relations), isSome: true }];
    },
  },
];

/** Where each case bounds a field, it lies within the widest of their bounds. One "if" by itself leaves the other case open. */
export function boundsOverCases(claims: Claim[]): StatedRelation[] {
  const conditions = claims.filter((claim) => claim.kind === "condition");
  const eithers = conditions.flatMap(({ cases = [] }) => (cases.length > 1 ? [cases] : []));
  const ifs = conditions.flatMap(({ cases = [] }) => (cases.length === 1 ? cases : []));
  return [...eithers, ifs].flatMap((cases) => {
    const sides = cases.flat().flatMap(({ left, right }) => [left, right]);
    const fields = [...new Set(sides.flatMap((side) => wholeField(side) ?? []))].filter(isNumber);
    return fields.flatMap((field) =>
      (["min", "max"] as const).flatMap((end): StatedRelation[] => {
        const ends = cases.flatMap((relations) => endIn(relations, field, end) ?? []);
        if (ends.length < 2) return [];
        const widest = ends.reduce((a, b) => wider(a, b, end));
        const bound = end === "min" ? atMost(widest, referenceTo(field)) : atMost(referenceTo(field), widest);
        return [{ ...bound, isImplied: true }];
      }),
    );
  });
}

function endIn(relations: StatedRelation[], field: FittedField, end: "min" | "max"): Formula | undefined {
  for (const { left, relation, right } of relations) {
    const isOnRight = relation === "==" ? wholeField(right) === field : end === "min";
    const [own, other] = isOnRight ? [right, left] : [left, right];
    const isBeside =
      isRepeated(field) && fieldsIn(other).some((each) => each?.path.at(-1) === field.path.at(-1));
    if (wholeField(own) === field && relation !== "!=" && !isBeside)
      return relation === "<" ? other.plus(end === "min" ? 1 : -1) : other;
  }
  return undefined;
}

function wider(a: Formula, b: Formula, end: "min" | "max"): Formula {
  const [first, second] = [a.constant, b.constant];
  if (first !== undefined && second !== undefined) return Math[end](first, second) === first ? a : b;
  // A count is never below a small constant such as -1 or 0.
  if (end === "max" && (first ?? second ?? 1) <= 0) return first === undefined ? a : b;
  return a.format() === b.format() ? a : call(end, a, b);
}
