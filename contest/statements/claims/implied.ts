/** What a statement gives away about a value that it never bounds in so many words. */

import type { Formula } from "../formulas/formula.js";
import { Sentence } from "../formulas/sentence.js";
import { type FittedField, fieldsNamed, isJoined, isText } from "../layout/fit.js";
import { CUES } from "../locales/cues.js";
import {
  type Claim,
  fieldsIn,
  formulaOf,
  type Known,
  type Reading,
  relationsAmong,
  type StatedRelation,
} from "./claim.js";
import { readSentence } from "./read-sentence.js";
import { CONSTRAINS } from "./vocabulary.js";

export const isBounded = (field: FittedField, claims: Claim[]): boolean =>
  claims.some((claim) =>
    claim.kind === "symbols"
      ? claim.field === field
      : claim.kind === "relation" && fieldsIn(claim.left).includes(field) && !field.isText,
  );

const understood = ({ isUnderstood, claims }: Reading): Claim[] => (isUnderstood ? claims : []);

/** A class of characters, or a word such as "any other", adds to the symbols of a key. */
const OPEN_ENDED = new RegExp(
  String.raw`\b(?:letters?|digits?|other|any|from (?=[\x60\d])|to \x60|positive|greater|etc)\b|…|${CUES.others}`,
);

