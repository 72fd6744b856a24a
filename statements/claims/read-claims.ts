/** Reads each sentence that may constrain the input, and judges whether all of it was understood. */

import type { IsName } from "../formulas/parse.js";
import { pattern, Sentence } from "../formulas/sentence.js";
import { type Fit, type FittedField, isJoined, NUMBER } from "../layout/fit.js";
import { bringsIn, isLetter } from "../layout/prose-steps.js";
import { type Sections, sentencesOf } from "../text/sections.js";
import { BOUND_PHRASES } from "./bound-phrases.js";
import type { Claimed, Reading } from "./claim.js";
import { Subjects } from "./phrase.js";
import { CHAIN, chainsIn, claimsOfChain, isAboutRounds } from "./relations.js";
import { STRUCTURE_PHRASES } from "./structure-phrases.js";
import { SYMBOL_PHRASES } from "./symbol-phrases.js";
import { reworded } from "./wording.js";

const PHRASES = [...STRUCTURE_PHRASES, ...BOUND_PHRASES, ...SYMBOL_PHRASES];

/** A constraint is understood when nothing but these words is left of it. */
const FILLER = new Set(
  `a an the all each every any both of and in is are be will it its it's that which such where here for if then with
  also respectively inclusive given input inputs value values integer integers number numbers string strings sequence sequences
  element elements length lengths denotes denote satisfying satisfies holds consisting consists consist composed character characters
  letter letters english latin alphabet alphabets only has have guaranteed query queries test tests case cases pairs pair graph edges
  undirected there pairwise triples coordinates except similarly moreover additionally other than i j k kinds two constraints following real`.split(
    /\s+/,
  ),
);
/** A sentence that only describes is understood unless one of these is left of it. */
const CONSTRAINS =
  /[≤<≥>≠∑]|\[a picture|\b(?:distinct|different|unique|permutations?|sorted|(?:in|de)creasing|(?:a|de)scending|prime|co-?prime|even|odd|guarantee\w*|at (?:least|most)|exactly (?:one|once)|no|none|never|exceeds?|convex|simple|divisible|multiple of|power of|valid|correct|balanced|regular|palindrome|clockwise|counterclockwise|forest|cactus|bipartite|non-?zero|leading|empty line)\b/i;
/** It takes nothing away from what an input may be. */
const DESCRIBES =
  /\b(?:may(?! assume| not)|can(?! assume| be reached| travel| get| reach|not)|means?|denot\w+|represents?|corresponds?|indexed|preferred|not (?:guaranteed|necessarily)|allowed|%lld|%I64d|64-bit|numbered|separated|no (?:limit|constraint)|each test (?:contains|consists)|descriptions? of|follows?|format|bidirectional)\b/i;
const PERMITS =
  /\b(?:may(?! assume)|can (?:contain|be (?:more|multiple|several))|not (?:guaranteed|necessarily))\b/i;
/** A relation in it may hold only at times, or not at all. */
const IS_CONDITIONAL = /\b(?:if|when|or|unless|otherwise|exists?|no|not|such that)\b/i;
const INTRODUCES = /^(?:You(?: are|'re| will be) given|Given|We have|There (?:is|are)|\w+ has)\b/;
const GUARANTEES = /\bguarantee|\b(?:may|can) assume\b/i;
const DIRECTED = /\b(?:directed|one-way|unidirectional)\b/i;
const IS_THEOREM = /under the (?:given )?constraints|constraints guarantee|\?$/i;
const STRUCTURES =
  /\b(?:distinct|permutation|tree|simple|connected (?:\w+ )*graph|convex|acyclic|prime|sorted|result of|(?:in|de)creasing)\b/i;

/** How much of a sentence is taken to be about the input's values. */
type Scope = "all" | "some" | "structure";

export function readClaims({ constraints, input, legend, output }: Sections, { fields }: Fit): Reading[] {
  const told = sentencesOf(input.filter((line) => /\p{Ll}{3} | \p{Ll}{3}|[≤<]/u.test(line)));
  const story = sentencesOf(legend);
  markTexts(fields, [...constraints, ...told, ...story]);
  const recent: FittedField[][] = [];
  const read = (sentence: string, scope: Scope): Reading => {
    const own = fields.filter((field) => field.sentence === sentence);
    if (own.length > 0) recent.unshift(own);
    return readSentence(sentence, scope, fields, recent);
  };
  const isDescription = (sentence: string): boolean =>
    !GUARANTEES.test(sentence) && (bringsIn(sentence) || DESCRIBES.test(sentence));
  const isGuarantee = (sentence: string): boolean =>
    GUARANTEES.test(sentence) && !PERMITS.test(sentence) && !IS_THEOREM.test(sentence);
  const isNews = (sentence: string): boolean =>
    INTRODUCES.test(sentence) &&
    (sentence.match(new RegExp(STRUCTURES, "gi")) ?? []).some(
      (word) => !constraints.some((other) => other.includes(word)),
    );
  const isDirected = [...story, ...told].some((sentence) => DIRECTED.test(sentence));
  const direction: Reading = {
    sentence: "",
    claims: [{ kind: "graph", word: "directed" }],
    isUnderstood: true,
  };
  return [
    ...constraints.map((sentence) => read(sentence, "all")),
    ...told.map((sentence) => read(sentence, isDescription(sentence) ? "some" : "all")),
    ...[...story, ...sentencesOf(output)].filter(isGuarantee).map((sentence) => read(sentence, "all")),
    ...story.filter(isNews).map((sentence) => read(sentence, "structure")),
    ...(isDirected ? [direction] : []),
  ];
}

/** A value whose samples are all digits may still be a string. */
function markTexts(fields: FittedField[], sentences: string[]): void {
  for (const field of fields) {
    const name = String.raw`\b${field.base}(?:_\w|_\{[^}]*\})?`;
    const said = new RegExp(
      String.raw`${name}(?:(?:,| and) \w{1,2}(?:_\S+)?)* (?:(?:is|are)(?: an?| all| each| non-empty| binary)* strings?|consists? of)|\bstrings? (?:\S+ and )?${name}\b|character (?:of|in) ${name}\b`,
    );
    field.isText ||= isJoined(field) || field.tokens.some((token) => !NUMBER.test(token));
    field.isText ||=
      /^\w+$/.test(field.base) && !field.isAnonymous && sentences.some((sentence) => said.test(sentence));
  }
}

function readSentence(source: string, scope: Scope, fields: FittedField[], recent: FittedField[][]): Reading {
  const isName: IsName = (word, next) =>
    fields.some(({ base }) => base === word) && word.length > 1
      ? !/^ [a-z]{4}/.test(next)
      : isLetter(word, next);
  const sentence = new Sentence(reworded(source, fields), isName);
  const subjects = new Subjects(sentence, fields, recent);
  const claims: Claimed = [];
  const left = [...sentence.text];
  const use = ({ index, 0: text }: RegExpExecArray, found: Claimed): void => {
    claims.push(...found);
    left.fill(" ", index, index + text.length);
  };

  const isPermission = PERMITS.test(source);
  for (const phrase of isPermission ? [] : scope === "structure" ? STRUCTURE_PHRASES : PHRASES) {
    for (const match of sentence.text.matchAll(pattern(phrase.words))) {
      const isFree = left.slice(match.index, match.index + match[0].length).join("") === match[0];
      const found = isFree && phrase.claims(match, subjects);
      if (found) use(match, found);
    }
  }
  const chains = [...left.join("").matchAll(CHAIN)].flatMap((match) => {
    const own = chainsIn(match[0], sentence);
    const ofValues = own.filter((chain) => !isAboutRounds(chain, fields));
    if (own.length > 0 && ofValues.length === 0) use(match, []);
    return ofValues.length > 0 ? { match, own, ofValues } : [];
  });
  const isConditional = IS_CONDITIONAL.test(left.join("").replace(/\bif {2,}|\bsuch that {2,}/gi, ""));
  for (const { match, own, ofValues } of chains) {
    const before = sentence.text.slice(0, match.index);
    // A range that stands in brackets, or between two ends, holds whatever the words around it say.
    const isRange = own.some(({ signs }) => /^[≤<]{2}/.test(signs.join(""))) || /\([^)]*$/.test(before);
    const found = scope === "structure" ? [] : ofValues.flatMap((chain) => claimsOfChain(chain, fields));
    if (scope === "structure" || ((!isConditional || isRange) && !/…[ ×+]*$/.test(before))) use(match, found);
  }

  const rest = left.join("");
  const hasAlphabet = claims.some((claim) => claim?.kind === "symbols");
  const words = rest.toLowerCase().match(/[\p{L}']+|[≤<≥>=≠∑]/gu) ?? [];
  const isFiller = (word: string): boolean =>
    FILLER.has(word) || (hasAlphabet && /^(?:or|from|through|to|either|one|between)$/.test(word));
  const hasLooseValue =
    !hasAlphabet &&
    sentence.formulasIn(rest).some((formula) => formula.kind === "number" || formula.kind === "literal");
  const isAllUsed =
    scope === "all"
      ? words.every(isFiller) && !hasLooseValue
      : !(scope === "some" ? CONSTRAINS : STRUCTURES).test(rest);
  const isUnderstood = (isAllUsed || (isPermission && !/[≤<≥>≠]/.test(rest))) && !claims.includes(undefined);
  return { sentence: source, claims: claims.filter((claim) => claim !== undefined), isUnderstood };
}
