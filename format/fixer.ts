/** Changes single values of an input on behalf of its rules, and counts the effort. */

import type { Random } from "../foundation/random.js";
import { isConstant, variablesOf } from "./expressions/expression.js";
import { EITHER } from "./expressions/logic.js";
import { type Expression, type Field, type IntegerField, isWithin, type Repeat } from "./items.js";
import type { Evaluated, Scope } from "./scope.js";
import { AND } from "./values/operators.js";
import { clamp, contains, intersect, isEmpty, minOf, type Range } from "./values/ranges.js";
import { meaningOf } from "./values/spelling.js";

/** Effort is counted in values visited, so that giving up does not depend on the machine. */
const BASE_EFFORT = 20_000;

const EFFORT_PER_VALUE = 16;

/** Changing a size loses values, so the values get this many passes to themselves. */
const PASSES_BEFORE_SIZES = 4;

/** Later attempts at a value reach further. If each of many values started from the first, that would take quadratic time. */
export const nextFirstAttempt = (lastAttempt: number): number => Math.max(0, lastAttempt - 3);

export interface RepairStyle {
  /** A value that must move goes no further than it must, goes a little further, or goes anywhere. */
  readonly moves: "nearest" | "near" | "anywhere";
  /** The share of the inequalities that are met exactly, even where they hold already. */
  readonly boundaryShare?: number;
  /** A value that is redrawn stays small. */
  readonly keepsSimple?: boolean;
  /** The rules of a large input can take seconds, which its search may not have. */
  isOutOfTime?(): boolean;
}

/** The values so far leave a later one no choice, or a rule no way to be met. It has no stack, since it is common. */
export class DeadEnd {
  constructor(readonly line?: number) {}
}

/** A part of an expression that stands for values of the input. It gives one of them another, for when aiming has failed. */
export type Leaf = (fixer: Fixer) => void;

export type Term = Extract<Expression, { kind: "term" }> &
  Evaluated & {
    readonly leaves: readonly Leaf[];
    aimAt(target: Range, fixer: Fixer): void;
  };

export type TermParts = Partial<Term> & Evaluated;

/**
 * The one maker of terms, so each can evaluate and aim itself, though the tree's own type cannot speak of inputs. Unless it
 * says otherwise, a term is a condition that depends on its operands alone, and cannot be aimed.
 */
export function term(name: string, parts: TermParts): Expression {
  const { operands = [], interval = () => EITHER } = parts;
  const derived = { text: name, variables: variablesOf(...operands), leaves: operands.flatMap(leavesOf) };
  return { views: [], aimAt() {}, ...derived, ...parts, kind: "term", name, operands, interval } as Term;
}

export function leavesOf(expression: Expression): readonly Leaf[] {
  if (expression.kind === "operation") return [expression.left, expression.right].flatMap(leavesOf);
  if (expression.kind === "variable")
    return [(fixer) => fixer.redraw(fixer.scope.present(expression.variables))];
  return expression.kind === "term" ? (expression as Term).leaves : [];
}

export class Fixer {
  /** How many values the rules have changed. */
  edits = 0;
  work = 0;
  pass = 0;
  /** Which operand to change first. */
  prefersLeft = false;
  protected line?: number;
  private effort = BASE_EFFORT;
  private nextLookAtClock = BASE_EFFORT;

  constructor(
    readonly scope: Scope,
    readonly random: Random,
    readonly style: RepairStyle,
    /** Only what lies within this repeat's present round may change. */
    protected round: Repeat,
  ) {}