/** A key such as "`.` is an empty cell, and `#` a wall" lists the alphabet, where the samples have nothing else. */
export function symbolsOfKeys({ fields, claims, told }: Known): Claim[] {
  return fields.flatMap((field): Claim[] => {
    if (isBounded(field, claims) || !field.sentence || field.tokens.length === 0) return [];
    const start = told.indexOf(field.sentence);
    const end = told.findIndex((next, at) => at > start && fields.some(({ sentence }) => sentence === next));
    const isAlone = !fields.some(
      (other) => other !== field && other.sentence === field.sentence && isText(other) === isText(field),
    );
    const key = told.slice(start, end < 0 ? undefined : end).join(" ");
    const written = field.isText
      ? /`(\S)`|(?:equals?|is)(?: to)? (\d)\b|(?<=[,(.] ?)([^\s\p{sc=Han}a-z]) —|(?<=letters|characters) [是为] ([A-Za-z])(?=,)/gu
      : /(?:=|equals?|is|be)(?: equal)?(?: to| either)? ?(-?\d)\b(?!-)|\b(-?\d) (?:otherwise|if|denotes|—)/g;
    const symbols = [...new Set([...key.matchAll(written)].map((match) => match.slice(1).join("")))];
    const seen = field.isText ? [...field.tokens.join("")] : field.tokens;
    const isOpen = OPEN_ENDED.test(
      key.replace(/\b(?:equals? to|without any|from (?:left|top))\b|\b(?:\w|if) letters/g, ""),
    );
    const isComplete = !isOpen && symbols.length > 1 && seen.every((symbol) => symbols.includes(symbol));
    return isAlone && isComplete ? [{ kind: "symbols", field, symbols }] : [];
  });
}

const TERM = String.raw`[\w|^]+(?:\{[^{}]*\})?(?: ?[-+×] ?[\w^]+(?:\{[^{}]*\})?)*`;
/** In brackets, or a chain from a number that says what a name is, and sets no task or condition. */
const BOUNDS_IN_STORY = new RegExp(
  [
    String.raw`\( ?((?:-?\d(?:[^()]|\([^()]*\))*|[A-Z] ?)[≤<](?:[^()]|\([^()]*\))*)\)`,
    String.raw`(?<=(?:\bwhere|Given[^.]*,|[A-Za-z], ,?|询问[^.]*|区间用,?) ?)(?<!(?:${CUES.task}|if|for all|such that)[^.]*)-?\d[\d^{}]* ?[≤<] ?${TERM}(?:, ?${TERM})*(?: ?[≤<] ?${TERM})+(?=\.|,| \p{sc=Han})`,
  ].join("|"),
  "gu",
);

/** USACO bounds each name where the story first has it, as in "N cows (1 ≤ N ≤ 1000)". */
export function boundsInStory(known: Known): Claim[] {
  const { fields, claims, story } = known;
  const open = fields.filter((field) => !isBounded(field, claims));
  const text = story.join(" ");
  const told = [...text.matchAll(BOUNDS_IN_STORY)].map(([all, aside]) => readSentence(aside ?? all, known));
  const newsIn = (reading: Reading): FittedField[] =>
    open.filter((field) => relationsAmong(reading.claims).some(({ left }) => fieldsIn(left).includes(field)));
  // A story may use a letter in two senses, and then it has two sets of bounds.
  const spelling = ({ sentence }: Reading): string => sentence.replaceAll(" ", "");
  const isAlone = (reading: Reading): boolean =>
    told
      .filter((other) => spelling(other) !== spelling(reading))
      .every((other) => !newsIn(other).some((field) => newsIn(reading).includes(field)));
  const isSure = (reading: Reading): boolean =>
    text.includes(`(${reading.sentence})`) ||
    (isAlone(reading) && newsIn(reading).every(({ isAnonymous }) => !isAnonymous));
  return told.filter((reading) => newsIn(reading).length > 0 && isSure(reading)).flatMap(understood);
}

/** Where no limit holds for all the tests, one subtask may hold those of all the others. Then its limits are the problem's. */
export function boundsOfSubtasks(subtasks: string[], known: Known): Claim[] {
  const read = (words: string): Reading => readSentence(words, known);
  const sideOf = (formula: Formula): string => formula.format(({ base }) => base);
  const isWithin = (inner: Formula, outer: Formula): boolean =>
    sideOf(inner) === sideOf(outer) || (inner.constant ?? Number.NaN) <= (outer.constant ?? Number.NaN);
  const implies = (own: StatedRelation, { left, relation, right }: StatedRelation): boolean =>
    own.relation !== "!=" && relation !== "==" && isWithin(left, own.left) && isWithin(own.right, right);
  // The words between a subtask's limits can only narrow it.
  const limits = subtasks.map((subtask) =>
    relationsAmong([
      ...known.claims,
      ...subtask.split(/[;\p{sc=Han}]+/u).flatMap((part) => read(part).claims),
    ]),
  );
  const isUsualLow = ({ left }: StatedRelation): boolean => (left.constant ?? 2) <= 1;
  const holdsInAll = (claim: Claim): boolean =>
    claim.kind === "relation" &&
    (isUsualLow(claim) || limits.every((own) => own.some((limit) => implies(limit, claim))));
  const readings = subtasks.map((subtask) => understood(read(subtask)));
  const widest = readings.find((own) => own.length > 0 && own.every(holdsInAll)) ?? [];
  const isNews = (claim: StatedRelation): boolean =>
    fieldsIn(claim.left).some((field) => !isBounded(field as FittedField, known.claims));
  return subtasks.length > 1 && relationsAmong(widest).some(isNews) ? widest : [];
}

/** The story may be alone in saying "a string S of length N, made of lowercase letters". */
export function textsInStory(known: Known): Claim[] {
  const { fields, claims, story } = known;
  const isMeasured = (field: FittedField): boolean =>
    relationsAmong(claims).some((claim) => fieldsIn(formulaOf(claim)).includes(field));
  const texts = fields.filter(isText);
  return texts.flatMap((field) => {
    const name = field.isAnonymous || !/^\w+$/.test(field.base) ? "" : `(?: ${field.base})`;
    const string = String.raw`\bstring${name}${name && texts.length === 1 ? "?" : ""}`;
    const said = (words: string): string | undefined =>
      name || texts.length === 1 ? new RegExp(string + words, "u").exec(story.join("\n"))?.[1] : undefined;
    const length = said(String.raw` of length (\p{L})(?=[,.]| [a-z]{2})`);
    const alphabet = said(
      String.raw`(?: of length \S+)?,? (?:consist\w+|composed)(?: only)? of (.+?)(?:\.$|\.?\n|, \p{sc=Han})`,
    );
    return [
      length && !isMeasured(field) && !isJoined(field) && `|${field.base}| = ${length}`,
      alphabet && !isBounded(field, claims) && `${field.base} consists of ${alphabet}`,
    ].flatMap((sentence) => (sentence ? understood(readSentence(sentence, known)) : []));
  });
}

const SYMBOL =
  /(?:(?:=|\bis|\bequals?(?: to)?|\bgiven by|\b[Cc]haracter|\b[Nn]umber|\band|^)(?: equal to| an?)? ?)(?:`\S`|-?\d\b(?![-.]\d)|(?:zero|one|two)(?=,))/g;
const EXPLAINS =
  /^(?:If|Otherwise)\b|\b(?:means?|denotes?|indicates?|represents?|stands for|given by|otherwise|if)\b/;

/** A sentence of a key, such as "If the i-th letter is `R`, the ball is red", says what one value means and no more. */
export function onlyExplains(sentence: string, fields: readonly FittedField[]): boolean {
  const words = new Sentence(sentence);
  const subscripted = words.namesIn(words.text).filter(({ indices }) => indices.length > 0);
  const mentioned = new Set(subscripted.flatMap((name) => fieldsNamed(fields, name)));
  const rest = sentence.replace(SYMBOL, "").replace(/\b(?:no|not have|not be|none)\b/g, "");
  return (
    EXPLAINS.test(sentence) && sentence.search(SYMBOL) >= 0 && mentioned.size < 2 && !CONSTRAINS.test(rest)
  );
}
