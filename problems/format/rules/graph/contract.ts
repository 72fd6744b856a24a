import { keepRows, store, type Table } from "../../table.js";
import { Components, edgeKey } from "./components.js";

/** Merges each dropped vertex into a neighbour, so that a tree stays a tree and a graph connected. */
export function contract(
  edges: Table,
  vertices: number,
  { from, count }: { from: number; count: number },
): void {
  const [starts, ends] = edges.integers;
  const merged = new Components(vertices);
  const endsOf = (row: number): [number, number] => [
    merged.find(Number(starts[row])),
    merged.find(Number(ends[row])),
  ];
  const isDropped = (vertex: number): boolean => vertex > from && vertex <= from + count;
  for (let row = 0; row < edges.size; row++) {
    const [u, v] = endsOf(row);
    if (isDropped(u)) merged.merge(u, v);
    else if (isDropped(v)) merged.merge(v, u);
  }
  const firstRows = new Map<number, number>();
  for (let row = edges.size - 1; row >= 0; row--) {
    const [u, v] = endsOf(row);
    store(starts, row, u);
    store(ends, row, v);
    if (u !== v) firstRows.set(edgeKey(u, v, vertices), row);
  }
  const kept = new Set(firstRows.values());
  keepRows(edges, (row) => kept.has(row));
}
