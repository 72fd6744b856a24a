/** Bounds, lengths and conditions. Nothing outside this folder knows what one is made of. A condition is 1 or 0. */

import type { IntegerField, Range } from "../model.js";
import { exactly, hull } from "../ranges.js";
import type { Repairer } from "../repair.js";
import type { Scope } from "../scope.js";

export interface Expression {
  readonly text: string;
  readonly variables: readonly IntegerField[];
  /** The parts that stand for values of the input. */
  readonly leaves: readonly Leaf[];
  evaluate(scope: Scope): bigint;
  /** All that it can be while each variable keeps to its domain. Domains go by the variables' ids. */
  interval(domains: readonly Range[]): Range;
  /** Changes values of the input to bring it within the target, or as near as they allow. */
  aimAt(target: Range, repairer: Repairer): void;
}

export interface Leaf {
  /** Gives one of its values another at random, for when aiming has failed. */
  redraw(repairer: Repairer): void;
}

/** It divides by zero, or indexes outside a list. Made once, since a stack trace costs more than a rule. */
export const UNDEFINED: Error = new Error("the expression has no value");
/** It names what this round's alternative does not have. */
export const ABSENT: Error = new Error("the name has no value in this round");

export function variablesOf(...expressions: Expression[]): IntegerField[] {
  return [...new Set(expressions.flatMap(({ variables }) => variables))];
}

export function leavesOf(...expressions: Expression[]): Leaf[] {
  return expressions.flatMap(({ leaves }) => leaves);
}

export function isConstant({ variables, leaves }: Expression): boolean {
  return variables.length === 0 && leaves.length === 0;
}

export function constant(value: bigint): Expression {
  const range = exactly(value);
  return {
    text: String(value),
    variables: [],
    leaves: [],
    evaluate: () => value,
    interval: () => range,
    aimAt() {},
  };
}

/** What a stored value stands for. */
export function meaningOf({ spelling }: IntegerField, stored: bigint): bigint {
  return spelling?.meanings ? spelling.meanings[Number(stored)] : stored;
}

export function meaningsOf({ spelling }: IntegerField, stored: Range): Range {
  const meanings = spelling?.meanings?.slice(Number(stored.min), Number(stored.max) + 1);
  return meanings?.length ? meanings.map(exactly).reduce(hull) : stored;
}

/** There are several fields where the alternatives of a `one of` share the name. */
export function variable(...fields: IntegerField[]): Expression {
  const present = (scope: Scope): IntegerField => {
    for (const field of fields) if (scope.has(field)) return field;
    throw ABSENT;
  };
  return {
    text: fields[0].name,
    variables: fields,
    leaves: [{ redraw: (repairer) => repairer.redraw(present(repairer.scope)) }],
    evaluate(scope) {
      const field = present(scope);
      return meaningOf(field, scope.get(field));
    },
    interval: (domains) =>
      fields.length === 1
        ? meaningsOf(fields[0], domains[fields[0].id])
        : fields.map((field) => meaningsOf(field, domains[field.id])).reduce(hull),
    aimAt: (target, repairer) => repairer.move(present(repairer.scope), target),
  };
}
