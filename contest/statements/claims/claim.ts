/** What a statement says of an input's values, in terms of its fields. */

import { call, type Formula, isGeneric, Name, named } from "../formulas/formula.js";
import { type FittedField, fieldsNamed } from "../layout/fit.js";
import { labelOf, ROUND, splitPair } from "../layout/layout.js";

export type Claim =
  | StatedRelation
  /** The words that a field may be, or the characters that it may have. */
  | { readonly kind: "symbols"; readonly field: FittedField; readonly symbols: string[] }
  /** In a matrix, it may be said of each line by itself. */
  | { readonly kind: "distinct"; readonly fields: FittedField[]; readonly isByLine?: boolean }
  | { readonly kind: "decimals"; readonly field: FittedField; readonly count: number }
  | { readonly kind: "graph"; readonly word: GraphWord }
  | { readonly kind: "empty line" }
  | StatedCondition;

export interface StatedRelation {
  readonly kind: "relation";
  readonly left: Formula;
  readonly relation: "<" | "<=" | "==" | "!=";
  readonly right: Formula;
  /** It follows from other claims, so it may narrow a range, and needs no rule. */
  readonly isImplied?: boolean;
}

/** What no one relation says. */
export interface StatedCondition {
  readonly kind: "condition";
  /** In the notation's own operators and functions. */
  readonly formula: Formula;
  /** It need hold in only one round. */
  readonly isSome?: boolean;
  /** It holds for each value of `k` in this range. */
  readonly each?: readonly [low: Formula, high: Formula];
  /** The relations that hold in each of its cases, from which a field's widest range follows. */
  readonly cases?: readonly StatedRelation[][];
}

export function atMost(left: Formula, right: Formula): StatedRelation {
  return { kind: "relation", left, relation: "<=", right };
}

export const formulaOf = ({ left, relation, right }: StatedRelation): Formula => call(relation, left, right);

export const relationsAmong = (claims: Claim[]): StatedRelation[] =>
  claims.filter((claim) => claim.kind === "relation");

/** What some words claim. `undefined` stands for a claim about a name that no field has. */
export type Claimed = (Claim | undefined)[];

/** A mention of a tree decides what n − 1 edges are, and says nothing where there are none. */
export type GraphWord =
  | "mentions a tree"
  | "tree"
  | "connected"
  | "simple"
  | "acyclic"
  | "no loops"
  | "no repeats"
  | "no repeats either way"
  | "directed"
  | "rooted";

/** One sentence. It is stated only if it was understood whole, and all of its claims go into the format. */
export interface Reading {
  readonly sentence: string;
  readonly claims: Claim[];
  readonly isUnderstood: boolean;
}

/** A sentence that is left for the draft to admit. */
export const admitted = (sentence: string): Reading => ({ sentence, claims: [], isUnderstood: false });

/** What a statement says of its input, and what has been made of that so far. */
export interface Known {
  readonly fields: readonly FittedField[];
  readonly selectors: readonly FittedField[];
  /** The sentences of its constraints, of its input's description, and of its story. */
  readonly constraints: string[];
  readonly told: string[];
  readonly story: string[];
  /** In prose, the fields that the present sentence brings in, and then those of each sentence before it. */
  readonly recent: FittedField[][];
  readonly claims: Claim[];
}

export const fieldOf = (formula: Formula): FittedField | undefined =>
  (formula as { field?: FittedField }).field;

/** A name that is known to mean a field. Its subscripts are those that are not part of the field's name. */
export const referenceTo = (field: FittedField, ...indices: Formula[]): Name =>
  Object.assign(named(field.name, ...indices), { field });

export const fieldsIn = (formula: Formula): (FittedField | undefined)[] => formula.names.map(fieldOf);
export const lengthOf = (field: FittedField): Formula => call("abs", referenceTo(field));

/** `i` or its like, where it means no field. */
export const isCounter = (formula: Formula): boolean => isGeneric(formula) && !fieldOf(formula);

/** The field that a formula is, in every round. */
export function wholeField(formula: Formula): FittedField | undefined {
  return formula instanceof Name && formula.indices.every(isGeneric) ? fieldOf(formula) : undefined;
}

const MAX_MEANINGS = 16;

/** One formula for each field that its names can mean, as `x_i` means both x_1 and x_2. None, if a name is unknown. */
export function withFields(formula: Formula, fields: readonly FittedField[]): Formula[] {
  if (!(formula instanceof Name)) {
    let choices: Formula[][] = [[]];
    for (const operand of formula.operands)
      choices = choices.flatMap((list) => withFields(operand, fields).map((bound) => [...list, bound]));
    return choices.slice(0, MAX_MEANINGS).map((operands) => formula.map((_, at) => operands[at]));
  }
  if (formula === ROUND || fieldOf(formula)) return [formula];
  const { base, indices } = formula;
  const meant = fieldsNamed(fields, formula);
  const measured = indices.length > 0 ? [] : fields.filter(({ lengthName }) => lengthName === base);
  if (meant.length === 0 && measured.length > 0) return measured.map(lengthOf);
  if (meant.length === 0) return isGeneric(formula) ? [formula] : [];
  return meant.map((field) => {
    const isPair = indices.length === 1 && field.path.length === 2 && /^\w\w$/.test(labelOf(indices));
    const own = (isPair ? splitPair(labelOf(indices)) : indices)
      .filter((index) => field.label === "" || labelOf([index]) === "")
      .map((index) => (isGeneric(index) ? index : (withFields(index, fields)[0] ?? index)));
    return referenceTo(field, ...own);
  });
}
