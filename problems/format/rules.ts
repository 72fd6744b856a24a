/** The rules that hold between the rows of a repeat: distinct, sorted, and simple or connected graphs. */
import { Components, edgeKey } from "./components.js";
import type { GraphRule, Repeat } from "./model.js";
import type { Scope } from "./ranges.js";
import type { Table } from "./table.js";

/** Called on each row in turn, once it has been read. Returns what is wrong with it, if anything. */
export type RowCheck = (row: number) => string | undefined;

export function rowCheck(repeat: Repeat, table: Table, scope: Scope): RowCheck | undefined {
  if (repeat.graph) return edgeCheck(repeat.graph, table, scope.count(repeat.graph.vertices));
  return repeat.distinct || repeat.sorted ? listCheck(repeat, table) : undefined;
}

function listCheck({ name, distinct, sorted }: Repeat, { integers: [list] }: Table): RowCheck {
  const seen = new Set<number | bigint>();
  return (row) => {
    const value = list[row];
    if (sorted && row > 0 && value < list[row - 1])
      return `${name} is not sorted: ${value} follows ${list[row - 1]}`;
    if (distinct && seen.has(value)) return `${name} has ${value} twice`;
    if (distinct) seen.add(value);
    return undefined;
  };
}

function edgeCheck({ connected, tree }: GraphRule, table: Table, vertices: number): RowCheck {
  const seen = new Set<number>();
  const components = connected ? new Components(vertices) : undefined;
  let parts = vertices;
  return (row) => {
    const [u, v] = [Number(table.integers[0][row]), Number(table.integers[1][row])];
    if (u === v) return `the edge ${u} ${v} is a loop`;
    const key = edgeKey(u, v, vertices);
    if (seen.has(key)) return `the edge ${u} ${v} is there twice`;
    seen.add(key);
    if (components?.merge(u, v)) parts--;
    else if (tree) return `the edge ${u} ${v} closes a cycle, so this is no tree`;
    const isLast = row === table.size - 1;
    return connected && isLast && parts > 1 ? `the graph is not connected: it has ${parts} parts` : undefined;
  };
}
