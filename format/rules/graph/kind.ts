/** The kinds of graph, and what each allows. */

import type { Complaint } from "../../notation/line.js";
import type { RowCheck } from "../../rule.js";
import type { Table } from "../../table.js";
import { staysDistinct } from "../../values/order.js";
import { ANY, maxOf } from "../../values/ranges.js";
import { Components } from "./components.js";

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

export function edgeChecker(kind: GraphKind, table: Table, vertices: number, fail: Complaint): RowCheck {
  if (kind.connected && table.size < vertices - 1)
    fail(`${table.size} edges cannot connect ${vertices} vertices`);
  const isNew = staysDistinct();
  const components = kind.connected || isForest(kind) ? new Components(vertices) : undefined;
  let parts = vertices;
  return (row) => {
    const [u, v] = [Number(table.integers[0][row]), Number(table.integers[1][row])];
    if (u === v && !kind.loops) fail(`the edge ${u} ${v} is a loop`);
    if (u > v && kind.ascending) fail(`the edge ${u} ${v} has its higher end first`);
    if (!kind.multi && !isNew(edgeKey(u, v, vertices, kind.directed)))
      fail(`the edge ${u} ${v} is there twice`);
    if (components?.merge(u, v)) parts--;
    else if (isForest(kind))
      fail(`the edge ${u} ${v} closes a cycle${kind.isTree ? ", so this is no tree" : ""}`);
    if (row < table.size - 1) return;
    if (kind.connected && parts > 1) fail(`the graph is not connected: it has ${parts} parts`);
    if (kind.directed && kind.acyclic && hasCycle(table, vertices)) fail("the graph has a cycle");
  };
}

/** Kahn's algorithm: an edge that is never reached from a source lies on a cycle, or behind one. */
function hasCycle({ size, integers: [starts, ends] }: Table, vertices: number): boolean {
  const incoming = new Int32Array(vertices + 1);
  const firstEdge = new Int32Array(vertices + 1).fill(-1);
  const nextEdge = new Int32Array(size);
  for (let edge = 0; edge < size; edge++) {
    incoming[Number(ends[edge])]++;
    nextEdge[edge] = firstEdge[Number(starts[edge])];
    firstEdge[Number(starts[edge])] = edge;
  }
  const ready = [...incoming.keys()].filter((vertex) => incoming[vertex] === 0);
  for (const vertex of ready) {
    for (let edge = firstEdge[vertex]; edge >= 0; edge = nextEdge[edge]) {
      if (--incoming[Number(ends[edge])] === 0) ready.push(Number(ends[edge]));
    }
  }
  return ready.length <= vertices;
}
