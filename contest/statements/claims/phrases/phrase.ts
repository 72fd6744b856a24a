/** Words that make a claim, such as "is even", and what they are said of. */

import type { Formula } from "../../formulas/formula.js";
import type { IsName } from "../../formulas/parse.js";
import { pattern, Sentence } from "../../formulas/sentence.js";
import { type FittedField, fieldsNamed, isText } from "../../layout/fit.js";
import type { Claimed } from "../claim.js";
import { related } from "../relations.js";

export interface Phrase {
  /** The source of a `pattern`. */
  readonly words: string;
  /** Gives nothing where the words turn out to mean something else. */
  claims(match: Match, sentence: ScopedSentence): Claimed | undefined;
}

/** A pattern's named groups, with all the `words` that it matched, and the `lead` that comes before them. */
export type Match = Readonly<Record<"words" | "lead", string> & Partial<Record<string, string>>>;

/** What a sentence may speak of. */
export interface SentenceScope {
  readonly fields: readonly FittedField[];
  /** The fields that this sentence brings in. */
  readonly own: readonly FittedField[];
  /** In prose, those fields, and then those of each sentence before it. */
  readonly recent: readonly FittedField[][];
  readonly selectors: readonly FittedField[];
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

  named(...parts: (string | undefined)[]): FittedField[] {
    return this.namesIn(...parts).flatMap((name) => fieldsNamed(this.scope.fields, name));
  }

  /** The last names of the lead that fit, or else the first after it, what was last brought in, or all that fit. */
  near(lead: string, fits: (field: FittedField) => boolean): FittedField[] {
    const runs = [...this.text.matchAll(pattern("FORMULAS"))];
    const before = runs.filter(({ index }) => index < lead.length);
    const named = [...before.toReversed(), ...runs.slice(before.length)].map(([run]) => this.named(run));
    const choices = [...named, ...this.scope.recent, this.scope.fields];
    return choices.map((fields) => [...new Set(fields.filter(fits))]).find(({ length }) => length > 0) ?? [];
  }

  textsNear(lead: string): FittedField[] {
    const all = this.scope.fields.filter(isText);
    const isOfAll = /\b(?:both|all|each)(?: \w+)? (?:strings?|lines?|words?)\b/i.test(this.text);
    return isOfAll && !this.named(this.text).some(isText)
      ? all
      : this.near(lead, (field) => all.includes(field));
  }

  related(left: Formula, sign: string, right: Formula): Claimed {
    return related(left, sign, right, this.scope.fields);
  }
}
