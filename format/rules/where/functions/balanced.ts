/** `balanced(s)`: a regular bracket sequence, of the pairs in its alphabet. Other characters may stand anywhere. */

import { intervalOf } from "../../../expressions/expression.js";
import { EITHER, FALSE } from "../../../expressions/logic.js";
import type { Expression, TextField } from "../../../items.js";
import { allOf, termOver } from "../sequence.js";
import { stringsOf } from "../strings.js";
import type { View } from "../view.js";

export const BRACKET_PAIRS: readonly string[] = ["()", "[]", "{}", "<>"];

export function pairsIn({ alphabet }: TextField): string[] {
  return BRACKET_PAIRS.filter((pair) => [...pair].every((bracket) => alphabet.includes(bracket)));
}

export function balancedOf(view: View): Expression {
  const [field] = view.fields as TextField[];
  const pairs = pairsIn(field);
  const closerOf = new Map(pairs.map(([opener, closer]) => [opener, closer]));
  const openerOf = new Map(pairs.map(([opener, closer]) => [closer, opener]));
  const filler = [...field.alphabet].find((letter) => !pairs.join("").includes(letter));

  /** Changes a character only where it could not stay. So `((((((` nests deeply, and a balanced string stays as it is. */
  const balance = (text: string): string => {
    const due: string[] = [];
    const letters = [...text].map((drawn, at) => {
      const spare = text.length - at - due.length;
      const wouldOpen = closerOf.has(drawn) || (openerOf.has(drawn) && due.length === 0);
      if (wouldOpen && spare > 1) {
        const opener = openerOf.get(drawn) ?? drawn;
        due.push(closerOf.get(opener) ?? "");
        return opener;
      }
      const isBracket = wouldOpen || openerOf.has(drawn);
      return !isBracket && spare > 0 ? drawn : (due.pop() ?? filler ?? "");
    });
    return letters.join("");
  };

  return termOver("balanced", [view], {
    evaluate: (scope) => BigInt(allOf(stringsOf(view, scope)).every((text) => balance(text) === text)),
    interval(domains) {
      const { min, max } = intervalOf(field.columns, domains);
      return !filler && min === max && min % 2n === 1n ? FALSE : EITHER;
    },
    aimAt(target, fixer) {
      const strings = stringsOf(view, fixer.scope);
      for (const [at, text] of target.min === 1n ? allOf(strings).entries() : []) {
        fixer.spend(text.length / 4);
        strings.set(at, balance(text), fixer);
      }
    },
  });
}
