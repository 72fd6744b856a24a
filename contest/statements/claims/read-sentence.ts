/** Accounts for every word of a sentence: which clauses' claims hold, and whether the sentence says more than those. */

import { isValue, type Name } from "../formulas/formula.js";
import type { IsName } from "../formulas/parse.js";
import { isLetter, pattern } from "../formulas/sentence.js";
import { fieldsNamed } from "../layout/fit.js";
import { admitted, type Claim, formulaOf, type Known, type Reading } from "./claim.js";
import { clausesOf, type ReadClause } from "./clauses.js";
import { withNounsNamed } from "./nouns.js";
import { ScopedSentence } from "./phrase.js";
import { hasPartOfList } from "./runs.js";
import { areFillers, CONDITION, CONSTRAINS, NEGATION, PERMISSION, withoutWordingOf } from "./vocabulary.js";
import { fieldsInScope, reworded } from "./wording.js";

const GUARANTEE = /\bguarantee|\bassume\b/i;
const PREDICATE = /\b(?:is|are|be|does|do)\b|[≤<≥>=≠]/;
const PREPOSITION = /^\W*(?:for|in|on|at|after|before|during|among|within|initially|finally)\b/i;
const LAYOUT = /\b(?:lines?|input|contain\w*|consist\w*|given|follow\w*|test case)\b/i;
const SELECTOR = /^(?:opt?|tp)$/;
const NUMBERING = pattern("(?<=\\b(?:order|for [a-z]+s|indices) )from FORMULA to NAME");
const DENIAL = /\bnot (?:true|both)|\bno two/i;
/** Fillers can still relate two names, as in "s contains t". */
const RELATES = pattern(String.raw`\b(?:is|are|be|contains?|has)(?: in| the \w+)? FORMULA(?! ?[\w\0])`, "");
/** An adjective of the values themselves, as in "n coprime integers". */
const ADJECTIVES = pattern(
  "(?:NAME|\\b(?:two|three|four|contains an?))(?! is | are |(?: \\w+){1,2} the )((?: [a-z\\0-]+,?){1,3}?) (?:integers?|numbers?|strings?)\\b",
);
const PLAIN_ADJECTIVE =
  /\b(?:spaces?|s\w+r\w+ted|natural|single|more|other|whole|decimal|signed|bit|lines|rows?|follow\w*|by|then|next|one|two|three|four|five|six|seven|eight|nine|ten|exactly|to|as|or|th|containing|(?:describ|represent|denot|mean)\w+|floating|point|original|initial|binary|desired|required|remaining|additional|new)\b/g;
