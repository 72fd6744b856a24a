/** Rounds that start with two vertices, as a `tree` or a `graph`. */

import { type Claim, type GraphWord, wholeField } from "../claims/claim.js";
import type { Block, FittedField } from "../layout/fit.js";
import type { DraftContext } from "./draft-context.js";
import { valuesOfField } from "./values.js";

/** These tell what some edges are like, and claim nothing where there are none. */
export const GRAPH_HINTS: GraphWord[] = ["directed", "rooted", "mentions a tree"];

/** Gives nothing unless the statement says something of a graph, and these are the first rounds that can be its edges. */
export function graphOf(context: DraftContext, block: Block): string | undefined {
  const unstated = context.claims.filter((claim) => !context.stated.has(claim));
  const words = new Set(unstated.flatMap((claim) => (claim.kind === "graph" ? claim.word : [])));
  const [isDirected, isRooted, mentionsTree] = GRAPH_HINTS.map((hint) => words.delete(hint));
  const line = block.body.filter((part) => part.kind === "value");
  const isLineOfNumbers = line.every((field) => !field.isText && field.endsLine === (field === line.at(-1)));
  const [u, v, ...weights] = line;
  if (!v || line.length < block.body.length || !isLineOfNumbers) return undefined;

  const saysDistinct = (claim: Claim): boolean =>
    claim.kind === "distinct" &&
    claim.fields.length === 2 &&
    [u, v].every((end) => claim.fields.includes(end));
  const highOf = (end: FittedField): string => context.format(context.ranges.of(end).high);
  // A `where` rule could state distinct pairs too, but is far slower to meet once nearly every pair is taken.
  const count = context.format(context.countOf(block));
  const isOneShort = count === `${highOf(u)}-1` && highOf(u) === highOf(v);
  const areUnbounded = [u, v].every((end) => context.ranges.of(end).isGuess);
  const mayBeTree = isOneShort || (areUnbounded && /^\w+-1$/.test(count));
  if (mayBeTree && mentionsTree && !/\bdirected/.test(u.sentence ?? "")) words.add("tree");
  const isGraph =
    words.size > 0 || (isDirected && highOf(u) === highOf(v) && context.claims.some(saysDistinct));
  if (!isGraph) {
    if (isOneShort) context.guesses.add(`whether the ${highOf(u)}-1 pairs ${u.name} ${v.name} form a tree`);
    return undefined;
  }

  // Each side of a bipartite graph has its own range.
  if ([u, v].every((end) => context.ranges.of(end).high.kind === "name") && highOf(u) !== highOf(v))
    return undefined;
  const first = [...u.tokens, ...v.tokens].includes("0") ? 0 : 1;
  const { high, isGuess } = context.ranges.of(v);
  const order = isGuess ? context.countOf(block).plus(1) : high.plus(1 - first);
  if (isGuess && order.kind !== "name") return undefined;
  const vertices = context.format(order);
  const isTree = count === context.format(order.plus(-1)) && (words.has("tree") || words.has("connected"));
  const isOnlyTree = words.has("tree") && words.size === 1;
  if (!isTree && (isGuess || isOnlyTree || order.kind !== "name")) return undefined;

  const takesRelation = (sign: string, from: FittedField, to: FittedField): boolean =>
    context.takes(
      "relation",
      ({ left, relation, right }) =>
        relation === sign && wholeField(left) === from && wholeField(right) === to,
    );
  const isAscending = takesRelation("<", u, v);
  const areApart = [takesRelation("!=", u, v), takesRelation("!=", v, u)].includes(true);
  const areDistinct = context.takes("distinct", saysDistinct);
  // Weak connectivity is all that the notation can state of a directed graph.
  const unstatable = isTree ? [] : ["tree", "mentions a tree", isDirected && "connected"];
  context.take("graph", ({ word }) => !unstatable.includes(word));
  context.renamed.set(u, "edges.u").set(v, "edges.v");

  // A `tree` prints each edge either way round.
  const namesParent = /\b(?:parent|child|son|boss|supervisor) of\b/.test(u.sentence ?? "");
  if (isTree && ((isDirected && isRooted) || namesParent))
    context.guesses.add("the edges lead one way from the root, so that each vertex has one parent");

  const isSimple = words.has("simple") || (words.has("acyclic") && !isDirected);
  // An undirected graph prints each edge either way round, and never both.
  const isOneWay = words.has("no repeats either way");
  const graph = [
    `edges:graph[${vertices}][${count}]`,
    words.has("connected") && "connected",
    isDirected && (!isOneWay || words.has("acyclic")) && "directed",
    words.has("acyclic") && "acyclic",
    !isSimple && !areDistinct && !words.has("no repeats") && !isOneWay && "multi",
    !isSimple && !areApart && !isAscending && !words.has("no loops") && !words.has("acyclic") && "loops",
  ];
  const kind = isTree ? [`edges:tree[${vertices}]`] : graph;
  const declared = weights.map((weight) => `${weight.name}:${valuesOfField(context, weight)}`);
  const options = [isAscending && "ascending", first === 0 && "from 0"];
  return [...kind, ...options, ...declared].filter(Boolean).join(" ");
}
