/** `sum n*m <= 2e5`: a cap on a total over all repeats. A limit that names a round's own value holds within that round. */

import { isConstant, lowestValue, variablesOf } from "../expressions/expression.js";
import {
  type Expression,
  type Field,
  type IntegerField,
  isVisible,
  isWithin,
  type Repeat,
} from "../items.js";
import { ArithmeticParser } from "../notation/arithmetic.js";
import type { RuleSyntax } from "../notation/context.js";
import type { Complaint } from "../notation/line.js";
import { quantityOf } from "../notation/names.js";
import { aligned, type Quantity, quantity } from "../notation/quantity.js";
import type { Rule } from "../rule.js";
import type { Place } from "../table.js";
import { extentsOf, product } from "../volume.js";

/** Here a list's name stands for each of its values in turn. */
class TermParser extends ArithmeticParser {
  protected override isSingle(): boolean {
    return true;
  }

  protected override lengthOf(fields: Field[], complain: Complaint): Quantity {
    const [{ kind, name, owner }] = fields;
    return kind === "integer" && owner.name === name ? quantity(owner.count) : quantityOf(fields, complain);
  }
}

export const sum: RuleSyntax = {
  word: "sum",
  line(context) {
    const { builder, line } = context;
    const complain = line.mark();
    const term = new TermParser(context).number();
    line.expect(/<=|≤/, "`<=`");
    const most = new TermParser(context).number();
    line.expectEnd();
    const [each, limit, decimals] = aligned(term, most);
    if (isConstant(each)) complain("expected a name to add up");

    const [owner, period] = [each, limit].map(({ variables }) => innermost(variables, builder.root));
    if (!variablesOf(each, limit).every((field) => isVisible(field, owner)))
      complain("expected names from one repeat, or from those around it");
    const isLate = ({ id }: IntegerField): boolean =>
      each.variables.some((field) => field.owner === owner && field.id < id);
    if (period !== owner && limit.variables.some(isLate))
      complain(
        "expected the limit's names to come before the repeat. For later ones, use `where sum(…) <= …`",
      );
    const { text } = term.expression;
    if (lowestValue(each, builder.ranges) < 0n) complain(`${text} can be negative, so it cannot be capped`);

    const periods = extentsOf(period);
    const factors = (decimals === 0 && term.factors) || [each];
    const cap = { periods, counts: extentsOf(owner).slice(periods.length), factors, limit };
    const smallest = product([...cap.counts, ...factors], builder.ranges, "min");
    if (smallest > builder.interval(limit).max)
      complain(`no input fits this cap; expected at least ${smallest}`);
    builder.addRule(owner, {
      line: line.number,
      statement: { kind: "cap", text, each, limit, owner, period },
      cap,
      checker: checker(each, limit, period, text),
    });
  },
};

function innermost(fields: readonly IntegerField[], root: Repeat): Repeat {
  return fields.reduce((deepest, { owner }) => (isWithin(owner, deepest) ? owner : deepest), root);
}

function checker(each: Expression, limit: Expression, period: Repeat, text: string): Rule["checker"] {
  return (scope, fail) => {
    let total = 0n;
    let last: Place | undefined;
    return () => () => {
      const place = scope.placeIn(period);
      if (place.table !== last?.table || place.row !== last.row) [total, last] = [0n, place];
      const [part, most] = [scope.tryToEvaluate(each), scope.tryToEvaluate(limit)];
      total += part ?? 0n;
      if (part !== undefined && most !== undefined && total > most)
        fail(`the sum of ${text} is past its cap of ${most}`);
    };
  };
}
