/** The sentences of a story that tell what is given, though they do not call it a guarantee. */

import { CUES } from "../locales/cues.js";
import { fieldsIn, formulaOf, type Known, type Reading, relationsAmong } from "./claim.js";
import { readSentence } from "./read-sentence.js";
import { CONDITION, CONSTRAINS } from "./vocabulary.js";

const INTRODUCES =
  /^(?:You(?: are|'re| will be) given|Given|We have|There (?:is|are)(?!.* (?:such|so) that)|\w+ has(?! \w+ed to))\b/;
const ASSERTS = /^(?:(?:It(?: is|'s) (?:also )?known|We know) that|Here,|All\b|No two\b)/;
const TASK =
  /,? (?:and )?\b(?:find|print|determine|count|compute|calculate|output|construct|represent it|check|how many|what|please|can you|your task|you must|you (?:have|need|are) to)\b.*/i;
const RELATION = /(?:\bsatisfy|^(?:It holds|Assume) that|^Let|,) (\w+) ?[≤<≥>≠] ?(\w+)/;
const ORDER = /\b(\w+)_[01] ?[≤<] ?\1_[12] ?[≤<][^…]*… ?[≤<] ?\1_\w/;
const GOAL = new RegExp(
  String.raw`\b(?:that|called|becomes?|should|must|make|wants?|needs?|after|until|(?:sort|arrang|rearrang|turn|transform|obtain|achiev)\w*)\b|${CUES.task}`,
);
/** Where the input is told in Chinese, its words show whether it can hold a graph. */
const MAY_HAVE_GRAPH = new RegExp(String.raw`^\P{sc=Han}*$|${CUES.graph}`, "u");
/** A story has any words, so only these show that it constrains the input. */
const STRUCTURES =
  /\b(?:peculiar|distinct|permutation|tree|binary(?= \0| tree)|simple(?! (?:task|problem|question|game|rule))|connected (?:\w+ )*graph|convex|acyclic|prime(?! (?!number|integer|and)[a-z]{3})|sorted|result of|(?:in|de)creasing)\b|\bno two\b|\bco-?prime|\b(?:different|even|odd) (?:integer|number)|(?<=(?:with|where|that|satisfying|Here,|\() ?\d?[a-z]\w* ?)[≤<≥>≠]/i;

/** Each sentence that may constrain the input. One that `hasLists` has more than single numbers. */
export function givensIn(known: Known, hasLists: boolean): Reading[] {
  const { constraints, told, story } = known;
  // A story that has the bounds has the other constraints too.
  const hasBounds = constraints.length === 0 && story.some((sentence) => /\(\d+ ≤ [A-Z] ≤ \d/.test(sentence));
  const mayBeDistinct =
    hasLists && ![...told, ...constraints].some((sentence) => /distinct|permutation/.test(sentence));
  const isIdle = (given: string): boolean => {
    if (given.startsWith("Given are peculiar values")) return !mayBeDistinct;
    const mayHaveIt = hasLists && (MAY_HAVE_GRAPH.test(told.join()) || given.includes("permutation"));
    return isOfLists(given) && !mayHaveIt;
  };
  return story.flatMap((sentence) => {
    const isApart = hasBounds && mayBeDistinct && /\b(?:unique|distinct|no two)\b(?!.*\?)/i.test(sentence);
    const given = givenIn(sentence, known) ?? (isApart && sentence);
    if (!given || isIdle(given)) return [];
    return { ...readSentence(isOfTree(given) ? "It is a tree" : given, known, STRUCTURES), sentence };
  });
}

/** The part of a sentence that may constrain the input. Words that the constraints have too are left to those. */
function givenIn(sentence: string, { constraints, fields }: Known): string | undefined {
  const given = sentence.replace(TASK, "");
  const [order, list] = ORDER.exec(given) ?? [];
  const isList = fields.some(({ base, path }) => base === list && path.length > 0);
  const isStated = constraints.some((other) => ORDER.test(other));
  if (isList && !isStated && !CONDITION.test(given) && !GOAL.test(given)) return order;
  const isNews = given
    .match(new RegExp(STRUCTURES, "gi"))
    ?.some((word) => !/\w/.test(word) || !constraints.some((other) => other.includes(word)));
  const tells = INTRODUCES.test(sentence) || (constraints.length === 0 && ASSERTS.test(sentence));
  const isValue = (name: string): boolean =>
    fields.some((field) => field.name === name && field.path.length === 0);
  const relatesValues =
    RELATION.exec(given)?.slice(1).every(isValue) &&
    !CONDITION.test(given) &&
    !/\b(?:until|becomes?|wants?|so that|after)\b/.test(given);
  // A sentence that leads into a list of conditions defines a word.
  const defines = /\bif:?$|^There is an? (?:edge|road) .* if /.test(given);
  return ((tells && isNews) || relatesValues) && !defines ? given : undefined;
}

/** Only a list could be what it tells of, so an input with none is free of it. */
const isOfLists = (given: string): boolean =>
  (given.match(new RegExp(STRUCTURES, "gi")) ?? ["?"]).every((word) =>
    /^(?:peculiar|permutation|tree|binary|simple|connected|acyclic)/i.test(word),
  );

/** It says that a tree is given, and no more of its shape than follows from that. */
function isOfTree(given: string): boolean {
  const rest = given.replace(/\btree\b|\bconnected\b|without cycles|from 1 to|non-negative/g, "");
  return (
    /\ba(?:n? \w+)? tree\b/.test(given) &&
    !STRUCTURES.test(rest) &&
    !CONSTRAINS.test(rest) &&
    !/\b(?:binary|trees|each of|directed|oriented)\b|\p{sc=Han}/u.test(rest)
  );
}

const NAME = String.raw`(?<![A-Za-z\d])([A-Za-z])(?:_\w)?(?![\w(])`;
/** The ends of an interval, and two things that are called different. */
const PAIR = new RegExp(
  String.raw`\[${NAME}, ?${NAME}\]|\b(?:two|2 \p{sc=Han}) (?:different|distinct) \p{L}+ ${NAME}(?:, ?| and )${NAME}`,
  "gu",
);

/** The sentences that take two values of one line for such a pair, though no constraint relates them. */
export function unrelatedPairsIn({ fields, claims, story }: Known): string[] {
  const related = relationsAmong(claims).map((claim) => fieldsIn(formulaOf(claim)));
  const isUnrelated = (names: string[]): boolean => {
    const [one, other] = names.map((name) => fields.find(({ base, isText }) => base === name && !isText));
    if (!one || !other || one === other || one.path.at(-1) !== other.path.at(-1)) return false;
    return !related.some((named) => named.includes(one) && named.includes(other));
  };
  return story.filter((sentence) =>
    [...sentence.matchAll(PAIR)].some((match) => isUnrelated(match.slice(1).filter(Boolean))),
  );
}
