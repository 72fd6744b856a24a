/** Repairs one clause of a rule: by aiming its values at it, and failing that by redrawing the values that it names. */

import { TRUE } from "../../expressions/logic.js";
import { type Fixer, leavesOf } from "../../fixer.js";
import type { Expression, Loop } from "../../items.js";
import { ABSENT, type Scope } from "../../scope.js";
import { UNDEFINED } from "../../values/operators.js";
import { maxOf, minOf } from "../../values/ranges.js";
import { everyTurn } from "./loops.js";
import type { Clause } from "./operands.js";
import { sequenceOf } from "./sequence.js";

const REDRAWS = 6;

/** A condition with no value does not hold. One that names what a round lacks passes over that round. */
export function attempt(task: () => boolean): boolean {
  try {
    return task();
  } catch (error) {
    if (error === ABSENT || error === UNDEFINED) return error === ABSENT;
    throw error;
  }
}

const holds = (condition: Expression, scope: Scope): boolean =>
  attempt(() => scope.evaluate(condition) === 1n);

export const holdsThroughout = (condition: Expression, loops: readonly Loop[], scope: Scope): boolean =>
  attempt(() => everyTurn(loops, scope, () => holds(condition, scope)));

function aim(condition: Expression, fixer: Fixer): boolean {
  return attempt(() => {
    fixer.aim(condition, TRUE);
    return fixer.scope.evaluate(condition) === 1n;
  });
}

/** Says whether it held already. */
export function repairClause(clause: Clause, loops: readonly Loop[], fixer: Fixer): boolean {
  const { condition, boundary, order } = clause;
  const { scope, random } = fixer;
  const edits = fixer.edits;
  const isChain = order && loops.length === 1 && fixer.pass === 0 && !fixer.style.keepsSimple;
  if (isChain && !holdsThroughout(condition, loops, scope)) attempt(() => arrange(order, fixer));
  const { boundaryShare } = fixer.style;
  const seeksBoundary = boundary && fixer.pass === 0 && boundaryShare;

  let [held, failures] = [true, 0];
  let previous: bigint[] | undefined;
  const fixTurn = (): boolean => {
    if (seeksBoundary && random.oneIn(1 / boundaryShare) && !holds(boundary, scope)) aim(boundary, fixer);
    fixer.spend(0.5);
    if (holds(condition, scope)) return true;
    held = false;
    fixer.spend(1);
    let isFixed = aim(condition, fixer);
    const leaves = isFixed ? [] : leavesOf(condition);
    for (let redraws = 0; !isFixed && redraws < REDRAWS && failures < 100 && leaves.length > 0; redraws++) {
      isFixed = attempt(() => {
        random.pick(leaves)(fixer);
        return holds(condition, scope) || aim(condition, fixer);
      });
    }
    if (!isFixed) failures++;
    // A sweep should change the value ahead of it. If it has broken the turn behind it, that is the other operand.
    if (previous && !holdsAt(previous, condition, scope)) fixer.prefersLeft = !fixer.prefersLeft;
    previous = loops.length > 0 ? [...scope.counters] : undefined;
    return true;
  };
  // What a sweep in one direction pushes up against the end of a range, one in the other pulls back.
  const hasLoops = attempt(() => everyTurn(loops, scope, fixTurn, fixer.pass % 2 === 1));
  return hasLoops && held && fixer.edits === edits;
}

function holdsAt(counters: bigint[], condition: Expression, scope: Scope): boolean {
  const present = scope.counters.splice(0, counters.length, ...counters);
  const result = holds(condition, scope);
  scope.counters.splice(0, counters.length, ...present);
  return result;
}

/**
 * A sweep would push each value past the one before, until all are at the top. Sorting keeps their spread. The scope is at
 * one of the rule's turns, whose indices show which way the order runs.
 */
function arrange({ smaller, larger, isStrict }: NonNullable<Clause["order"]>, fixer: Fixer): boolean {
  const { scope } = fixer;
  const views =
    smaller.name === larger.name
      ? [smaller]
      : [smaller, larger].sort((a, b) => a.fields[0].slot - b.fields[0].slot);
  if (!views.every(({ fields }) => fixer.mayChange(fields[0]))) return false;
  const columns = views.map((view) => sequenceOf(view.at([]), scope));
  const [rows, width] = [Math.min(...columns.map(({ length }) => length)), columns.length];
  if (rows === 0) return false;
  const values = new BigInt64Array(rows * width)
    .map((_, at) => columns[at % width].get(Math.floor(at / width)))
    .sort();

  // Equal values move apart: upwards, and then back down from the top of the range.
  const gap = (at: number): bigint => (isStrict && at % width === 0 ? 1n : 0n);
  const top = columns[width - 1].range(rows - 1).max;
  for (let at = 1; at < values.length; at++)
    values[at] = minOf(top, maxOf(values[at], values[at - 1] + gap(at)));
  for (let at = values.length - 1; at > 0; at--) values[at - 1] = minOf(values[at - 1], values[at] - gap(at));

  const isRising = scope.evaluate(smaller.indices[0]) < scope.evaluate(larger.indices[0]);
  for (const [at, value] of values.entries()) {
    const row = Math.floor(at / width);
    columns[at % width].set(isRising ? row : rows - 1 - row, value, fixer);
  }
  return true;
}
