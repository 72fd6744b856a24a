/** Phrases and chains take the words that they understand. What is left divides a sentence into clauses. */

import { pattern } from "../formulas/sentence.js";
import { CHAIN, chainsIn, claimsOfChain, coversAllRounds, isAboutRounds } from "./chains.js";
import type { Claim, Claimed } from "./claim.js";
import type { ScopedSentence } from "./phrase.js";
import { BOUND_PHRASES } from "./phrases/bounds.js";
import { CASE_PHRASES } from "./phrases/cases.js";
import { GRAPH_PHRASES } from "./phrases/graphs.js";
import { STRUCTURE_PHRASES } from "./phrases/structures.js";
import { SYMBOL_PHRASES } from "./phrases/symbols.js";
import { GLOSS, LEAD, PERMISSION } from "./vocabulary.js";

const PHRASES = [CASE_PHRASES, STRUCTURE_PHRASES, GRAPH_PHRASES, BOUND_PHRASES, SYMBOL_PHRASES].flat();
/** Stands instead of each character that has been read. */
const READ = "\0";
const CLAUSE_START = /(?=[(;,—–]| - | (?:and|but|where|which)\b)|(?<=\))/;
const KEY = pattern(
  "(?:NAME |(?<=[a-z] ))(?:is equal to|is|equals(?: to)?|=) (?!NAME)FORMULA(?! ?[≤<≥>])|NAME=(?!NAME)FORMULA",
);
/** Before a phrase, as in "there are no loops". Anywhere else it says that something exists. */
const THERE = /\bthere (?:is |are |will be |exists? )?(?=\0)/gi;
const NEXT_CHAIN = pattern(",(?= ?(FORMULA) ?[≤<])");

/** What some words claim, or nothing if they are to be left unread. */
type Meaning = (match: RegExpExecArray) => Claimed | undefined;

export interface ReadClause {
  readonly start: number;
  readonly text: string;
  /** The same, with only what has not been read. */
  readonly left: string;
  /** Where the brackets that it lies in open, or -1. */
  readonly bracket: number;
  readonly claims: Claimed;
}

export function clausesOf(sentence: ScopedSentence): ReadClause[] {
  const { text } = sentence;
  const { left, spans } = spansOf(sentence);
  const open: number[] = [];
  let end = 0;
  return left.split(CLAUSE_START).map((part) => {
    const start = end;
    end += part.length;
    if (part.startsWith("(")) open.push(start);
    const bracket = open[0] ?? -1;
    if (part.endsWith(")")) open.pop();
    const claims = [...spans].flatMap(([at, claimed]) => (at >= start && at < end ? claimed : []));
    return { start, text: text.slice(start, end), left: part, bracket, claims };
  });
}

/** "If a_i is 0, the lamp is off" only says what a value means. So does "a_i is 0 if it is off, and 1 otherwise". */
function isKey({ index, 0: words }: RegExpExecArray, sentence: ScopedSentence): boolean {
  const { text } = sentence;
  const isOfCounter = sentence.namesIn(words).length > 0 && sentence.named(words).length === 0;
  const isExplained =
    /\bif [^,;]*$/i.test(text.slice(0, index)) || /\bif\b.*\b(?:if|otherwise)\b|\bmeans\b/.test(text);
  return isExplained && !isOfCounter && new Set(sentence.named(text.replace(/\(.*?\)/g, ""))).size < 2;
}

/** What is left unread, and what each part that has been read claims, by where it starts. */
function spansOf(sentence: ScopedSentence): { left: string; spans: Map<number, Claimed> } {
  const spans = new Map<number, Claimed>();
  let left = sentence.text;
  const read = (words: RegExp, text: string, claimsOf: Meaning = () => []): void => {
    for (const match of text.matchAll(words)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const claims = left.slice(start, end) === match[0] && claimsOf(match);
      if (!claims) continue;
      spans.set(start, claims);
      left = left.slice(0, start) + READ.repeat(end - start) + left.slice(end);
    }
  };

  read(PERMISSION, sentence.text);
  for (const phrase of PHRASES)
    read(pattern(phrase.words), sentence.text, ({ groups, 0: words, input, index }) =>
      phrase.claims({ ...groups, words, lead: input.slice(0, index) }, sentence),
    );
  for (const words of [LEAD, GLOSS]) read(words, sentence.text);
  read(THERE, left);
  const withKeys = left;
  read(KEY, left, (match) => (isKey(match, sentence) ? [] : undefined));
  const hasKey = left !== withKeys;
  // A number after a comma starts a chain of its own, which holds even if its neighbour cannot be read.
  left = left.replace(NEXT_CHAIN, (comma, next) => (sentence.namesIn(next).length === 0 ? ";" : comma));
  read(CHAIN, left, ({ 0: text, index }) => {
    const chains = chainsIn(text, sentence);
    // What follows dots is only the end of a longer formula.
    if (chains.length === 0 || /…[ ×+]*$/.test(left.slice(0, index))) return undefined;
    const ofRounds = chains.filter((chain) => isAboutRounds(chain, sentence));
    if (ofRounds.every((chain) => coversAllRounds(chain, sentence)))
      return chains.flatMap((chain) => (ofRounds.includes(chain) ? [] : claimsOfChain(chain, sentence)));
    // To speak of only some rounds is to set a condition.
    left = `${left.slice(0, index)}⇒${left.slice(index + 1)}`;
    return undefined;
  });
  // A key that explains several characters lists an alphabet, and sets no condition on it.
  const isAlphabet = (claim?: Claim): boolean => claim?.kind === "symbols" && claim.symbols.length > 1;
  if (hasKey && [...spans.values()].flat().every(isAlphabet)) read(/\bif\b/gi, left);
  return { left, spans };
}
