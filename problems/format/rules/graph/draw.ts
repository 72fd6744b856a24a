import type { Random } from "../../../random.js";
import type { TreePattern } from "../../rule.js";
import { edgeKey } from "./components.js";

export type Edge = [number, number];

/** The parent of a vertex, among those numbered below it. Vertices count from 0 here. */
const PARENTS: Record<TreePattern, (vertex: number, random: Random) => number> = {
  random: (vertex, random) => random.below(vertex),
  path: (vertex) => vertex - 1,
  star: () => 0,
  binary: (vertex) => (vertex - 1) >> 1,
  deep: (vertex, random) => Math.max(0, vertex - random.between(1, 3)),
};
export const TREE_PATTERNS = Object.keys(PARENTS) as TreePattern[];

export function mostEdges(vertices: bigint): bigint {
  return (vertices * (vertices - 1n)) / 2n;
}

/** A simple graph on 1..vertices. With a `spine`, it grows from a tree of that pattern. */
export function drawGraph(random: Random, vertices: number, count: number, spine?: TreePattern): Edge[] {
  const edges: Edge[] = [];
  const seen = new Set<number>();
  const add = (u: number, v: number): void => {
    if (u === v || seen.has(edgeKey(u, v, vertices))) return;
    seen.add(edgeKey(u, v, vertices));
    edges.push([u, v]);
  };

  for (let vertex = 1; spine && vertex < vertices && edges.length < count; vertex++) {
    add(PARENTS[spine](vertex, random), vertex);
  }
  if (2 * count > mostEdges(BigInt(vertices))) {
    // Guessing at the last few edges of a dense graph would take too long.
    for (const pair of random.shuffle(new Int32Array(vertices ** 2).map((_, index) => index))) {
      if (edges.length < count) add(Math.floor(pair / vertices), pair % vertices);
    }
  }
  while (edges.length < count) add(random.below(vertices), random.below(vertices));

  const labels = new Int32Array(vertices).map((_, vertex) => vertex + 1);
  if (random.oneIn(2)) random.shuffle(labels);
  if (random.oneIn(2)) random.shuffle(edges);
  return edges.map(([u, v]) => (random.oneIn(2) ? [labels[u], labels[v]] : [labels[v], labels[u]]));
}
