/** The `for i in 1..n` clauses of a rule. */

import { intervalOf, variablesOf, widthBetween } from "../../expressions/expression.js";
import { EITHER, FALSE } from "../../expressions/logic.js";
import { type Fixer, leavesOf, term } from "../../fixer.js";
import { type Expression, isCounter, type Loop } from "../../items.js";
import type { ExpressionContext } from "../../notation/context.js";
import type { Scope } from "../../scope.js";
import { hull } from "../../values/ranges.js";
import type { ConditionParser } from "./parse.js";

/** The condition names these variables, so they are parsed first, though they are written last. */
export function parseLoops({ builder, line }: ExpressionContext, parser: ConditionParser): Loop[] {
  const loops: Loop[] = [];
  while (line.takeWord("for")) {
    const complain = line.mark();
    const isSome = line.take(/some(?=\s+\w+\s+in\b)/) !== undefined;
    if (!isSome && loops.at(-1)?.isSome) complain("expected every `for some` to come last");
    const name = line.expect(/[A-Za-z_]\w*/, "a name after `for`");
    const isTaken = builder.named.get(name)?.some((field) => !isCounter(field));
    if (isTaken || parser.counters.has(name)) complain(`${name} is already declared; expected a new name`);
    line.expect(/in\b/, "`in`, as in `for i in 1..n`");
    const low = parser.number();
    line.expect("..", "`..` between the ends of a range");
    const high = parser.number();
    if (low.decimals + high.decimals > 0) complain("expected whole numbers for the ends of this range");

    const depth = loops.length;
    const value = term(name, {
      variables: variablesOf(low.expression, high.expression),
      // It varies, and yet no value of the input can change it.
      leaves: [() => {}],
      evaluate: ({ counters }) => counters[depth],
      interval: (domains) => hull(intervalOf(low.expression, domains), intervalOf(high.expression, domains)),
    });
    loops.push({ name, value, isSome, low: low.expression, high: high.expression });
    parser.counters.set(name, { value, turns: widthBetween(loops[depth]) });
  }
  return loops;
}

/** Sets the variables to each of their values in turn, for as long as `visit` says yes. Says whether it always did. */
export function everyTurn(
  loops: readonly Loop[],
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

/** That the condition holds in some turn of the loop at this depth. */
export function someTurn(loop: Loop, depth: number, condition: Expression): Expression {
  const { name, value: counter, low, high } = loop;
  const chooseTurn = ({ scope, random }: Fixer): boolean => {
    const [first, last] = [scope.evaluate(low), scope.evaluate(high)];
    if (first <= last)
      scope.counters[depth] = random.oneIn(2)
        ? first + random.belowBig(last - first + 1n)
        : random.pick([first, last]);
    return first <= last;
  };
  return term("some", {
    operands: [counter, low, high, condition],
    text: `${condition.text} for some ${name} in ${low.text}..${high.text}`,
    leaves: leavesOf(condition).map((leaf) => (fixer) => chooseTurn(fixer) && leaf(fixer)),
    evaluate(scope) {
      for (let value = scope.evaluate(low), last = scope.evaluate(high); value <= last; value++) {
        scope.counters[depth] = value;
        if (scope.tryToEvaluate(condition) === 1n) return 1n;
      }
      return 0n;
    },
    interval: (domains) => (intervalOf(low, domains).min > intervalOf(high, domains).max ? FALSE : EITHER),
    aimAt: (target, fixer) => chooseTurn(fixer) && fixer.aim(condition, target),
  });
}
