/**
 * Looks ahead, so that no integer is drawn that leaves a later one without a value. After
 * `l:1..n r:l+1..n`, for instance, l stays below n, and n above 1.
 */

import { type Expression, isConstant, variablesOf } from "../problems/format/expressions/expression.js";
import {
  type Alternative,
  ancestry,
  type Format,
  type IntegerField,
  type Item,
  isVisible,
  isWithin,
  type Range,
  type Repeat,
  variesByRow,
} from "../problems/format/model.js";
import { ANY, clamp, exactly, intersect, isEmpty, maxOf, minOf, trim } from "../problems/format/ranges.js";
import type { Scope } from "../problems/format/scope.js";
import { type Budget, extentsOf, product } from "../problems/format/volume.js";

/** Something that must stay possible. It sees each field's domain, and may narrow that of its own field. */
interface Constraint {
  readonly variables: readonly IntegerField[];
  readonly field?: IntegerField;
  /** The item whose rounds it is about. It asks nothing where there may be none. */
  readonly about: Item;
  readonly line?: number;
  /** A repair can meet it afterwards, which is quicker than looking ahead in every round. */
  readonly isRepairable?: boolean;
  /** It is a condition on each round of this repeat. A value deeper down is one of many to it, and says little. */
  readonly round?: Repeat;
  mayHold(domains: Range[]): boolean;
}

const known = new WeakMap<Format, Feasibility>();

export function feasibilityOf(format: Format): Feasibility {
  const feasibility = known.get(format) ?? new Feasibility(format);
  known.set(format, feasibility);
  return feasibility;
}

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
    const constraints = ruleConstraints(root, ranges);
    for (const field of integers.toReversed()) {
      const bounds = boundsConstraint(field);
      const { min, max } = ranges[field.id];
      const hasRoom =
        maxOf(min, field.low.interval(ranges).max) <= minOf(max, field.high.interval(ranges).min);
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
    this.ahead = integers.map((field) => {
      const all = tiedTo(field, constraints);
      const isCostly = field.role !== "size" && field.owner.parent && this.variesByRow(field, all);
      return isCostly
        ? tiedTo(
            field,
            constraints.filter(({ isRepairable }) => !isRepairable),
          )
        : all;
    });
    this.volumes = [
      ...integers.map(({ owner }) => extentsOf(owner)),
      ...texts.map(({ owner, rows, columns }) => extentsOf(owner, rows, columns)),
    ];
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
    const domains = this.domainsAt(
      field,
      scope,
      ahead.flatMap(({ variables }) => variables),
    );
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

function alternativeOf(field: IntegerField): Alternative | undefined {
  return [field, ...ancestry(field.owner)].find(({ alternative }) => alternative)?.alternative;
}

/** Whether the item is in the input, for all the values of the domains. The walk is inside `from` already. */
function isSurelyThere(item: Item, domains: Range[], from: Repeat): boolean {
  if (item.kind === "repeat" && isWithin(from, item)) return true;
  const taken = item.alternative && domains[item.alternative.selector.id];
  if (taken && (taken.min !== taken.max || Number(taken.min) !== item.alternative?.number)) return false;
  if (item.kind !== "repeat") return isSurelyThere(item.owner, domains, from);
  return item.count.interval(domains).min > 0n && (!item.parent || isSurelyThere(item.parent, domains, from));
}

/** What decides whether the item is in the input. */
function conditionsOn(item: Item): IntegerField[] {
  const path = item.kind === "repeat" ? ancestry(item) : [...ancestry(item.owner), item];
  return path.flatMap((part) => [
    ...(part.kind === "repeat" ? part.count.variables : []),
    ...(part.alternative ? [part.alternative.selector] : []),
  ]);
}

function boundsConstraint(field: IntegerField): Constraint {
  const { id, low, high } = field;
  return {
    field,
    about: field,
    variables: [field, ...variablesOf(low, high), ...conditionsOn(field)],
    mayHold(domains) {
      const range = intersect(domains[id], {
        min: low.interval(domains).min,
        max: high.interval(domains).max,
      });
      if (!isEmpty(range)) domains[id] = range;
      return !isEmpty(range);
    },
  };
}

function ruleConstraints(repeat: Repeat, ranges: readonly Range[]): Constraint[] {
  const own = repeat.rules.flatMap(
    ({ line, conditions = [], preconditions = [], budget, repairRound }): Constraint[] => {
      const possible = (condition: Expression, about: Repeat): Constraint => ({
        line,
        about,
        round: about,
        isRepairable: repairRound !== undefined,
        variables: [...condition.variables, ...conditionsOn(about)],
        mayHold: (domains) => condition.interval(domains).max > 0n,
      });
      return [
        ...conditions.map((condition) => possible(condition, repeat)),
        ...preconditions.map((condition) =>
          possible(condition, repeat.alternative ? repeat : (repeat.parent ?? repeat)),
        ),
        ...(budget
          ? [
              {
                ...budgetConstraint(budget, ranges),
                line,
                about: ancestry(repeat)[budget.periods.length - 1] ?? rootOf(repeat),
              },
            ]
          : []),
      ];
    },
  );
  return [
    ...own,
    ...repeat.body.flatMap((item) => (item.kind === "repeat" ? ruleConstraints(item, ranges) : [])),
  ];
}

const rootOf = (repeat: Repeat): Repeat => (repeat.parent ? rootOf(repeat.parent) : repeat);

/** Every round gets an equal share, so their sum is within the budget too. Rows that hold nothing count as one value. */
function budgetConstraint(
  { counts, factors, limit }: Budget,
  ranges: readonly Range[],
): Pick<Constraint, "variables" | "mayHold"> {
  const extents = [...counts, ...factors];
  const most = limit.interval(ranges).max;
  return {
    variables: variablesOf(...extents, limit),
    mayHold: (domains) =>
      product(extents, domains, "min") <= most &&
      (isConstant(limit) ||
        extents.reduce((total, extent) => total * maxOf(0n, extent.interval(domains).min), 1n) <=
          limit.interval(domains).max),
  };
}

function tiedTo(field: IntegerField, constraints: Constraint[]): Constraint[] {
  // The bounds of what is drawn already have no more to say.
  const open = constraints.filter(
    ({ field: own, round }) => (!own || own.id > field.id) && (!round || isVisible(field, round)),
  );
  const tied = new Set<Constraint>();
  const undrawn = new Set([field]);
  for (const next of undrawn) {
    for (const constraint of open.filter(({ variables }) => variables.includes(next))) {
      tied.add(constraint);
      for (const other of constraint.variables) if (other.id > field.id) undrawn.add(other);
    }
  }
  return open.filter((constraint) => tied.has(constraint));
}
