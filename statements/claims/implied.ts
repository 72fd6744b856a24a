/** What a statement gives away about a value that it never bounds in so many words. */

import { namesIn } from "../formulas/formula.js";
import { Sentence } from "../formulas/sentence.js";
import { type FittedField, fieldsNamed } from "../layout/fit.js";
import { isLetter } from "../layout/prose-steps.js";
import { type Claim, fieldOf, formulaOf, type Reading } from "./claim.js";
import { CONSTRAINS } from "./vocabulary.js";

const isBounded = (field: FittedField, claims: Claim[]): boolean =>
  claims.some((claim) =>
    claim.kind === "symbols"
      ? claim.field === field
      : claim.kind === "relation" &&
        namesIn(claim.left).some((name) => fieldOf(name) === field) &&
        !field.isText,
  );

/** A key such as "`.` is an empty cell, and `#` a wall" lists the alphabet, where the samples have nothing else. */
export function symbolsOfKeys(fields: FittedField[], told: string[], claims: Claim[]): Claim[] {
  return fields.flatMap((field): Claim[] => {
    if (isBounded(field, claims) || !field.sentence || field.tokens.length === 0) return [];
    const start = told.indexOf(field.sentence);
    const end = told.findIndex(
      (sentence, at) => at > start && fields.some((other) => other.sentence === sentence),
    );
    const isAlone =
      fields.filter((other) => other.sentence === field.sentence && !other.isText === !field.isText)
        .length === 1;
    const key = told.slice(start, end < 0 ? undefined : end).join(" ");
    const written = field.isText
      ? /`(\S)`|(?:equals?|is)(?: to)? (\d)\b/g
      : /(?:=|equals?|is|be)(?: equal)?(?: to| either)? ?(-?\d)\b(?!-)|\b(-?\d) (?:otherwise|if|denotes|—)/g;
    const symbols = [...new Set([...key.matchAll(written)].map(([, first, second]) => first ?? second))];
    const seen = field.isText ? [...field.tokens.join("")] : field.tokens;
    // A class of characters, or a word such as "any other", would add to them.
    const isOpen = /\b(?:letters?|digits?|other|any|from (?=[`\d])|to `|positive|greater|etc)\b|…/.test(
      key.replace(/\b(?:equals? to|without any|from (?:left|top))\b/g, ""),
    );
    return isAlone && !isOpen && symbols.length > 1 && seen.every((symbol) => symbols.includes(symbol))
      ? [{ kind: "symbols", field, symbols }]
      : [];
  });
}

/** USACO bounds each name where the story first has it, as in "N cows (1 ≤ N ≤ 1000)". */
export function boundsInStory(
  story: string[],
  fields: FittedField[],
  claims: Claim[],
  read: (sentence: string) => Reading,
): Claim[] {
  const open = fields.filter((field) => !isBounded(field, claims));
  const asides = story.flatMap((sentence) =>
    [...sentence.matchAll(/\((-?\d(?:[^()]|\([^()]*\))*[≤<](?:[^()]|\([^()]*\))*)\)/g)].map(([, aside]) =>
      read(aside),
    ),
  );
  const isNews = (claim: Claim): boolean =>
    claim.kind === "relation" &&
    namesIn(claim.left).some((name) => open.includes(fieldOf(name) as FittedField));
  return asides.flatMap((aside) => (aside.isUnderstood && aside.claims.some(isNews) ? aside.claims : []));
}

/** The story may be alone in saying "a string S of length N". */
export function lengthsInStory(
  story: string[],
  fields: FittedField[],
  claims: Claim[],
  read: (sentence: string) => Reading,
): Claim[] {
  const isMeasured = (field: FittedField): boolean =>
    claims.some(
      (claim) =>
        claim.kind === "relation" && namesIn(formulaOf(claim)).some((name) => fieldOf(name) === field),
    );
  return fields
    .filter((field) => field.isText && !field.isAnonymous && field.path.length === 0 && !isMeasured(field))
    .flatMap(({ base }) => {
      const [, length] =
        new RegExp(String.raw`\bstring ${base} of length (\p{L})(?=[,.]| [a-z]{2})`, "u").exec(
          story.join(" "),
        ) ?? [];
      return length ? read(`|${base}| = ${length}`).claims : [];
    });
}

/** A sentence of a key, such as "If the i-th letter is `R`, the ball is red", says what one value means and no more. */
export function onlyExplains(sentence: string, fields: FittedField[]): boolean {
  const symbol =
    /(?:(?:=|\bis|\bequals?(?: to)?|\bgiven by|\b[Cc]haracter|\b[Nn]umber|\band|^)(?: equal to)? ?)(?:`\S`|-?\d\b(?![-.]\d))/g;
  const names = new Sentence(sentence, isLetter);
  const mentioned = new Set(
    names
      .namesIn(names.text)
      .filter(({ indices }) => indices.length > 0)
      .flatMap((name) => fieldsNamed(fields, name)),
  );
  const isKey =
    /^(?:If|Otherwise)\b|\b(?:means?|denotes?|indicates?|represents?|given by|otherwise)\b|\bif\b/.test(
      sentence,
    ) && sentence.search(symbol) >= 0;
  return (
    isKey &&
    mentioned.size < 2 &&
    !CONSTRAINS.test(sentence.replace(symbol, "").replace(/\b(?:no|not have|not be|none)\b/g, ""))
  );
}
