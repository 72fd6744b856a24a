import { ANY, maxOf } from "../../values/ranges.js";

/** What the words after `graph[n][m]` ask for. With none of them, a graph is simple and undirected. */
export const GRAPH_WORDS = [
  "connected",
  "directed",
  "acyclic",
  "multi",
  "loops",
  "ascending",
  "from 0",
] as const;

export type GraphKind = Record<(typeof GRAPH_WORDS)[number], boolean> & { readonly isTree: boolean };

/** Whether u→v and v→u can both be there, as two edges. */
export const hasBothWays = ({ directed, acyclic, ascending }: GraphKind): boolean =>
  directed && !acyclic && !ascending;
export const isForest = ({ acyclic, directed }: GraphKind): boolean => acyclic && !directed;

/** How many different edges there can be. */
export function distinctEdges(kind: GraphKind, vertices: bigint): bigint {
  if (isForest(kind)) return maxOf(0n, vertices - 1n);
  return (vertices * (vertices - 1n)) / (hasBothWays(kind) ? 1n : 2n) + (kind.loops ? vertices : 0n);
}

export function mostEdges(kind: GraphKind, vertices: bigint): bigint {
  const distinct = distinctEdges(kind, vertices);
  return kind.multi && distinct > 0n ? ANY.max : distinct;
}

/** The same number for two edges that count as one, and for no others. */
export function edgeKey(u: number, v: number, vertices: number, isOrdered: boolean): number {
  return isOrdered ? u * (vertices + 1) + v : Math.min(u, v) * (vertices + 1) + Math.max(u, v);
}
