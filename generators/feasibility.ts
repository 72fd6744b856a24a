/**
 * Looks ahead, so that no integer is drawn that leaves a later one without a value. After
 * `l:1..n r:l+1..n`, for instance, l stays below n, and n above 1.
 */

import { intervalOf, variablesOf } from "../format/expressions/expression.js";
import {
  alternativeOf,
  type Expression,
  type IntegerField,
  isVisible,
  type Repeat,
  variesByRow,
} from "../format/items.js";
import type { Format } from "../format/model.js";
import type { Scope } from "../format/scope.js";
import { ANY, clamp, exactly, intersect, maxOf, minOf, type Range, trim } from "../format/values/ranges.js";
import { extentsOfField, product } from "../format/volume.js";
import { memoized } from "../foundation/memoized.js";
import { boundsConstraint, type Constraint, isSurelyThere, ruleConstraints, tiedTo } from "./constraints.js";

export const feasibilityOf = memoized((format: Format): Feasibility => new Feasibility(format));

export class Feasibility {
  /** False when the ranges and the rules contradict each other. */
  readonly isSatisfiable: boolean;
  /** The line of the last rule that ruled something out. */
  lastLine?: number;
  /** By field, the constraints that tie it to those still to be drawn, in the order of the input. */
  private readonly ahead: Constraint[][];
  /** By field, those that have their values by the time that it is drawn. */
  private readonly earlier: IntegerField[][];
  /** For each integer and text, the extents whose product is how many values it holds. */
  private readonly volumes: Expression[][];

  constructor(private readonly format: Format) {
    const { integers, texts, ranges, root } = format;
    const constraints = ruleConstraints(format);
    for (const field of integers.toReversed()) {
      const bounds = boundsConstraint(field);
      const { min, max } = ranges[field.id];
      const hasRoom =
        maxOf(min, intervalOf(field.low, ranges).max) <= minOf(max, intervalOf(field.high, ranges).min);
      const isNamed =
        variablesOf(field.low, field.high).length > 0 &&
        constraints.some(({ variables }) => variables.includes(field));
      if (!hasRoom || isNamed) constraints.unshift(bounds);
    }
    this.earlier = integers.map((field) =>
      integers.filter(
        (other) =>
          other.id < field.id &&
          isVisible(other, field.owner) &&
          (!other.alternative || other.alternative === alternativeOf(field)),
      ),
    );
    const unrepairable = constraints.filter(({ isRepairable }) => !isRepairable);
    this.ahead = integers.map((field) => {
      const all = tiedTo(field, constraints);
      const isCostly = field.role !== "size" && field.owner.parent && this.variesByRow(field, all);
      return isCostly ? tiedTo(field, unrepairable) : all;
    });
    this.volumes = [...integers, ...texts].map(extentsOfField);
    this.isSatisfiable = this.mayAllHold(constraints, [...ranges], root);
  }

  /** Whether a field has the same values to choose from in every row of a table. */
  isSteady(field: IntegerField): boolean {
    return !variesByRow(field) && !this.variesByRow(field, this.ahead[field.id]);
  }

  /** The values that a field may take now, as far as their ends go. It can be empty. */
  range(field: IntegerField, scope: Scope): Range {
    const range = scope.range(field);
    return this.ahead[field.id].length > 0 ? trim(range, this.test(field, scope)) : range;
  }

  /** Whether some value of a range may do. For a single value, that is close to exact. */
  test(field: IntegerField, scope: Scope): (part: Range) => boolean {
    const ahead = this.ahead[field.id];
    if (ahead.length === 0) return () => true;
    const needed = ahead.flatMap(({ variables }) => variables);
    const domains = this.domainsAt(field, scope, needed);
    return (part) => this.mayAllHold(ahead, domains.with(field.id, part), field.owner);
  }

  /** The part of a size's range with which no name holds more than `room` values. */
  within(room: bigint, field: IntegerField, range: Range, scope: Scope): Range {
    const volumes = this.volumes.filter((extents) => variablesOf(...extents).includes(field));
    const domains = this.domainsAt(field, scope, variablesOf(...volumes.flat()));
    const fits = (part: Range): boolean =>
      volumes.every((extents) => product(extents, domains.with(field.id, part), "min") <= room);
    return { min: range.min, max: clamp(trim(intersect(range, { ...ANY, max: room }), fits).max, range) };
  }

  private variesByRow(field: IntegerField, constraints: Constraint[]): boolean {
    const sameRow = this.earlier[field.id].filter(
      (other) => other.owner === field.owner && other !== field.alternative?.selector,
    );
    return constraints.some(({ variables }) => variables.some((other) => sameRow.includes(other)));
  }

  private domainsAt(field: IntegerField, scope: Scope, needed: IntegerField[]): Range[] {
    const domains = [...this.format.ranges];
    for (const other of this.earlier[field.id]) {
      // A whole column may be drawn before its rows have chosen their alternatives.
      if (other === field.alternative?.selector)
        domains[other.id] = exactly(BigInt(field.alternative.number));
      else if (needed.includes(other)) domains[other.id] = exactly(scope.get(other));
    }
    return domains;
  }

  private mayAllHold(constraints: Constraint[], domains: Range[], from: Repeat): boolean {
    for (const { about, line, mayHold } of constraints) {
      if (mayHold(domains) || !isSurelyThere(about, domains, from)) continue;
      this.lastLine = line ?? this.lastLine;
      return false;
    }
    return true;
  }
}