/** What follows an alphabet, before its meaning, as in "lowercase vowels". */
const AFTER_ALPHABET =
  /\0([^\0]*?)(?:\b(?:denot|represent|describ|mean|correspond|separated|without|written|the i-th|of \w+'s)[^\0]*)?$/;

/** It says once more what has been said, unless it goes on to another subject. */
const RESTATEMENT =
  /(?:,? \(?(?:i\. ?e\.|[Tt]hat (?:is|means)(?=,| [a-z]_| for)|in other words)|, so)(?!.*, and (?:the|it|all|that)\b),?((?:[^()]|\([^()]*\))*)\)?\.?$/;
const ONLY_ORDER = /^(?!.*\b(?:and|but|distinct|different)\b).*(?:creasing|scending|sorted)/;

/** A description may have any words of the story but its `telltales`. Any other sentence may have only fillers. */
export function readSentence(source: string, known: Known, telltales?: RegExp): Reading {
  const { fields } = known;
  const own = fields.filter((field) => field.sentence === source);
  const scope = { ...known, fields: fieldsInScope(source, fields), own };
  const isName: IsName = (word, next) =>
    (fields.some(({ base }) => base === word) || SELECTOR.test(word)) && word.length > 1
      ? !/^ [a-z]{4}/.test(next)
      : isLetter(word, next);
  const read = (words: string): Reading => {
    const text = reworded(words, fields);
    if (hasPartOfList(text, fields)) return admitted(source);
    return new Account(new ScopedSentence(text, isName, scope), telltales).readingOf(source);
  };
  const whole = read(source);
  if (whole.isUnderstood) return whole;

  const isAbout = (words: string, test: (claim: Claim) => boolean): Reading | undefined => {
    const reading = words === source ? undefined : read(words);
    return reading?.isUnderstood && reading.claims.some(test) ? reading : undefined;
  };
  const said = source.replace(RESTATEMENT, ".");
  const [, again = source] = (ONLY_ORDER.test(said) && RESTATEMENT.exec(source)) || [];
  return (
    isAbout(withNounsNamed(source.replace(/(?<=\w)n['’]t\b/g, " not"), scope), () => true) ??
    // The second wording is often the more exact, so only a structure may do without it, and an order needs no more than it.
    isAbout(said, ({ kind }) => kind === "graph" || kind === "distinct") ??
    isAbout(again, (claim) => claim.kind === "relation" && /i[-+]1/.test(formulaOf(claim).format())) ??
    whole
  );
}

/** Judges the words that are left of each clause. */
class Account {
  private readonly clauses: ReadClause[];
  private readonly kinds: Claim["kind"][];

  constructor(
    private readonly sentence: ScopedSentence,
    private readonly telltales?: RegExp,
  ) {
    this.clauses = clausesOf(sentence);
    const claims = this.clauses.flatMap((clause) => clause.claims);
    this.kinds = [...new Set(claims.flatMap((claim) => claim?.kind ?? []))];
  }

  readingOf(source: string): Reading {
    const held = this.clauses.filter((clause) => !this.clauses.some((other) => this.limits(other, clause)));
    const claims = held.flatMap((clause) => clause.claims.filter((claim) => claim !== undefined));
    const holds = (clause: ReadClause): boolean => clause.claims.length === 0 || held.includes(clause);
    const isUnderstood = this.clauses.every((clause) => this.isSettled(clause) && holds(clause));
    return { sentence: source, claims, isUnderstood };
  }

  /** The clause says no more than its claims. */
  private isSettled(clause: ReadClause): boolean {
    if (clause.claims.includes(undefined)) return false;
    if (this.isWhole(clause)) return true;
    // Beside values that have their bounds, "from 1 to n" only numbers things.
    const isBounded =
      this.sentence.scope.own.length > 0 && this.kinds.includes("relation") && clause.claims.length === 0;
    const unread = withoutWordingOf(this.kinds.includes("condition") ? ["condition"] : [], clause.left);
    const words = isBounded ? unread.replace(NUMBERING, "") : unread;
    const saysMore = (this.telltales ?? CONSTRAINS).test(words) || !areFillers(this.qualifiers(clause));
    return this.describes(clause) && !saysMore;
  }

  /** Whether words of `other` that were not understood may limit what `clause` claims. */
  private limits(other: ReadClause, clause: ReadClause): boolean {
    if (this.isWhole(other)) return false;
    const words = this.unread(other);
    if (other === clause) return !this.describes(clause) || CONDITION.test(words) || NEGATION.test(words);
    // The range that comes with a value's first mention holds wherever that value is present.
    if (this.sentence.scope.own.length > 0 && clause.bracket >= 0 && other.bracket !== clause.bracket)
      return false;
    const opening = words.replace(/^[^\p{L}⇒∨]+(?:(?:and|but) )?(?:only )?/u, "");
    const isCircumstance = !this.describes(other) && PREPOSITION.test(opening);
    const isInReach = other.bracket < 0 || other.bracket === clause.bracket;
    if (other.start < clause.start)
      return isInReach && (isCircumstance || CONDITION.test(words) || DENIAL.test(words));
    // A condition reaches back only as far as a semicolon, or a dash before its own.
    if (/;|[—–]./.test(this.sentence.text.slice(clause.start + 1, other.start + 1))) return false;
    const isAfterthought = other.start === other.bracket && other.claims.length === 0;
    return (isInReach || isAfterthought) && (isCircumstance || opening.search(CONDITION) === 0);
  }

  private unread({ left }: ReadClause): string {
    return withoutWordingOf(this.kinds, left);
  }

  /** Every word and value in it was understood. An alphabet takes all the values of its sentence. */
  private isWhole(clause: ReadClause): boolean {
    const { sentence } = this;
    const hasLooseValue = RELATES.test(clause.left) || sentence.formulasIn(clause.left).some(isValue);
    // In `prod_i a_i ≤ 9`, an operator that is not known looks like a name with a subscript.
    const isOperator = (name: Name): boolean =>
      name.base.length > 2 && name.indices.length > 0 && fieldsNamed(sentence.fields, name).length === 0;
    if (sentence.namesIn(clause.text).some(isOperator)) return false;
    return areFillers(this.unread(clause)) && (!hasLooseValue || this.kinds.includes("symbols"));
  }

  /** It may have words of the story. A claim with a verb of its own may not, since they could be its true subject. */
  private describes({ start, text, claims }: ReadClause): boolean {
    const soFar = this.sentence.text.slice(0, start + text.length).replace(PERMISSION, "");
    const isLoose = (this.telltales && !GUARANTEE.test(soFar)) || text.search(PERMISSION) >= 0;
    return isLoose && (claims.length === 0 || !PREDICATE.test(text) || LAYOUT.test(text));
  }

  /** The words that a description says of the values themselves, and not of their meaning. */
  private qualifiers(clause: ReadClause): string {
    const adjectives = this.sentence.scope.own.length > 0 ? [...clause.left.matchAll(ADJECTIVES)] : [];
    const hasAlphabet =
      clause.claims.some((claim) => claim?.kind === "symbols") &&
      /consist|contain|string|^ of /.test(clause.text);
    return [
      ...adjectives.map(([, words]) => words.replace(PLAIN_ADJECTIVE, "")),
      hasAlphabet ? AFTER_ALPHABET.exec(this.unread(clause))?.[1] : "",
    ].join(" ");
  }
}
