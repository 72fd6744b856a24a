/** The numbers and words in a program's source. A fault often lies at one of them, or one step away. */

import { readInteger } from "../format/values/integer.js";
import { MAX_INTEGER } from "../foundation/limits.js";
import type { Hints } from "../generators/edits/mutations/mutation.js";
import { asInteger, tokensOf } from "../judge/compare.js";

const STRINGS = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'/g;
/** A literal, or a power such as `10**9` or `1<<30`, with what is added to it. */
const NUMBERS =
  /(?<![\w.])(0x[\da-f]+|\d[\d_]*(?:\.\d+)?(?:e\d+)?)[ul]*(?:\s*(\*\*|<<)\s*(\d\d?))?(?:\)?\s*([+-])\s*(\d+))?/gi;
const MAX_WORD = 40;

export function constantsIn(sources: string[]): Hints {
  const text = sources.join("\n");
  const numbers = [...text.matchAll(NUMBERS)].flatMap(([, literal, operator, exponent, sign, addend]) => {
    const base = /^0x/i.test(literal) ? BigInt(literal) : readInteger(literal.replaceAll("_", ""));
    if (typeof base !== "bigint") return [];
    const power = operator === "**" ? base ** BigInt(exponent) : base << BigInt(exponent ?? 0);
    return [base, power, ...(addend ? [power + BigInt(sign + addend), BigInt(addend)] : [])];
  });
  const words = [...text.matchAll(STRINGS)].flatMap(([, double, single]) =>
    (double ?? single).split(/\s+|\\./),
  );
  return {
    // Chance finds the smallest numbers by itself.
    numbers: [...new Set(numbers)].filter((number) => number > 3n && number <= MAX_INTEGER),
    words: [...new Set(words)].filter((word) => word && word.length <= MAX_WORD),
  };
}

/** The first few tokens of an answer, which an input may have to equal. */
export function hintsIn(answer: Buffer): Hints {
  const [first, second] = tokensOf(answer.subarray(0, 100));
  const tokens = [first, second].filter((token) => token !== undefined && token.length <= MAX_WORD);
  return { numbers: tokens.flatMap((token) => asInteger(token) ?? []), words: tokens };
}
