/** `where`: a condition that holds in each round of its repeat, for each value of its `for` variables. */

import { MAX_RULE_STEPS } from "../../../foundation/limits.js";
import { widthBetween } from "../../expressions/expression.js";
import { compared, either } from "../../expressions/logic.js";
import { alternativeOf, type Expression, type Loop } from "../../items.js";
import type { Context, ExpressionContext, RuleSyntax } from "../../notation/context.js";
import type { RuleStatement } from "../../rule.js";
import type { Scope } from "../../scope.js";
import { maxOf } from "../../values/ranges.js";
import { extentsOf, largestVolume } from "../../volume.js";
import { parseLoops, someTurn } from "./loops.js";
import type { Clause } from "./operands.js";
import { allClauses, ConditionParser } from "./parse.js";
import { holdsThroughout, repairClause } from "./repair.js";

const UP_TO_FOR = /(?:"(?:[^"\\]|\\.)*"|[^"#])*?(?=\bfor\s+[A-Za-z_]\w*\s)/;

export interface WhereRule {
  readonly statement: Extract<RuleStatement, { kind: "where" }>;
  readonly clauses: Clause[];
  /** Those of `for some` too. */
  readonly allLoops: Loop[];
  /** False in a round that it passes over. */
  applies(scope: Scope): boolean;
  /** Where it is not, the scope's counters are left at the turn that breaks it. */
  isKept(scope: Scope): boolean;
}

/** Parses what follows the word. */
export function parseWhere(context: ExpressionContext, parser: ConditionParser): WhereRule {
  const { line, alternative } = context;
  const start = line.at;
  const allLoops = line.take(UP_TO_FOR) === undefined ? [] : parseLoops(context, parser);
  const loops = allLoops.filter(({ isSome }) => !isSome);
  const loopsEnd = line.at;
  line.at = start;
  const clauses = withSomeTurns(parser.clauses(), allLoops);
  if (allLoops.length > 0 && line.sees(/for\b/)) line.at = loopsEnd;
  line.expectEnd();

  const conditions = clauses.map(({ condition }) => condition);
  const scalars = parser.scalars.filter((fields) => fields[0].alternative);
  const applies = (scope: Scope): boolean =>
    scope.has({ alternative }) && scalars.every((fields) => fields.some((field) => scope.has(field)));
  return {
    statement: { kind: "where", text: line.since(start), loops, conditions, alternative, scalars },
    clauses,
    allLoops,
    applies,
    isKept: (scope) => !applies(scope) || conditions.every((one) => holdsThroughout(one, loops, scope)),
  };
}

export const where: RuleSyntax = {
  word: "where",
  line(context) {
    const { builder, line, owner } = context;
    const [parser, complain] = [new ConditionParser(context), line.mark()];
    const { statement, clauses, allLoops, applies, isKept } = parseWhere(context, parser);
    const { text, loops, conditions, alternative, scalars } = statement;
    builder.lastChecks.push(() => {
      const steps = stepsOf(context, allLoops, parser);
      if (steps > MAX_RULE_STEPS)
        complain(
          `this rule takes ${steps} steps at full size, past the limit of ${MAX_RULE_STEPS}; expected a function such as \`distinct\`, \`sorted\` or \`count\` instead of a loop`,
        );
    });
    const isAlways = !alternative && scalars.length === 0;

    builder.addRule(owner, {
      line: line.number,
      statement,
      conditions: isAlways ? conditions.flatMap((condition) => lookAheadFor(condition, loops)) : [],
      checker: (scope, fail) => () => () => {
        if (isKept(scope)) return;
        const turn = loops
          .map(({ name }, depth) => ` ${depth ? "and" : "for"} ${name} = ${scope.counters[depth]}`)
          .join("");
        fail(`the rule \`${text}\`, on line ${line.number} of the format, does not hold${turn}`);
      },
      repairRound: (fixer) =>
        !applies(fixer.scope) || clauses.filter((clause) => !repairClause(clause, loops, fixer)).length === 0,
    });
  },
};

/** Under `for some`, the clauses must hold in one and the same turn, so they become one. */
function withSomeTurns(clauses: Clause[], loops: Loop[]): Clause[] {
  if (!loops.at(-1)?.isSome) return clauses;
  const condition = loops.reduceRight(
    (inner, loop, depth) => (loop.isSome ? someTurn(loop, depth, inner) : inner),
    allClauses(clauses),
  );
  return [{ condition }];
}

/** What a clause asks of the sizes. With `for`, it asks nothing where there are no turns. */
function lookAheadFor(condition: Expression, loops: readonly Loop[]): Expression[] {
  if (condition.variables.some(alternativeOf)) return [];
  return [loops.reduce((all, loop) => either(compared(loop.low, ">", loop.high), all), condition)];
}

/** In the largest input. */
function stepsOf({ builder, owner }: Context, loops: Loop[], { scans }: ConditionParser): bigint {
  const turns = extentsOf(owner, ...loops.map(widthBetween));
  const costs = scans.map(({ view, isShared }) => [
    ...(isShared ? extentsOf(view.anchor) : turns),
    ...view.open,
  ]);
  return [turns, ...costs].map((extents) => largestVolume(extents, builder)).reduce(maxOf);
}
