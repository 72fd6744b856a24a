/** A format's bounds and rules, as tests of whether some ranges of its fields may still meet them. */

import { intervalOf, isConstant, spanOf, variablesOf } from "../format/expressions/expression.js";
import {
  ancestry,
  type Expression,
  type IntegerField,
  type Item,
  isVisible,
  isWithin,
  type Repeat,
} from "../format/items.js";
import type { Format } from "../format/model.js";
import type { Cap } from "../format/rule.js";
import { intersect, isEmpty, maxOf, type Range } from "../format/values/ranges.js";
import { product } from "../format/volume.js";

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

/** Whether the item is in the input, for all the values of the domains. The walk is inside `from` already. */
export function isSurelyThere(item: Item, domains: Range[], from: Repeat): boolean {
  if (item.kind === "repeat" && isWithin(from, item)) return true;
  const taken = item.alternative && domains[item.alternative.selector.id];
  if (taken && (taken.min !== taken.max || Number(taken.min) !== item.alternative?.number)) return false;
  if (item.kind !== "repeat") return isSurelyThere(item.owner, domains, from);
  return (
    intervalOf(item.count, domains).min > 0n && (!item.parent || isSurelyThere(item.parent, domains, from))
  );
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
      const range = intersect(domains[id], spanOf(field, domains));
      if (!isEmpty(range)) domains[id] = range;
      return !isEmpty(range);
    },
  };
}

export function ruleConstraints(format: Format, repeat = format.root): Constraint[] {
  const constraints: Constraint[] = [];
  for (const { line, conditions = [], preconditions = [], cap, repairRound } of format.rulesOf[repeat.id]) {
    const possibleIn = (about: Repeat, condition: Expression): Constraint => ({
      line,
      about,
      round: about,
      isRepairable: repairRound !== undefined,
      variables: [...condition.variables, ...conditionsOn(about)],
      mayHold: (domains) => intervalOf(condition, domains).max > 0n,
    });
    const around = repeat.alternative ? repeat : (repeat.parent ?? repeat);
    for (const condition of conditions) constraints.push(possibleIn(repeat, condition));
    for (const condition of preconditions) constraints.push(possibleIn(around, condition));
    if (cap) constraints.push({ ...capConstraint(cap, repeat, format), line });
  }
  for (const item of repeat.body)
    if (item.kind === "repeat") constraints.push(...ruleConstraints(format, item));
  return constraints;
}

/** Every round gets an equal share, so their sum is within the cap too. Rows that hold nothing count as one value. */
function capConstraint({ counts, factors, limit, periods }: Cap, repeat: Repeat, format: Format): Constraint {
  const extents = [...counts, ...factors];
  const most = intervalOf(limit, format.ranges).max;
  return {
    about: ancestry(repeat)[periods.length - 1] ?? format.root,
    variables: variablesOf(...extents, limit),
    mayHold: (domains) =>
      product(extents, domains, "min") <= most &&
      (isConstant(limit) ||
        extents.reduce((total, extent) => total * maxOf(0n, intervalOf(extent, domains).min), 1n) <=
          intervalOf(limit, domains).max),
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
