import type { Random } from "../../../foundation/random.js";
import type { GraphPattern, TreePattern } from "../../rule.js";
import { staysDistinct } from "../../values/order.js";
import { distinctEdges, edgeKey, type GraphKind, hasBothWays, isForest } from "./kind.js";

export type Edge = [number, number];

/** The parent of a vertex, among those numbered below it. Vertices count from 0 here. */
const PARENTS: Record<TreePattern, (vertex: number, random: Random, vertices: number) => number> = {
  random: (vertex, random) => random.below(vertex),
  path: (vertex) => vertex - 1,
  star: () => 0,
  binary: (vertex) => (vertex - 1) >> 1,
  deep: (vertex, random) => Math.max(0, vertex - random.between(1, 3)),
  caterpillar: (vertex) => (vertex - 1) & ~1,
  "double-star": (vertex) => (vertex < 2 ? 0 : vertex & 1),
  broom: (vertex, _, vertices) => Math.min(vertex - 1, vertices >> 1),
};
export const TREE_PATTERNS = Object.keys(PARENTS) as TreePattern[];

interface WantedGraph {
  readonly kind: GraphKind;
  readonly vertices: number;
  readonly count: number;
  readonly pattern?: GraphPattern;
}

/** The edges of a graph on 0..vertices−1. Those that its pattern does not account for are drawn at random. */
export function drawGraph(random: Random, wanted: WantedGraph): Edge[] {
  const { kind, vertices, count, pattern } = wanted;
  const room = Number(distinctEdges(kind, BigInt(vertices)));
  // Repeats never take the place of the edges that the pattern asks for.
  const least = Math.max(1, kind.connected || pattern ? vertices - 1 : 1);
  const different = kind.multi
    ? Math.min(room, Math.max(least, random.pick([count, count - 1, count >> 1, 1])), count)
    : count;
  const edges = drawDistinctEdges(random, { ...wanted, count: different });
  while (edges.length < count) edges.push(edges[random.below(different)]);

  const labels = new Int32Array(vertices).map((_, vertex) => vertex);
  if (random.oneIn(2)) random.shuffle(labels);
  if (random.oneIn(2)) random.shuffle(edges);
  // An edge runs from the lower vertex to the higher until the labels hide that, so a directed graph has no cycle.
  return edges.map(([u, v]) => {
    const isTurned = kind.ascending ? labels[u] > labels[v] : !kind.directed && !random.oneIn(2);
    return isTurned ? [labels[v], labels[u]] : [labels[u], labels[v]];
  });
}

function drawDistinctEdges(random: Random, { kind, vertices, count, pattern }: WantedGraph): Edge[] {
  const edges: Edge[] = [];
  const isNew = staysDistinct();
  const isOrdered = hasBothWays(kind);
  const add = (u: number, v: number): void => {
    if ((u === v && !kind.loops) || !isNew(edgeKey(u, v, vertices, isOrdered))) return;
    edges.push(u <= v || !kind.directed || isOrdered ? [u, v] : [v, u]);
  };

  for (const [u, v] of pattern === "cycles" ? smallCycles(random, vertices, count) : []) {
    if (edges.length === count) break;
    add(u, v);
  }
  const tree = pattern === "cycles" ? undefined : (pattern ?? (isForest(kind) ? "random" : undefined));
  const children = new Int32Array(Math.max(0, vertices - 1)).map((_, index) => index + 1);
  // A part of a tree's edges, chosen at random, is a forest of many trees.
  if (isForest(kind) && count < children.length) random.shuffle(children);
  // A path is there for its depth, which edges that face each other would take away.
  const turnsEdges = isOrdered && tree !== "path" && random.oneIn(2);
  for (const vertex of tree ? children.subarray(0, count) : []) {
    const parent = PARENTS[tree ?? "random"](vertex, random, vertices);
    if (turnsEdges && random.oneIn(2)) add(vertex, parent);
    else add(parent, vertex);
  }
  if (edges.length < count && 2 * count > distinctEdges(kind, BigInt(vertices))) {
    // Guessing at the last few edges of a dense graph would take too long.
    for (const pair of random.shuffle(new Int32Array(vertices ** 2).map((_, index) => index))) {
      if (edges.length < count) add(Math.floor(pair / vertices), pair % vertices);
    }
  }
  while (edges.length < count) {
    const u = random.below(vertices);
    add(u, kind.loops && random.oneIn(16) ? u : random.below(vertices));
  }
  return edges;
}

/** Components that are about as small as `count` edges allow: first the cycle of each, and then its chords. */
function* smallCycles(random: Random, vertices: number, count: number): Generator<Edge> {
  const size = Math.max(3, Math.ceil((2 * count) / Math.max(1, vertices)) + 1) + random.below(2);
  const lastStart = Math.max(0, Math.floor(vertices / size) - 1) * size;
  for (let step = 1; step < size; step++) {
    for (let vertex = 0; vertex < vertices; vertex++) {
      const start = Math.min(vertex - (vertex % size), lastStart);
      const length = start === lastStart ? vertices - start : size;
      yield [vertex, start + ((vertex - start + step) % length)];
    }
  }
}
