/** The `for i in 1..n` clauses of a rule. */

import { intervalOf, variablesOf, widthBetween } from "../../expressions/expression.js";
import { type Bounded, isCounter } from "../../items.js";
import { term } from "../../mender.js";
import type { Context } from "../../notation/context.js";
import type { Scope } from "../../scope.js";
import { hull } from "../../values/ranges.js";
import type { ConditionParser } from "./parse.js";

export interface Loop extends Bounded {
  readonly name: string;
}

/** The condition names these variables, so they are parsed first, though they are written last. */
export function parseLoops({ builder, line }: Context, parser: ConditionParser): Loop[] {
  const loops: Loop[] = [];
  while (line.takeWord("for")) {
    const complain = line.mark();
    const name = line.expect(/[A-Za-z_]\w*/, "a name after `for`");
    const isTaken = builder.named.get(name)?.some((field) => !isCounter(field));
    if (isTaken || parser.counters.has(name)) complain(`${name} is already declared; expected a new name`);
    line.expect(/in\b/, "`in`, as in `for i in 1..n`");
    const low = parser.number();
    line.expect("..", "`..` between the ends of a range");
    const high = parser.number();
    if (low.decimals + high.decimals > 0) complain("expected whole numbers for the ends of this range");

    const depth = loops.push({ name, low: low.expression, high: high.expression }) - 1;
    const value = term({
      name,
      lists: [],
      operands: [],
      text: name,
      variables: variablesOf(low.expression, high.expression),
      // It varies, and yet no value of the input can change it.
      leaves: [() => {}],
      evaluate: ({ counters }) => counters[depth],
      interval: (domains) => hull(intervalOf(low.expression, domains), intervalOf(high.expression, domains)),
      aimAt() {},
    });
    parser.counters.set(name, { value, turns: widthBetween(loops[depth]) });
  }
  return loops;
}

/** Sets the variables to each of their values in turn, for as long as `visit` says yes. Says whether it always did. */
export function everyTurn(
  loops: Loop[],
  scope: Scope,
  visit: () => boolean,
  isBackwards = false,
  depth = 0,
): boolean {
  if (depth === loops.length) return visit();
  const [low, high] = [scope.evaluate(loops[depth].low), scope.evaluate(loops[depth].high)];
  for (let value = isBackwards ? high : low; value >= low && value <= high; value += isBackwards ? -1n : 1n) {
    scope.counters[depth] = value;
    if (!everyTurn(loops, scope, visit, isBackwards, depth + 1)) return false;
  }
  return true;
}
