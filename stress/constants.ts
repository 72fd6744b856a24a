/** The numbers and words in a program's source. A bug often lies at one of them, or one step away. */

import type { Format } from "../format/model.js";
import { magnitude } from "../format/values/ranges.js";
import { MAX_INTEGER } from "../foundation/limits.js";
import type { Hints } from "../generators/edits/mutations/mutation.js";
import { asInteger, tokensOf } from "../judge/compare.js";
import type { Judgement } from "../judge/judge.js";
import type { Jury } from "../judge/jury.js";
import type { Vocabulary } from "../judge/programs/mutations/code.js";
import { contentOf, integerOf } from "../judge/programs/syntax/literals.js";
import type { SyntaxNode } from "../judge/programs/syntax/node.js";

const MAX_WORD = 40;

/** An array is hardly ever sized by a larger limit. */
const MAX_LIMIT = 10_000_000n;
const MAX_ANSWER_BYTES = 2000;

/** A constant such as `10**9 + 7` counts as a whole and by its parts, but for an exponent. */
export function constantsIn(programs: SyntaxNode[]): Hints {
  const nodes = programs.flatMap((root) => root.all(({ type }) => !/include|import/.test(type)));
  const isExponent = ({ parent, field }: SyntaxNode): boolean =>
    field === "right" &&
    /^(?:\*\*|<<)$/.test(parent?.operator ?? "") &&
    integerOf(parent as SyntaxNode) !== undefined;
  const numbers = nodes.flatMap((node) => (isExponent(node) ? [] : (integerOf(node) ?? []))).map(magnitude);
  const words = nodes.flatMap((node) =>
    node.is("string", "character") ? contentOf(node).split(/\s+|\\./) : [],
  );
  return {
    // Chance finds the smallest numbers by itself.
    numbers: [...new Set(numbers)].filter((number) => number > 3n && number <= MAX_INTEGER),
    words: [...new Set(words)].filter((word) => word && word.length <= MAX_WORD),
  };
}

/** What a mutant may put instead of a literal: the programs' constants, the words of right answers, and the format's limits. */
export function vocabularyOf(
  { jury, constants }: { jury: Jury; constants: Hints },
  format: Format | undefined,
  { expected }: Pick<Judgement, "expected"> = {},
): Vocabulary {
  const answers = [expected, ...jury.tests.map(({ input }) => input.answer)].flatMap((answer) =>
    answer ? [...tokensOf(answer.subarray(0, MAX_ANSWER_BYTES))] : [],
  );
  const words = answers.filter((word) => /^\D/.test(word) && word.length <= MAX_WORD).slice(0, 20);
  const limits = new Set(format?.ranges.map(({ max }) => max).filter((max) => max <= MAX_LIMIT));
  return {
    numbers: constants.numbers,
    words: [...new Set([...words, ...constants.words])],
    limits: [...limits].sort((a, b) => Number(a - b)),
  };
}

/** The first few tokens of an answer, which an input may have to equal. */
export function hintsIn(answer: Buffer): Hints {
  const [first, second] = tokensOf(answer.subarray(0, 100));
  const tokens = [first, second].filter((token) => token !== undefined && token.length <= MAX_WORD);
  return { numbers: tokens.flatMap((token) => asInteger(token) ?? []), words: tokens };
}
