/** The shapes that are known to hurt common code, for any format that they fit. */

import { intervalOf } from "../../../format/expressions/expression.js";
import type { Expression, IntegerField, TextField } from "../../../format/items.js";
import { type Format, plainValueFields } from "../../../format/model.js";
import { columnsOf, store, type Table, tablesOf } from "../../../format/table.js";
import type { Layer, Shape, Shapes } from "../shape.js";
import { edgeListIn, highestIn, isOneShort, rewriteEdges } from "./edge-list.js";
import { farApartIn } from "./far-apart.js";
import { deepeningUnions, type GraphMaker, repeatedRelaxations, staleEntries } from "./graphs.js";
import {
  againstMedianOfThree,
  againstMiddlePivot,
  collidingInDict,
  collidingInLibstdcxx,
  collidingInSet,
  type ListMaker,
} from "./lists.js";

/** Below these, no input is slow for such reasons. */
const LEAST_LENGTH = 2000n;
const LEAST_KEY = 100_000n;
const LEAST_TO_FACTOR = 1000n;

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
  const reaches = (least: bigint, fields = columns): boolean =>
    fields.some(({ id }) => ranges[id].max >= least);
  const ofLists = (summary: string, make: ListMaker): Shape => ({
    summary,
    defeats: "library",
    values: "highest",
    rewrite(input) {
      for (const field of columns) rewriteColumns(input, field, ranges[field.id].min, make);
    },
  });
  const ofEdges = (summary: string, make: GraphMaker): Shape => ({
    summary,
    defeats: "code",
    values: "highest",
    alternative: edges?.from.alternative,
    rewrite(input, random) {
      for (const table of tablesOf(input, edges.repeat)) rewriteEdges(format, edges, table, make, random);
    },
  });
  const farApart = farApartIn(format);
  const hasLists = values.some(({ owner }) => owner.parent);
  const longTexts = format.texts.filter((text) => isLong(text.columns));

  return {
    ...(reaches(LEAST_KEY) && {
      "hash-collisions": ofLists(
        "keys that collide in libstdc++'s unordered_map and unordered_set",
        collidingInLibstdcxx,
      ),
      "dict-collisions": ofLists("keys that collide in CPython's dict and Counter", collidingInDict),
      "set-collisions": ofLists("keys that collide in CPython's set", collidingInSet),
    }),
    ...(reaches(LEAST_LENGTH) && {
      "quicksort-middle": ofLists(
        "an order that defeats a quicksort which takes the middle value",
        againstMiddlePivot,
      ),
      "quicksort-median": ofLists(
        "an order that defeats a quicksort which takes the median of three",
        againstMedianOfThree,
      ),
    }),
    ...(reaches(LEAST_TO_FACTOR, values) && {
      ...(hasLists && { "large-primes": hurting("the largest primes", { values: "prime" }) }),
      "highly-composite": hurting("the numbers with the most divisors", { values: "highly-composite" }),
    }),
    ...(farApart && {
      "far-apart": hurting("a path, with the vertices that are named besides at its two ends", {
        graphs: "path",
        rewrite: farApart,
      }),
    }),
    ...(format.rules.some(({ graphPatterns }) => graphPatterns) && {
      caterpillar: hurting("a path with a leaf at each vertex", { graphs: "caterpillar" }),
      binary: hurting("a complete binary tree", { graphs: "binary" }),
      "double-star": hurting("two stars that are joined at their centres", { graphs: "double-star" }),
      broom: hurting("a path that ends in a star", { graphs: "broom" }),
    }),
    ...(edges && {
      "deep-union-find": ofEdges(
        "a star, with its edges in an order that would make a union-find deep",
        deepeningUnions,
      ),
    }),
    ...(edges?.weight &&
      !isOneShort(edges) && {
        "stale-entries": ofEdges(
          "a hub that is improved again and again, which defeats a Dijkstra that keeps stale entries",
          staleEntries,
        ),
        "many-relaxations": ofEdges(
          "a path with dear shortcuts, which defeats SPFA and Bellman–Ford",
          repeatedRelaxations,
        ),
      }),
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

function rewriteColumns(input: Table, field: IntegerField, min: bigint, make: ListMaker): void {
  for (const column of columnsOf(input, field))
    for (const [row, value] of (make(column.length, { min, max: highestIn(column) }) ?? []).entries())
      store(column, row, value);
}
