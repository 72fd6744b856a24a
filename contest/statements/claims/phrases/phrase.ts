/** Words that make a claim, such as "is even", and what they are said of. */

import type { Formula } from "../../formulas/formula.js";
import { pattern, type Sentence } from "../../formulas/sentence.js";
import { type FittedField, fieldsNamed } from "../../layout/fit.js";
import type { Claimed } from "../claim.js";
import { related } from "../relations.js";

export interface Phrase {
  /** The source of a `pattern`. */
  readonly words: string;
  /** Gives nothing where the words turn out to mean something else. */
  claims(match: RegExpExecArray, subjects: Subjects): Claimed | undefined;
}

/** Finds the fields that a part of a sentence speaks of. */
export class Subjects {
  constructor(
    readonly sentence: Sentence,
    readonly fields: readonly FittedField[],
    /** In prose, the fields that this sentence brings in, and then those of the sentences before it. */
    private readonly recent: readonly FittedField[][],
    /** The fields that this sentence brings in. */
    readonly own: readonly FittedField[],
    readonly selectors: readonly FittedField[],
  ) {}

  /** What the sentence before brought in. */
  get justBefore(): readonly FittedField[] {
    return this.recent[0] ?? [];
  }

  /** What "the numbers" or "each element" means: the numbers last brought in, if they are all of one kind. */
  get lastNumbers(): FittedField[] {
    const isNumber = (field: FittedField): boolean => !field.isText;
    const [last = []] = [...this.recent, this.fields.filter(({ path }) => path.length > 0)];
    const lists = last.filter((field) => isNumber(field) && field.path.length > 0);
    return new Set(lists.map(({ base }) => base)).size === 1 ? lists : [];
  }

  named(text?: string): FittedField[] {
    return this.sentence.namesIn(text).flatMap((name) => fieldsNamed(this.fields, name));
  }

  /** The nearest names before the match that fit, or else the first after it, what was last brought in, or all that fit. */
  near({ index }: RegExpExecArray, fits: (field: FittedField) => boolean): FittedField[] {
    const runs = [...this.sentence.text.matchAll(pattern("FORMULAS"))];
    const ordered = [
      ...runs.filter((other) => other.index < index).reverse(),
      ...runs.filter((other) => other.index >= index),
    ];
    const choices = [...ordered.map(([text]) => this.named(text)), ...this.recent, this.fields];
    return choices.map((fields) => [...new Set(fields.filter(fits))]).find(({ length }) => length > 0) ?? [];
  }

  texts(match: RegExpExecArray): FittedField[] {
    const all = this.fields.filter(({ isText }) => isText);
    const isOfAll = /\b(?:both|all|each)(?: \w+)? (?:strings?|lines?|words?)\b/i.test(this.sentence.text);
    const near = this.near(match, (field) => all.includes(field));
    return isOfAll && !this.named(this.sentence.text).some(({ isText }) => isText) ? all : near;
  }

  related(left: Formula, sign: string, right: Formula): Claimed {
    return related(left, sign, right, this.fields);
  }
}
