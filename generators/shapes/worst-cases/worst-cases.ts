/** The shapes that are known to hurt common code, for any format that they fit. */

import {
  type Format,
  type IntegerField,
  plainValueFields,
  type Repeat,
} from "../../../problems/format/model.js";
import { ANY, maxOf, minOf } from "../../../problems/format/ranges.js";
import { type Column, columnsOf, store, type Table, tablesOf } from "../../../problems/format/table.js";
import type { Random } from "../../../problems/random.js";
import type { Shape, Shapes } from "../shape.js";
import {
  deepeningUnions,
  type GraphMaker,
  repeatedRelaxations,
  staleEntries,
  withEdgeCount,
} from "./graphs.js";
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
const MOST_KINDS = 4n;

export function worstCasesFor(format: Format): Shapes {
  const { ranges } = format;
  const isLong = (repeat: Repeat): boolean =>
    repeat.parent !== undefined && repeat.count.interval(ranges).max >= LEAST_LENGTH;
  const edges = plainValueFields(format)
    .map(({ owner }) => owner)
    .find((repeat) => isLong(repeat) && endsOf(repeat));
  const columns = plainValueFields(format).filter(
    (field) => isLong(field.owner) && !field.alternative && !(edges && endsOf(edges)?.includes(field)),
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
    rewrite(input, random) {
      if (edges) for (const table of tablesOf(input, edges)) rewriteEdges(format, edges, table, make, random);
    },
  });
  const hurting = (summary: string, parts: Partial<Shape>): Shape => ({
    summary,
    defeats: "code",
    keepsValues: true,
    ...parts,
  });
  const values = plainValueFields(format);
  const hasLists = values.some(({ owner }) => owner.parent);

  const longTexts = format.texts.filter(({ columns: length }) => length.interval(ranges).max >= LEAST_LENGTH);
  const lengths = new Set(longTexts.flatMap(({ columns: length }) => length.variables));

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
    ...(edges &&
      weightOf(edges) &&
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
          halved: lengths.size > 1 ? [...lengths].at(-1) : undefined,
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

/** The first two values side by side in a round that are both numbers of vertices. A kind of query may come before them. */
function endsOf({ body }: Repeat): IntegerField[] | undefined {
  for (const [at, from] of body.entries()) {
    const to = body[at + 1];
    if (from.kind !== "integer" || to?.kind !== "integer" || from.alternative !== to.alternative) continue;
    const isRange = to.low.text === from.name;
    const shareBound = from.high.variables.some((vertices) => to.high.variables.includes(vertices));
    if (shareBound && !isRange) return [from, to];
  }
  return undefined;
}

/** The value that follows an edge's ends. */
function weightOf(edges: Repeat): IntegerField | undefined {
  const [, to] = endsOf(edges) ?? [];
  const weight = edges.body[edges.body.indexOf(to) + 1];
  return weight?.kind === "integer" && weight.alternative === to.alternative ? weight : undefined;
}

/** It has n − 1 edges, as a tree has. */
const isOneShort = (edges: Repeat): boolean =>
  edges.count.variables.some((size) => endsOf(edges)?.[1].high.variables.includes(size));

/** The values have been drawn at their highest, which shows how high they may be here. */
const highestIn = (column: Column): bigint =>
  Array.from<number | bigint, bigint>(column, BigInt).reduce(maxOf, ANY.min);

function rewriteColumns(input: Table, field: IntegerField, min: bigint, make: ListMaker): void {
  for (const column of columnsOf(input, field))
    for (const [row, value] of (make(column.length, { min, max: highestIn(column) }) ?? []).entries())
      store(column, row, value);
}

function rewriteEdges(
  { ranges }: Format,
  edges: Repeat,
  { size, integers }: Table,
  make: GraphMaker,
  random: Random,
): void {
  const [[from, to] = [], weight] = [endsOf(edges), weightOf(edges)];
  const first = ranges[from.id].min;
  // Some kind of query joins its vertices, and only the program knows which.
  for (const kind of from.alternative ? [] : edges.body.slice(0, edges.body.indexOf(from))) {
    if (kind.kind !== "integer" || kind.unstated) continue;
    const { min, max } = ranges[kind.id];
    const kinds = Number(minOf(max - min + 1n, MOST_KINDS));
    for (let row = 0; row < size; row++) store(integers[kind.slot], row, min + BigInt(random.below(kinds)));
  }
  const vertices = Number(maxOf(highestIn(integers[from.slot]), highestIn(integers[to.slot])) - first) + 1;
  const weights = weight && { min: maxOf(0n, ranges[weight.id].min), max: highestIn(integers[weight.slot]) };
  if (vertices < 3) return;
  for (const [row, [u, v, extra]] of withEdgeCount(make(vertices, size, random), vertices, size).entries()) {
    const isTurned = u > v && ranges[to.id].min > first;
    store(integers[from.slot], row, first + BigInt(isTurned ? v : u));
    store(integers[to.slot], row, first + BigInt(isTurned ? u : v));
    if (weight && weights) store(integers[weight.slot], row, minOf(weights.max, weights.min + BigInt(extra)));
  }
}