  /** Changes values of the input to bring an expression within the target, or as near as they allow. */
  aim(expression: Expression, target: Range): void {
    const { scope, random } = this;
    if (expression.kind === "variable") this.move(scope.present(expression.variables), target);
    if (expression.kind === "term") (expression as Term).aimAt(target, this);
    if (expression.kind !== "operation") return;
    const { operator, left, right } = expression;
    const isMet = (part: Expression): boolean => contains(target, scope.evaluate(part));
    if (operator === AND) {
      for (const side of target.min === 0n && random.oneIn(2) ? [right, left] : [left, right])
        if (!isMet(expression) && !isMet(side)) this.aim(side, target);
      return;
    }
    for (const isLeft of this.prefersLeft ? [true, false] : [false, true]) {
      const [own, other] = isLeft ? [left, right] : [right, left];
      if (isConstant(own)) continue;
      const places = operator.aim(target, { own: scope.evaluate(own), other: scope.evaluate(other), isLeft });
      for (const place of places.length === 2 && random.oneIn(2) ? places.reverse() : places) {
        if (!isEmpty(place)) this.aim(own, place);
        if (isMet(expression)) return;
      }
    }
  }

  mayChange(field: Field): boolean {
    if (!isWithin(field.owner, this.round)) return false;
    if (field.kind === "text") return true;
    return (
      field.role !== "counter" &&
      (field.role !== "size" || field.owner !== this.round || this.pass >= PASSES_BEFORE_SIZES)
    );
  }

  /** Brings the present value of a field within a target, or as near as its range allows. */
  move(field: IntegerField, target: Range): void {
    const current = this.scope.get(field);
    if (!this.mayChange(field) || contains(target, meaningOf(field, current))) return;
    const range = this.rangeOf(field);
    if (isEmpty(range)) return;
    const meanings = field.spelling?.meanings;
    if (meanings) {
      const places = [...meanings.keys()].filter(
        (at) => contains(range, BigInt(at)) && contains(target, meanings[at]),
      );
      if (places.length > 0) this.set(field, BigInt(this.pick(places)));
    } else this.set(field, this.choose(range, target, current));
  }

  redraw(field: IntegerField, attempt = this.pass): void {
    const range = this.rangeOf(field);
    if (this.mayChange(field) && !isEmpty(range)) this.set(field, this.draw(range, attempt));
  }

  set(field: IntegerField, value: bigint): void {
    this.scope.set(field, value);
    this.noteEdit(field.name);
    if (field.unstated?.of === "alternative") this.scope.forget();
  }

  noteEdit(name: string): void {
    this.edits++;
    this.scope.noteEdit(name);
  }

  /** A possible value within the target, for one that lies outside it, or else the possible one that is nearest. */
  choose(possible: Range, target: Range, current: bigint): bigint {
    const range = intersect(possible, target);
    if (isEmpty(range)) return clamp(target.min, possible);
    const nearest = clamp(current, range);
    if (this.pass > 0 || this.style.moves === "nearest") return nearest;
    const { min, max } =
      this.style.moves === "near" ? intersect(range, { min: nearest - 3n, max: nearest + 3n }) : range;
    return min + this.random.belowBig(minOf(max - min + 1n, 2n ** 64n));
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return this.style.keepsSimple && this.pass === 0 ? choices[0] : this.random.pick(choices);
  }

  /** Any value of the range. A simple one strays further from zero with each attempt. */
  draw(range: Range, attempt: number): bigint {
    const simplest = clamp(0n, range);
    const reach = BigInt(attempt + 1);
    const { min, max } = this.style.keepsSimple
      ? intersect(range, { min: simplest - reach, max: simplest + reach })
      : range;
    const count = max - min + 1n;
    return min + (count < 2 ** 32 ? BigInt(this.random.below(Number(count))) : this.random.belowBig(count));
  }

  /** The input has this many more values, each of which may need some work. */
  allowFor(values: number): void {
    this.effort += EFFORT_PER_VALUE * values;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > this.effort) throw new DeadEnd(this.line);
    if (this.work < this.nextLookAtClock) return;
    this.nextLookAtClock = this.work + BASE_EFFORT;
    if (this.style.isOutOfTime?.()) throw new DeadEnd(this.line);
  }

  /** The round's own sizes may only fall, since a larger one could break a cap. */
  private rangeOf(field: IntegerField): Range {
    const range = this.scope.range(field);
    return field.role === "size" && field.owner === this.round
      ? { min: range.min, max: this.scope.get(field) }
      : range;
  }
}
