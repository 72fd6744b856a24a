/** Finds the rounds of a format that are edges, whether or not a graph rule says so, and writes graphs that defeat common code into them. */

import { fieldOf, sharesSize } from "../../../format/expressions/forms.js";
import type { IntegerField, Item, Repeat } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { edgeKey } from "../../../format/rules/graph/kind.js";
import { type Column, store, type Table, tablesOf } from "../../../format/table.js";
import { ANY, maxOf, minOf, type Range } from "../../../format/values/ranges.js";
import type { Random } from "../../../foundation/random.js";
import type { Shape, Shapes } from "../shape.js";

export interface EdgeList {
  readonly repeat: Repeat;
  readonly from: IntegerField;
  readonly to: IntegerField;
  /** The value that follows the ends. */
  readonly weight?: IntegerField;
  /** A value before the ends that has few choices, as the kind of a query has. */
  readonly kind?: IntegerField;
}

const MOST_KINDS = 4n;

/** The ends are the first two values side by side that share a bound, unless those are the ends of a range. */
export function edgeListIn(repeat: Repeat, { ranges }: Format): EdgeList | undefined {
  const { body } = repeat;
  for (const [at, from] of body.entries()) {
    const beside = (item?: Item): IntegerField | undefined =>
      item?.kind === "integer" && item.alternative === from.alternative && item.role !== "size"
        ? item
        : undefined;
    const [before, to, weight] = [body[at - 1], body[at + 1], body[at + 2]].map(beside);
    if (from.kind !== "integer" || !to || !sharesSize(from.high, to.high)) continue;
    if (fieldOf(to.low) === from) return undefined;
    const isKind = before && !before.unstated && ranges[before.id].max - ranges[before.id].min < MOST_KINDS;
    return { repeat, from, to, weight, kind: isKind ? before : undefined };
  }
  return undefined;
}

export function worstEdges(format: Format, edges: EdgeList): Shapes {
  const shapeOf = (make: GraphMaker, summary: string): Shape => ({
    summary,
    defeats: "code",
    values: "highest",
    alternative: edges.from.alternative,
    rewrite(input, random) {
      for (const table of tablesOf(input, edges.repeat)) rewriteEdges(format, edges, table, make, random);
    },
  });
  const unions = shapeOf(
    deepeningUnions,
    "a star, with its edges in an order that would make a union-find deep",
  );
  // With n − 1 edges, it is a tree.
  if (!edges.weight || sharesSize(edges.repeat.count, edges.to.high)) return { "deep-union-find": unions };
  return {
    "deep-union-find": unions,
    "stale-entries": shapeOf(
      staleEntries,
      "a hub that is improved again and again, which defeats a Dijkstra that keeps stale entries",
    ),
    "many-relaxations": shapeOf(
      repeatedRelaxations,
      "a path with dear shortcuts, which defeats SPFA and Bellman–Ford",
    ),
  };
}

/** The values have been drawn at their highest, which shows how high they may be here. */
export const highestIn = (column: Column): bigint =>
  Array.from<number | bigint, bigint>(column, BigInt).reduce(maxOf, ANY.min);

function rewriteEdges(
  { ranges }: Format,
  { from, to, weight, kind }: EdgeList,
  { size, integers }: Table,
  make: GraphMaker,
  random: Random,
): void {
  const first = ranges[from.id].min;
  const highest = maxOf(highestIn(integers[from.slot]), highestIn(integers[to.slot]));
  // There may be far more vertices than the edges can join.
  const vertices = Math.min(Number(highest - first), size) + 1;
  const heaviest = weight ? highestIn(integers[weight.slot]) : 0n;
  if (vertices < 3) return;
  const anyOf = ({ min, max }: Range): number => random.between(Number(min), Number(max));
  for (const [row, [u, v, extra]] of withEdgeCount(make(vertices, size, random), vertices, size).entries()) {
    const isTurned = u > v && ranges[to.id].min > first;
    store(integers[from.slot], row, first + BigInt(isTurned ? v : u));
    store(integers[to.slot], row, first + BigInt(isTurned ? u : v));
    if (weight)
      store(integers[weight.slot], row, minOf(heaviest, maxOf(0n, ranges[weight.id].min) + BigInt(extra)));
    // One kind of query joins its vertices, and only the program knows which.
    if (kind) store(integers[kind.slot], row, anyOf(ranges[kind.id]));
  }
}

/** Vertices count from 0, and a weight is how much more than the least it is. */
type WeightedEdge = readonly [from: number, to: number, weight: number];

/** It may give fewer edges than there is room for, and the rest are then filled in. */
type GraphMaker = (vertices: number, edges: number, random: Random) => WeightedEdge[];

const upTo = (count: number): number[] => Array.from({ length: Math.max(0, count) }, (_, at) => at);

/**
 * Joining one vertex to each other in turn hangs its root under every one of them, so that a union-find with no
 * compression walks the whole chain each time. Which end goes under which is the program's choice, so both ways come.
 */
const deepeningUnions: GraphMaker = (vertices) =>
  upTo(vertices - 1).map((at) => (at < vertices / 2 ? [0, at + 1, 0] : [at + 1, 0, 0]));

/** Each of many vertices brings a hub nearer, and a search that scans the hub for each entry of its heap is quadratic. */
const staleEntries: GraphMaker = (vertices, edges) => {
  const used = Math.min(vertices, Math.floor((2 * edges) / 3));
  const count = Math.min((used >> 1) - 1, edges - (edges >= vertices ? vertices - 2 : used));
  const hub = count + 1;
  return [
    ...upTo(count).flatMap((at): WeightedEdge[] => [
      [0, at + 1, at],
      [at + 1, hub, 3 * count - 2 * at],
    ]),
    ...upTo(Math.min(vertices - hub - 1, edges - 2 * count)).map(
      (at): WeightedEdge => [hub, hub + 1 + at, 4 * count],
    ),
  ];
};

/** The source reaches each vertex of a path at once, but dearly, so each is improved once for every vertex before it. */
const repeatedRelaxations: GraphMaker = (vertices, edges, random) => {
  const count = Math.min(vertices - 1, edges >= vertices ? edges - vertices + 2 : edges >> 1);
  const path = upTo(edges >= vertices ? vertices - 2 : count - 1).map(
    (at): WeightedEdge => [at + 1, at + 2, 0],
  );
  return random.shuffle([...upTo(count).map((at): WeightedEdge => [0, at + 1, 3 * at]), ...path]);
};

/** As many edges as are wanted. The added ones are heavy, and join vertices that lie close together. */
function withEdgeCount(made: WeightedEdge[], vertices: number, count: number): WeightedEdge[] {
  const edges = made.slice(0, count);
  const taken = new Set(edges.map(([from, to]) => edgeKey(from, to, vertices, false)));
  for (let step = 1; step < vertices && edges.length < count; step++) {
    for (let from = 0; from + step < vertices && edges.length < count; from++)
      if (!taken.has(edgeKey(from, from + step, vertices, false)))
        edges.push([from, from + step, Number.MAX_SAFE_INTEGER]);
  }
  return edges;
}
