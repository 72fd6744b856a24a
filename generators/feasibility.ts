/**
 * Looks ahead, so that no integer is drawn that leaves a later one without a value. After
 * `l:1..n r:l+1..n`, for instance, l stays below n, and n above 1.
 */

import { type Expression, variable, variablesOf } from "../problems/format/expression.js";
import type { Format, IntegerField, Range } from "../problems/format/model.js";
import { ANY, exactly, intersect, isEmpty, maxOf, minOf } from "../problems/format/ranges.js";
import type { Inequality } from "../problems/format/rule.js";
import type { Scope } from "../problems/format/scope.js";
import { extentsOf, largestWithin } from "../problems/format/volume.js";

const known = new WeakMap<Format, Feasibility>();

export function feasibilityOf(format: Format): Feasibility {
  const feasibility = known.get(format) ?? new Feasibility(format);
  known.set(format, feasibility);
  return feasibility;
}

export class Feasibility {
  /** False when the ranges contradict each other. */
  readonly isSatisfiable: boolean;
  /** Each field's range, less what no valid input has. */
  private readonly domains: Range[];
  /** By field, the inequalities that tie it to those still to be drawn. */
  private readonly ahead: Inequality[][];
  /** For each integer and text, the extents whose product is how many values it holds. */
  private readonly volumes: Expression[][];

  constructor(private readonly format: Format) {
    const { integers, texts, rules, ranges } = format;
    const inequalities = rules.flatMap(({ requires = [] }) => requires);
    for (const field of integers.toReversed()) {
      const { low, high } = field;
      const { min, max } = ranges[field.id];
      const hasRoom = maxOf(min, low.interval(ranges).max) <= minOf(max, high.interval(ranges).min);
      if (hasRoom && !inequalities.some((pair) => variablesOf(...pair).includes(field))) continue;
      inequalities.push([low, variable(field)], [variable(field), high]);
    }
    this.domains = propagate(inequalities, [...ranges]);
    this.isSatisfiable = !this.domains.some(isEmpty);
    this.ahead = integers.map((field) => tiedTo(field, inequalities));
    this.volumes = [
      ...integers.map(({ owner }) => extentsOf(owner)),
      ...texts.map(({ owner, rows, columns }) => extentsOf(owner, rows, columns)),
    ];
  }

  /** The values that a field may take now. It can be empty. */
  range(field: IntegerField, scope: Scope): Range {
    const ahead = this.ahead[field.id];
    let range = intersect(this.domains[field.id], scope.range(field));
    if (ahead.length > 0) range = intersect(range, propagate(ahead, this.domainsAt(field, scope))[field.id]);
    for (const { narrows } of this.format.rules) {
      if (!narrows?.fields.includes(field)) continue;
      range = intersect(range, narrows.range(field, this.domainsAt(field, scope).with(field.id, range)));
    }
    return range;
  }

  /** The largest that a size can be if no name is to hold more than `room` values. */
  within(room: bigint, field: IntegerField, scope: Scope): bigint {
    const domains = this.domainsAt(field, scope);
    return this.volumes.map((extents) => largestWithin(room, extents, field, domains)).reduce(minOf, room);
  }

  /** The fields before this one have their values by now. */
  private domainsAt(field: IntegerField, scope: Scope): Range[] {
    return this.format.integers.map((other) => {
      const value = other.id < field.id ? scope.get(other) : undefined;
      return value === undefined ? this.domains[other.id] : exactly(value);
    });
  }
}

function tiedTo(field: IntegerField, inequalities: Inequality[]): Inequality[] {
  const tied = new Set<Inequality>();
  const undrawn = new Set([field]);
  for (const next of undrawn) {
    for (const pair of inequalities.filter((other) => variablesOf(...other).includes(next))) {
      tied.add(pair);
      for (const other of variablesOf(...pair)) if (other.id > field.id) undrawn.add(other);
    }
  }
  return [...tied];
}

/** Narrows the domains in place, until a round changes nothing. */
function propagate(inequalities: Inequality[], domains: Range[]): Range[] {
  for (let round = 0; round <= inequalities.length; round++) {
    const before = [...domains];
    for (const [small, large] of inequalities) {
      small.narrow({ ...ANY, max: large.interval(domains).max }, domains);
      large.narrow({ ...ANY, min: small.interval(domains).min }, domains);
    }
    if (domains.every(({ min, max }, id) => min === before[id].min && max === before[id].max)) break;
  }
  return domains;
}
