/** Words that make a claim, such as "is even", and what they are said of. */

import { call, type Formula, isGeneric, type Name } from "../formulas/formula.js";
import type { IsName } from "../formulas/parse.js";
import { pattern, Sentence } from "../formulas/sentence.js";
import { type FittedField, fieldsNamed, isText } from "../layout/fit.js";
import {
  type Claimed,
  fieldOf,
  fieldsIn,
  type Known,
  type StatedRelation,
  wholeField,
  withFields,
} from "./claim.js";

export interface Phrase {
  /** The source of a `pattern`. */
  readonly words: string;
  /** Gives nothing where the words turn out to mean something else. */
  claims(match: Match, sentence: ScopedSentence): Claimed | undefined;
}

/** A pattern's named groups, with all the `words` that it matched, and the `lead` that comes before them. */
export type Match = Readonly<Record<"words" | "lead", string> & Partial<Record<string, string>>>;

const SIGNS: Record<string, [StatedRelation["relation"], isTurned: boolean]> = {
  "≤": ["<=", false],
  "<": ["<", false],
  "≥": ["<=", true],
  ">": ["<", true],
  "=": ["==", false],
  "≠": ["!=", false],
};

/** What one sentence may speak of. */
export interface SentenceScope extends Known {
  /** The fields that this sentence brings in. */
  readonly own: readonly FittedField[];
}

/** A sentence that finds the fields which its parts speak of. */
export class ScopedSentence extends Sentence {
  constructor(
    source: string,
    isName: IsName,
    readonly scope: SentenceScope,
  ) {
    super(source, isName);
  }

  get fields(): readonly FittedField[] {
    return this.scope.fields;
  }

  /** `i` or its like, where no field has that name. */
  readonly isCounter = (formula: Formula): boolean =>
    isGeneric(formula) && fieldsNamed(this.fields, formula as Name).length === 0;

  named(...parts: (string | undefined)[]): FittedField[] {
    return this.namesIn(...parts).flatMap((name) => fieldsNamed(this.fields, name));
  }

  /** The last names of the lead that fit, or else the first after it, what was last brought in, or all that fit. */
  near(lead: string, fits: (field: FittedField) => boolean): FittedField[] {
    const runs = [...this.text.matchAll(pattern("FORMULAS"))];
    const before = runs.filter(({ index }) => index < lead.length);
    const named = [...before.toReversed(), ...runs.slice(before.length)].map(([run]) => this.named(run));
    const choices = [...named, ...this.scope.recent, this.fields];
    return choices.map((fields) => [...new Set(fields.filter(fits))]).find(({ length }) => length > 0) ?? [];
  }

  textsNear(lead: string): FittedField[] {
    const all = this.fields.filter(isText);
    const isOfAll = /\b(?:both|all|each)(?: \w+)? (?:strings?|lines?|words?)\b/i.test(this.text);
    return isOfAll && !this.named(this.text).some(isText)
      ? all
      : this.near(lead, (field) => all.includes(field));
  }

  related(left: Formula, sign: string, right: Formula): Claimed {
    const [relation, isTurned] = SIGNS[sign];
    const pair = call("tuple", ...withoutQuotients(isTurned ? [right, left] : [left, right], relation));
    if (pair.names.every(this.isCounter)) return [];
    const meanings = withFields(pair, this.fields).filter(
      (bound) => new Set(fieldsIn(bound).flatMap((field) => field?.option ?? [])).size < 2,
    );
    const hasBareName = pair.names.some(({ indices }) => indices.length === 0);
    return meanings.length > 0
      ? meanings.flatMap((bound) => claimsOf(bound, relation, hasBareName))
      : [undefined];
  }
}

/** The notation rounds a quotient down, which changes every relation but `x ≤ n/2`. */
function withoutQuotients([left, right]: Formula[], relation: StatedRelation["relation"]): Formula[] {
  const isExact = (side: Formula): boolean => side.is("/") && !side.isFloored;
  if (isExact(left)) return [left.operands[0], call("*", right, left.operands[1])];
  if (isExact(right) && relation !== "<=") return [call("*", right.operands[1], left), right.operands[0]];
  return [left, right];
}

function claimsOf(pair: Formula, relation: StatedRelation["relation"], hasBareName: boolean): Claimed {
  const [left, right] = pair.operands;
  // A string is never empty unless its own range says so.
  const isOfTexts = right.is("sum") && fieldsIn(right).every((field) => field?.isText);
  if (isOfTexts && relation === "<=" && left.constant === 1) return [];
  if (relation === "==" && left.is("abs") && left.format() === right.format()) return [];
  const [own, others] = [left, right].map(({ items }) => items.map(wholeField));
  const areSame = own.every((field, at) => field && field === others[at]);
  if (areSame && relation === "!=") return [{ kind: "distinct", fields: own as FittedField[] }];
  // `A = (A_1, …, A_N)` only names the list.
  if (areSame && relation === "==" && own.length === 1 && hasBareName) return [];
  // Of `a_i + a_j`, a statement means only some pairs of rounds, and a rule would take them all.
  const ofLists = pair.names.filter(
    (name) => name.indices.length === 1 && wholeField(name)?.path.length === 1,
  );
  const isOfPairs = new Set(ofLists.map((name) => name.format())).size > new Set(ofLists.map(fieldOf)).size;
  return [isOfPairs ? undefined : { kind: "relation", left, relation, right }];
}
