/** Puts the lone vertices that go with a graph, such as a source and a target, as far from each other as two searches find. */

import type { IntegerField } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { type Column, placesOf, store } from "../../../format/table.js";
import type { Shape } from "../shape.js";

/** Nothing, where the format has no graph with such vertices. */
export function farApartIn({ rules, integers }: Format): Shape["rewrite"] {
  for (const { statement } of rules) {
    if (statement.kind !== "graph") continue;
    const [from, to] = statement.ends;
    const isVertex = ({ owner, role, low, high }: IntegerField): boolean =>
      owner === from.owner.parent &&
      role === "index" &&
      low.text === from.low.text &&
      high.text === from.high.text;
    const vertices = integers.filter(isVertex);
    if (vertices.length === 0) continue;
    const isDirected = statement.words.includes("directed");
    return (input) => {
      for (const { table, row } of placesOf(input, vertices[0].owner)) {
        const edges = table.tables[from.owner.slot][row];
        if (edges.size === 0) continue;
        const [tails, heads] = [edges.integers[from.slot], edges.integers[to.slot]];
        const start = farthest(Number(heads[0]), heads, tails, isDirected);
        const ends = [start, farthest(start, tails, heads, isDirected)];
        for (const [at, { slot }] of vertices.entries()) store(table.integers[slot], row, ends[at % 2]);
      }
    };
  }
  return undefined;
}

function farthest(start: number, tails: Column, heads: Column, isDirected: boolean): number {
  const neighbours: number[][] = [];
  const join = (tail: number, head: number): void => {
    neighbours[tail] ??= [];
    neighbours[tail].push(head);
  };
  for (let edge = 0; edge < tails.length; edge++) {
    join(Number(tails[edge]), Number(heads[edge]));
    if (!isDirected) join(Number(heads[edge]), Number(tails[edge]));
  }
  // A set is a queue too: its loop visits what is added on the way.
  const reached = new Set([start]);
  let last = start;
  for (last of reached) for (const next of neighbours[last] ?? []) reached.add(next);
  return last;
}
