/** `tree[n]` and `graph[n][m]`: the first two integers of each row are an edge of a simple graph. */

import { MAX_NUMBERS } from "../../../limits.js";
import { constant, type Expression, shifted, solveFor, variablesOf } from "../../expression.js";
import type { IntegerField, Range } from "../../model.js";
import type { Declaration, Layout, RuleSyntax } from "../../notation/context.js";
import type { Complaint } from "../../notation/line.js";
import { parseLength, parseName, parseRange } from "../../notation/parts.js";
import { ANY, exactly } from "../../ranges.js";
import { DeadEnd, type Rule } from "../../rule.js";
import { store, type Table } from "../../table.js";
import { extentsOf } from "../../volume.js";
import { Components, edgeKey } from "./components.js";
import { contract } from "./contract.js";
import { drawGraph, mostEdges, TREE_PATTERNS } from "./draw.js";

interface Graph {
  readonly vertices: Expression;
  readonly count: Expression;
  readonly isConnected: boolean;
  readonly isTree: boolean;
}

export const tree: RuleSyntax = { word: "tree", declare: (declaration) => declare(declaration, true) };
export const graph: RuleSyntax = { word: "graph", declare: (declaration) => declare(declaration, false) };

function declare(declaration: Declaration, isTree: boolean): Layout {
  const { builder, line, owner, name, complain } = declaration;
  const vertices = parseLength(declaration);
  const count = isTree ? shifted(vertices, -1n) : parseLength(declaration);
  builder.useAsSize(vertices, "list", complain);
  builder.limitSize(name, extentsOf(owner, vertices), MAX_NUMBERS, complain);
  const edges = builder.addRepeat(owner, count, ["edge", "edges"], complain, name);
  const isConnected = line.takeWord("connected") || isTree;
  const ends = ["u", "v"].map((end) =>
    builder.addInteger(edges, { name: `${name}.${end}`, low: constant(1n), high: vertices }, complain),
  );
  while (!line.ended) {
    if (!line.sees(/\w+\s*:/)) line.expected("`connected`, or an integer such as `w:1..9`");
    const weight = parseName({ ...declaration, owner: edges });
    builder.addInteger(edges, { name: weight.name, ...parseRange(weight) }, weight.complain);
  }
  edges.body[edges.body.length - 1].endsLine = true;
  builder.addRule(edges, graphRule({ vertices, count, isConnected, isTree }, ends));
  return "lines";
}

function graphRule(graph: Graph, ends: IntegerField[]): Rule {
  const { vertices, count, isConnected, isTree } = graph;
  return {
    usesTrees: true,
    checker: (scope, fail) => (table) => edgeChecker(graph, table, scope.count(vertices), fail),
    requires: isConnected ? [[shifted(vertices, -1n), count]] : [],
    narrows: {
      fields: isTree ? [] : variablesOf(vertices, count),
      range: (size, domains) => room(graph, size, domains),
    },
    constructs: {
      fields: ends,
      fill({ size, integers: [from, to] }, { random, scope, trees }) {
        if (size > mostEdges(vertices.evaluate(scope))) throw new DeadEnd();
        const spine = trees ?? (isConnected || random.oneIn(2) ? random.pick(TREE_PATTERNS) : undefined);
        for (const [row, [u, v]] of drawGraph(random, scope.count(vertices), size, spine).entries()) {
          store(from, row, u);
          store(to, row, v);
        }
      },
    },
    followSlice(table, { sliceOf, before, recount }) {
      const slice = sliceOf(vertices);
      if (slice) contract(table, before.count(vertices), slice);
      if (slice && !sliceOf(count)) recount();
      return false;
    },
  };
}

/** There must be a pair of vertices for each edge. */
function room({ vertices, count }: Graph, size: IntegerField, domains: Range[]): Range {
  const pairs = (within: Range[]): bigint => mostEdges(vertices.interval(within).max);
  if (!vertices.variables.includes(size))
    return solveFor(size, count, { ...ANY, max: pairs(domains) }, domains);
  const fits = (within: Range[]): boolean => pairs(within) >= count.interval(within).min;
  let { min, max } = domains[size.id];
  while (min <= max && !fits(domains.with(size.id, exactly(min)))) min++;
  return { min, max };
}

function edgeChecker(
  { isConnected, isTree }: Graph,
  table: Table,
  vertices: number,
  fail: Complaint,
): (row: number) => void {
  if (isConnected && table.size < vertices - 1)
    fail(`${table.size} edges cannot connect ${vertices} vertices`);
  const seen = new Set<number>();
  const components = isConnected ? new Components(vertices) : undefined;
  let parts = vertices;
  return (row) => {
    const [u, v] = [Number(table.integers[0][row]), Number(table.integers[1][row])];
    if (u === v) fail(`the edge ${u} ${v} is a loop`);
    const key = edgeKey(u, v, vertices);
    if (seen.has(key)) fail(`the edge ${u} ${v} is there twice`);
    seen.add(key);
    if (components?.merge(u, v)) parts--;
    else if (isTree) fail(`the edge ${u} ${v} closes a cycle, so this is no tree`);
    if (isConnected && row === table.size - 1 && parts > 1)
      fail(`the graph is not connected: it has ${parts} parts`);
  };
}
