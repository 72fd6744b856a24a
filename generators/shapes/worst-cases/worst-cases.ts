/** The shapes that are known to hurt common code, for any format that they fit. */

import { intervalOf } from "../../../format/expressions/expression.js";
import type { Expression, IntegerField, TextField } from "../../../format/items.js";
import { type Format, graphPatternsOf, plainValueFields } from "../../../format/model.js";
import type { Layer, Shape, Shapes } from "../shape.js";
import { edgeListIn, worstEdges } from "./edge-list.js";
import { farApartIn } from "./far-apart.js";
import { LEAST_LENGTH, worstLists } from "./lists.js";

export const LEAST_TO_FACTOR = 1000n;

function hurting(summary: string, parts: Layer): Shape {
  return { summary, defeats: "code", keepsValues: true, ...parts };
}

export function worstCasesFor(format: Format): Shapes {
  const { ranges } = format;
  const values = plainValueFields(format);
  const isLong = (length: Expression): boolean => intervalOf(length, ranges).max >= LEAST_LENGTH;
  const [edges] = values.flatMap(({ owner }) => (isLong(owner.count) && edgeListIn(owner, format)) || []);
  const columns = values.filter(
    (field) =>
      isLong(field.owner.count) && !field.alternative && field !== edges?.from && field !== edges?.to,
  );
  const farApart = farApartIn(format);
  const hasLists = values.some(({ owner }) => owner.parent);
  const longTexts = format.texts.filter((text) => isLong(text.columns));

  return {
    ...worstLists(format, columns),
    ...(values.some(({ id }) => ranges[id].max >= LEAST_TO_FACTOR) && {
      ...(hasLists && { "large-primes": hurting("the largest primes", { values: "prime" }) }),
      "highly-composite": hurting("the numbers with the most divisors", { values: "highly-composite" }),
    }),
    ...(farApart && {
      "far-apart": hurting("a path, with the vertices that are named besides at its two ends", {
        graphs: "path",
        rewrite: farApart,
      }),
    }),
    ...(graphPatternsOf(format).length > 0 && {
      caterpillar: hurting("a path with a leaf at each vertex", { graphs: "caterpillar" }),
      binary: hurting("a complete binary tree", { graphs: "binary" }),
      "double-star": hurting("two stars that are joined at their centres", { graphs: "double-star" }),
      broom: hurting("a path that ends in a star", { graphs: "broom" }),
    }),
    ...(edges && worstEdges(format, edges)),
    ...(longTexts.length > 1 && {
      "many-matches": hurting(
        "strings of one and the same letter, so that one matches the other everywhere",
        {
          texts: "first-letter",
          size: ({ id }, { max }) => (id === lengthOfPattern(longTexts)?.id ? max / 2n : undefined),
        },
      ),
    }),
    ...(longTexts.some(({ alphabet }) => alphabet.length > 1) && {
      fibonacci: hurting("Fibonacci words, which are full of repeats and borders", { texts: "fibonacci" }),
      "thue-morse": hurting("Thue–Morse words, whose halves collide under a hash modulo 2^64", {
        texts: "thue-morse",
      }),
    }),
  };
}

/** The one that another must reach, or else the last. Strings of one length have none. */
function lengthOfPattern(texts: TextField[]): IntegerField | undefined {
  const lengths = [...new Set(texts.flatMap(({ columns }) => columns.variables))];
  const shorter = lengths.find((length) => lengths.some(({ low }) => low.variables.includes(length)));
  return lengths.length > 1 ? (shorter ?? lengths.at(-1)) : undefined;
}
