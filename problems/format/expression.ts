/** Bounds, lengths and conditions. Nothing outside this file knows what one is made of. */
import type { IntegerField, Range } from "./model.js";
import { ANY, exactly, intersect } from "./ranges.js";
import type { Scope } from "./scope.js";

export interface Expression {
  readonly text: string;
  readonly variables: readonly IntegerField[];
  evaluate(scope: Scope): bigint;
  /** All that it can be while each variable keeps to its domain. Domains go by the variables' ids. */
  interval(domains: readonly Range[]): Range;
  /** Cuts from the domains what would take it outside the target. A domain may be left empty. */
  narrow(target: Range, domains: Range[]): void;
}

export function variablesOf(...expressions: Expression[]): IntegerField[] {
  return [...new Set(expressions.flatMap(({ variables }) => variables))];
}

export function isConstant({ variables }: Expression): boolean {
  return variables.length === 0;
}

export function constant(value: bigint): Expression {
  const range = exactly(value);
  return { text: String(value), variables: [], evaluate: () => value, interval: () => range, narrow() {} };
}

export function variable(field: IntegerField): Expression {
  field.referenced = true;
  return {
    text: field.name,
    variables: [field],
    evaluate: (scope) => scope.get(field),
    interval: (domains) => domains[field.id],
    narrow(target, domains) {
      domains[field.id] = intersect(domains[field.id], target);
    },
  };
}

export function shifted(base: Expression, by: bigint): Expression {
  const moved = ({ min, max }: Range, step: bigint): Range => ({ min: min + step, max: max + step });
  if (isConstant(base)) return constant(base.interval([]).min + by);
  return {
    text: `${base.text}${by > 0n ? "+" : ""}${by || ""}`,
    variables: base.variables,
    evaluate: (scope) => base.evaluate(scope) + by,
    interval: (domains) => moved(base.interval(domains), by),
    narrow: (target, domains) => base.narrow(moved(target, -by), domains),
  };
}

/** The values of one variable that keep an expression within a target. */
export function solveFor(
  field: IntegerField,
  of: Expression,
  target: Range,
  domains: readonly Range[],
): Range {
  const narrowed = domains.with(field.id, ANY);
  of.narrow(target, narrowed);
  return narrowed[field.id];
}
