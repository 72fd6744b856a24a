import type { Positions } from "../../rule.js";
import { keepRows, store, type Table } from "../../table.js";
import { staysDistinct } from "../../values/order.js";
import { Components } from "./components.js";
import type { Edge } from "./draw.js";
import { edgeKey, type GraphKind, hasBothWays } from "./kind.js";

/**
 * Drops some vertices. Each is merged into a neighbour, so that a tree stays a tree and a graph connected.
 * Merging could give a directed graph a cycle, so there the edges go if they may.
 */
export function contract(kind: GraphKind, edges: Table, vertices: number, { from, count }: Positions): void {
  const first = from + (kind["from 0"] ? 0 : 1);
  const [starts, ends] = edges.integers;
  const merged = new Components(vertices);
  const endsOf = (row: number): Edge => [merged.find(Number(starts[row])), merged.find(Number(ends[row]))];
  const isDropped = (vertex: number): boolean => vertex >= first && vertex < first + count;
  const merges = kind.connected || !(kind.directed && kind.acyclic);
  for (let row = 0; merges && row < edges.size; row++) {
    const [u, v] = endsOf(row);
    if (isDropped(u)) merged.merge(u, v);
    else if (isDropped(v)) merged.merge(v, u);
  }

  const isFirst = staysDistinct();
  const kept = new Set<number>();
  for (let row = 0; row < edges.size; row++) {
    const [u, v] = endsOf(row);
    const isNewLoop = u === v && starts[row] !== ends[row];
    const isNew = isFirst(edgeKey(u, v, vertices, hasBothWays(kind)));
    if (!isNewLoop && !isDropped(u) && !isDropped(v) && (isNew || kind.multi)) kept.add(row);
    store(starts, row, kind.ascending ? Math.min(u, v) : u);
    store(ends, row, kind.ascending ? Math.max(u, v) : v);
  }
  keepRows(edges, (row) => kept.has(row));
}
