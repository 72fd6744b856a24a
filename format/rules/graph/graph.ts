/** `tree[n]` and `graph[n][m]`: the first two integers of each row are an edge. */

import { quoted } from "../../../foundation/errors.js";
import { MAX_NUMBERS } from "../../../foundation/limits.js";
import { applied, constant, shifted } from "../../expressions/expression.js";
import { compared } from "../../expressions/logic.js";
import { DeadEnd } from "../../fixer.js";
import type { Expression, IntegerField } from "../../items.js";
import type { Declaration, LineUse, RuleSyntax } from "../../notation/context.js";
import { parseLength, parseName, parseValues } from "../../notation/parts.js";
import type { GraphPattern, Rule } from "../../rule.js";
import { store } from "../../table.js";
import { ABS, type Operator } from "../../values/operators.js";
import { extentsOf } from "../../volume.js";
import { numbering } from "../distinct.js";
import { contract } from "./contract.js";
import { drawGraph, TREE_PATTERNS } from "./draw.js";
import { edgeChecker, GRAPH_WORDS, type GraphKind, isForest, mostEdges } from "./kind.js";

export const tree: RuleSyntax = { word: "tree", declare: (declaration) => declare(declaration, true) };
export const graph: RuleSyntax = { word: "graph", declare: (declaration) => declare(declaration, false) };

function declare(declaration: Declaration, isTree: boolean): LineUse {
  const { builder, line, owner, name, complain } = declaration;
  const vertices = parseLength(declaration);
  const count = isTree ? shifted(vertices, -1n) : parseLength(declaration);
  builder.useAsSize(vertices, "list", complain);
  builder.limitSize(name, extentsOf(owner, vertices), MAX_NUMBERS, complain);
  const edges = builder.addRepeat(declaration, count, ["edge", "edges"]);
  const words = isTree ? (["connected", "ascending", "from 0"] as const) : GRAPH_WORDS;
  const kind = parseKind(declaration, words, isTree);

  const inEdge = { ...declaration, owner: edges };
  const bounds = numbering(vertices, kind["from 0"]);
  const ends = ["u", "v"].map((end) => builder.addInteger({ ...inEdge, name: `${name}.${end}` }, bounds));
  while (!line.ended) {
    if (!line.sees(/\w+\s*:/))
      line.expected(`${words.map(quoted).join(", ")}, or after those an integer such as \`w:1..9\``);
    const weight = parseName(inEdge);
    builder.addInteger(weight, parseValues(weight));
  }
  edges.body[edges.body.length - 1].endsLine = true;
  builder.addRule(edges, { ...graphRule(kind, vertices, count, ends), line: line.number });
  return "lines";
}

function parseKind({ line, complain }: Declaration, words: readonly string[], isTree: boolean): GraphKind {
  const given = new Set(isTree ? ["connected", "acyclic"] : []);
  const next = (): string | undefined => words.find((word) => line.takeWord(word));
  for (let word = next(); word; word = next()) given.add(word);
  const flags = GRAPH_WORDS.map((word) => [word, given.has(word)]);
  const kind: GraphKind = { ...Object.fromEntries(flags), isTree };
  if (kind.acyclic && kind.loops) complain("a loop is a cycle; expected only one of `acyclic` and `loops`");
  if (isForest(kind) && kind.multi)
    complain("two undirected edges between two vertices are a cycle; expected `directed` too");
  return kind;
}

function graphRule(kind: GraphKind, vertices: Expression, count: Expression, ends: IntegerField[]): Rule {
  const first = kind["from 0"] ? 0 : 1;
  const room: Operator = {
    ...ABS,
    apply: (value) => mostEdges(kind, value),
    interval: ({ min, max }) => ({ min: mostEdges(kind, min), max: mostEdges(kind, max) }),
  };
  const fits = compared(count, "<=", applied(room, vertices, constant(0n)));
  const connects = compared(count, ">=", shifted(vertices, -1n));
  const graphPatterns: GraphPattern[] =
    kind.connected || kind.acyclic ? TREE_PATTERNS : [...TREE_PATTERNS, "cycles"];
  return {
    statement: { kind: "graph", words: GRAPH_WORDS.filter((word) => kind[word]), vertices, ends },
    graphPatterns,
    checker: (scope, fail) => (table) => edgeChecker(kind, table, scope.count(vertices), fail),
    preconditions: kind.isTree ? [] : kind.connected ? [fits, connects] : [fits],
    constructs: {
      fields: ends,
      fill({ size, integers: [from, to] }, { random, scope, shape }) {
        if (!scope.evaluate(fits) || (kind.connected && !scope.evaluate(connects))) throw new DeadEnd();
        const pattern =
          graphPatterns.find((other) => other === shape.graphs) ??
          (kind.connected || random.oneIn(2) ? random.pick(graphPatterns) : undefined);
        const edges = drawGraph(random, { kind, vertices: scope.count(vertices), count: size, pattern });
        for (const [row, [u, v]] of edges.entries()) {
          store(from, row, u + first);
          store(to, row, v + first);
        }
      },
    },
    followSlice(table, { sliceOf, before, recount }) {
      const slice = sliceOf(vertices);
      if (slice && table.size > 0) contract(kind, table, before.count(vertices), slice);
      if (slice && !sliceOf(count)) recount();
      return false;
    },
  };
}
