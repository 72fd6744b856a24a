/** `prime(p)`, of one number or of each in a list. */

import { MAX_NUMBERS } from "../../../../foundation/limits.js";
import { intervalOf } from "../../../expressions/expression.js";
import { fieldOf } from "../../../expressions/forms.js";
import { EITHER, FALSE } from "../../../expressions/logic.js";
import { term } from "../../../fixer.js";
import type { Expression } from "../../../items.js";
import { isPrime, primeUpTo } from "../../../values/primes.js";
import { exactly, type Range } from "../../../values/ranges.js";
import { everyPlace } from "../sequence.js";
import type { View } from "../view.js";
import { aggregate } from "./aggregates.js";

/** The nearest below it, so that values keep their pattern and shrinking gains. Failing that, the least of the range. */
function primeNear(value: bigint, { min, max }: Range): bigint {
  let prime = primeUpTo(value);
  if (prime < min) for (prime = min; prime < max && !isPrime(prime); ) prime++;
  return prime;
}

export function primeOf(number: Expression): Expression {
  return term("prime", {
    operands: [number],
    text: `prime(${number.text})`,
    evaluate: (scope) => BigInt(isPrime(scope.evaluate(number))),
    interval(domains) {
      const { min, max } = intervalOf(number, domains);
      return max < 2n ? FALSE : min === max ? exactly(BigInt(isPrime(min))) : EITHER;
    },
    aimAt(target, fixer) {
      const { scope } = fixer;
      const field = fieldOf(number);
      const range = field ? scope.range(field) : intervalOf(number, scope.ranges);
      if (target.min === 1n) fixer.aim(number, exactly(primeNear(scope.evaluate(number), range)));
    },
  });
}

export function allPrime(view: View): Expression {
  // Every pass of a repair, and then the reader, asks about the same values again.
  const known = new Set<bigint>();
  const isKnownPrime = (value: bigint): boolean => {
    if (known.size > MAX_NUMBERS) known.clear();
    return known.has(value) || (isPrime(value) && Boolean(known.add(value)));
  };
  return aggregate("prime", view, {
    of: (values) => BigInt(everyPlace(values, (at) => isKnownPrime(values.get(at)))),
    aim(values, target, fixer) {
      fixer.spend(values.length);
      const nearest = new Map<bigint, bigint>();
      for (let at = 0; target.min === 1n && at < values.length; at++) {
        const value = values.get(at);
        if (!nearest.has(value))
          nearest.set(value, known.has(value) ? value : primeNear(value, values.range(at)));
        values.set(at, nearest.get(value) ?? value, fixer);
      }
    },
  });
}
