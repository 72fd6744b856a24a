/** Graphs that defeat common code. Vertices count from 0, and a weight is how much more than the least it is. */

import { edgeKey } from "../../../format/rules/graph/kind.js";
import type { Random } from "../../../foundation/random.js";

export type WeightedEdge = readonly [from: number, to: number, weight: number];

/** It may give fewer edges than there is room for, and the rest are then filled in. */
export type GraphMaker = (vertices: number, edges: number, random: Random) => WeightedEdge[];

const upTo = (count: number): number[] => Array.from({ length: Math.max(0, count) }, (_, at) => at);

/**
 * Joining one vertex to each other in turn hangs its root under every one of them, so that a union-find with no
 * compression walks the whole chain each time. Which end goes under which is the program's choice, so both ways come.
 */
export const deepeningUnions: GraphMaker = (vertices) =>
  upTo(vertices - 1).map((at) => (at < vertices / 2 ? [0, at + 1, 0] : [at + 1, 0, 0]));

/** Each of many vertices brings a hub nearer, and a search that scans the hub for each entry of its heap is quadratic. */
export const staleEntries: GraphMaker = (vertices, edges) => {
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
export const repeatedRelaxations: GraphMaker = (vertices, edges, random) => {
  const count = Math.min(vertices - 1, edges >= vertices ? edges - vertices + 2 : edges >> 1);
  const path = upTo(edges >= vertices ? vertices - 2 : count - 1).map(
    (at): WeightedEdge => [at + 1, at + 2, 0],
  );
  return random.shuffle([...upTo(count).map((at): WeightedEdge => [0, at + 1, 3 * at]), ...path]);
};

/** As many edges as are wanted. The added ones are heavy, and join vertices that lie close together. */
export function withEdgeCount(made: WeightedEdge[], vertices: number, count: number): WeightedEdge[] {
  const edges = made.slice(0, count);
  const taken = new Set(edges.map(([from, to]) => edgeKey(from, to, vertices, false)));
  for (let step = 1; step < vertices && edges.length < count; step++) {
    for (let from = 0; from + step < vertices && edges.length < count; from++)
      if (!taken.has(edgeKey(from, from + step, vertices, false)))
        edges.push([from, from + step, Number.MAX_SAFE_INTEGER]);
  }
  return edges;
}
