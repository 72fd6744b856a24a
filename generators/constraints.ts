/** A format's bounds and rules, as tests of whether some ranges of its fields may still meet them. */

import { type Expression, isConstant, variablesOf } from "../problems/format/expressions/expression.js";
import {
  type Alternative,
  ancestry,
  type IntegerField,
  type Item,
  isVisible,
  isWithin,
  type Range,
  type Repeat,
} from "../problems/format/model.js";
import { intersect, isEmpty, maxOf } from "../problems/format/ranges.js";
import { type Budget, product } from "../problems/format/volume.js";

/** Something that must stay possible. It sees each field's domain, and may narrow that of its own field. */
export interface Constraint {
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

export function alternativeOf(field: IntegerField): Alternative | undefined {
  return [field, ...ancestry(field.owner)].find(({ alternative }) => alternative)?.alternative;
}

/** Whether the item is in the input, for all the values of the domains. The walk is inside `from` already. */
export function isSurelyThere(item: Item, domains: Range[], from: Repeat): boolean {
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

export function boundsConstraint(field: IntegerField): Constraint {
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

export function ruleConstraints(repeat: Repeat, ranges: readonly Range[]): Constraint[] {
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

export function tiedTo(field: IntegerField, constraints: Constraint[]): Constraint[] {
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
