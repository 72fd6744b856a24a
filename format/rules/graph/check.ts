import type { Complaint } from "../../notation/line.js";
import type { Table } from "../../table.js";
import { staysDistinct } from "../../values/order.js";
import { Components } from "./components.js";
import { edgeKey, type GraphKind, isForest } from "./kind.js";

export function edgeChecker(
  kind: GraphKind,
  table: Table,
  vertices: number,
  fail: Complaint,
): (row: number) => void {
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
