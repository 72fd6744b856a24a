/** Questions about an input of a finished format. Each is the text of a `where` rule, and means just what that rule would. */

import { FormatError } from "../foundation/errors.js";
import { unlessThrown } from "../foundation/unless-thrown.js";
import { type Alternative, type Field, measuredBy, type Repeat } from "./items.js";
import type { Format } from "./model.js";
import type { ExpressionContext } from "./notation/context.js";
import { NotationLine } from "./notation/line.js";
import { everyTurn } from "./rules/where/loops.js";
import { allClauses, ConditionParser } from "./rules/where/parse.js";
import { attempt } from "./rules/where/repair.js";
import { parseWhere, type WhereRule } from "./rules/where/where.js";
import { Scope } from "./scope.js";
import type { Table } from "./table.js";

export interface Predicate {
  readonly text: string;
  /** The repeat in which its `where` line would stand. */
  readonly owner: Repeat;
  /** Where it is of one line of a `one of` alone, though others have its names too. */
  readonly alternative?: Alternative;
  /** False in a round that lacks one of its names. */
  holdsIn(round: Scope): boolean;
  holdsInSomeRound(input: Table): boolean;
  /** As a rule must. A round that lacks one of its names is passed over. */
  holdsInEveryRound(input: Table): boolean;
}

/** Parses texts as they would stand in one repeat. It gives nothing for what the notation refuses, such as the sum of words. */
export class PredicateParser {
  private readonly predicates = new Map<string, Predicate | undefined>();

  constructor(
    private readonly format: Format,
    private readonly owner: Repeat,
    private readonly alternative?: Alternative,
  ) {}

  predicate(text: string): Predicate | undefined {
    if (this.predicates.has(text)) return this.predicates.get(text);
    const rule = this.parse(text, parseWhere);
    return this.predicates.set(text, rule && this.predicateOf(rule)).get(text);
  }

  /** A real's value is times 10^decimals. */
  number(text: string): ((round: Scope) => bigint | undefined) | undefined {
    const number = this.parse(text, (_, parser) => parser.number());
    return number && ((round) => round.tryToEvaluate(number.expression));
  }

  /** For asking many questions of a small input. Each round works out a function such as `max(a)` only once for them all. */
  roundsOf(input: Table): Scope[] {
    const rounds: Scope[] = [];
    this.someRound(input, (round) => {
      rounds.push(round.copy());
      return false;
    });
    return rounds;
  }

  private predicateOf({ statement: { text, loops }, clauses, applies, isKept }: WhereRule): Predicate {
    const all = allClauses(clauses);
    const holdsIn = (round: Scope): boolean =>
      applies(round) && attempt(() => everyTurn(loops, round, () => round.tryToEvaluate(all) === 1n));
    return {
      text,
      owner: this.owner,
      alternative: this.alternative,
      holdsIn,
      holdsInSomeRound: (input) => this.someRound(input, holdsIn),
      holdsInEveryRound: (input) => !this.someRound(input, (round) => !isKept(round)),
    };
  }

  private someRound(input: Table, visit: (round: Scope) => boolean): boolean {
    const scope = new Scope(this.format.ranges);
    return scope.someRound(input, this.owner, () => visit(scope));
  }

  private parse<Parsed>(
    text: string,
    read: (context: ExpressionContext, parser: ConditionParser) => Parsed,
  ): Parsed | undefined {
    const { format, owner, alternative } = this;
    const context = { builder: format, owner, alternative, line: new NotationLine(text, 1), lines: [] };
    return unlessThrown(FormatError, () => read(context, new ConditionParser(context)));
  }
}

/** How a rule names the field, with indices such as `[i]`. What the input does not state is the length of something. */
export function nameInRules(field: Field, indices = ""): string {
  const measured = field.kind === "integer" && measuredBy(field);
  return measured ? `len(${measured.name}${indices})` : field.name + indices;
}
