/** `sum n*m <= 2e5`: a cap on a total over all repeats. */

import { variable, variablesOf } from "../expression.js";
import { ancestry, isVisible } from "../model.js";
import type { RuleSyntax } from "../notation/context.js";
import { parseNumber, parseReference } from "../notation/parts.js";
import { ANY } from "../ranges.js";
import type { Rule } from "../rule.js";
import { type Budget, extentsOf, largestWithin, product } from "../volume.js";

export const cap: RuleSyntax = {
  word: "sum",
  line(context) {
    const { builder, line } = context;
    const complain = line.mark();
    const fields = [parseReference(context)];
    while (line.take(/\*/)) fields.push(parseReference(context));
    line.expect(/<=|≤/, "`<=`");
    const limit = parseNumber(line);
    line.expectEnd();

    const { owner } = fields.reduce((a, b) => (ancestry(a.owner).length < ancestry(b.owner).length ? b : a));
    for (const field of fields) {
      if (!isVisible(field, owner)) complain("expected names from one repeat, or from those around it");
      if (builder.ranges[field.id].min < 0n)
        complain(`${field.name} can be negative, so it cannot be capped`);
    }
    const budget = { counts: extentsOf(owner), factors: fields.map(variable), limit };
    const smallest = product([...budget.counts, ...budget.factors], builder.ranges, "min");
    if (smallest > limit) complain(`no input fits this cap; expected at least ${smallest}`);
    builder.addRule(owner, capRule(budget));
  },
};

function capRule(budget: Budget): Rule {
  const { counts, factors, limit } = budget;
  return {
    budget,
    checker(scope, fail) {
      let total = 0n;
      return () => () => {
        total += factors.reduce((term, factor) => term * factor.evaluate(scope), 1n);
        if (total > limit)
          fail(`the sum of ${factors.map(({ text }) => text).join("*")} is past its cap of ${limit}`);
      };
    },
    // Every round gets an equal share, so their sum is within the cap too.
    narrows: {
      fields: variablesOf(...counts, ...factors),
      range: (size, domains) => ({
        ...ANY,
        max: largestWithin(limit, [...counts, ...factors], size, domains),
      }),
    },
  };
}
