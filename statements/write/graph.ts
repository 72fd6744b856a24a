/** Rounds that start with two vertices, as a `tree` or a `graph`. */

import { type StatedRelation, wholeField } from "../claims/claim.js";
import { plus } from "../formulas/formula.js";
import type { Block, FittedField } from "../layout/fit.js";
import type { DraftContext } from "./draft-context.js";
import { valuesOfField } from "./values.js";

/** Gives nothing unless the statement says something of a graph, and these are the first rounds that can be its edges. */
export function graphOf(context: DraftContext, block: Block): string | undefined {
  const words = new Set(
    context.claims.flatMap((claim) =>
      claim.kind === "graph" && !context.stated.has(claim) ? claim.word : [],
    ),
  );
  const [u, v, ...weights] = block.body.filter((part) => part.kind === "value");
  const isDirected = words.delete("directed");
  if (
    !v ||
    (words.size === 0 && !(isDirected && areDistinctPairs(context, u, v))) ||
    weights.length + 2 < block.body.length ||
    block.body.some(
      (part) => part.kind === "value" && (part.isText || part.endsLine !== (part === block.body.at(-1))),
    )
  )
    return undefined;

  const count = context.format(context.countOf(block));
  const first = [...u.tokens, ...v.tokens].includes("0") ? 0 : 1;
  const { high, isGuess } = context.ranges.of(v);
  const order = isGuess ? plus(context.countOf(block), 1) : plus(high, 1 - first);
  const vertices = context.format(order);
  const isTree = count === context.format(plus(order, -1)) && (words.has("tree") || words.has("connected"));
  if ((!isTree && (isGuess || (words.has("tree") && words.size === 1))) || (order.kind !== "name" && !isTree))
    return undefined;

  const isOfEnds = ({ left, right }: StatedRelation): boolean =>
    [u, v].every((end) => [left, right].some((side) => wholeField(side) === end));
  const isAscending =
    context.take(
      "relation",
      (claim) => claim.relation === "<" && isOfEnds(claim) && wholeField(claim.left) === u,
    ).length > 0;
  const areApart = context.take("relation", (claim) => claim.relation === "!=" && isOfEnds(claim)).length > 0;
  const areDistinct =
    context.take("distinct", ({ fields }) => fields.length === 2 && fields.includes(u) && fields.includes(v))
      .length > 0;
  // Weak connectivity is all that the notation can state of a directed graph.
  context.take("graph", ({ word }) => isTree || (word !== "tree" && !(word === "connected" && isDirected)));
  context.renamed.set(u, "edges.u").set(v, "edges.v");

  const isSimple = words.has("simple") || (words.has("acyclic") && !isDirected);
  const kind = [
    !isTree && words.has("connected") && "connected",
    !isTree && isDirected && "directed",
    !isTree && words.has("acyclic") && "acyclic",
    !isTree && !isSimple && !areDistinct && !words.has("no repeats") && "multi",
    !isTree &&
      !isSimple &&
      !areApart &&
      !isAscending &&
      !words.has("no loops") &&
      !words.has("acyclic") &&
      "loops",
    isAscending && "ascending",
    first === 0 && "from 0",
  ];
  const declared = weights.map((weight) => `${weight.name}:${valuesOfField(context, weight)}`);
  return [isTree ? `edges:tree[${vertices}]` : `edges:graph[${vertices}][${count}]`, ...kind, ...declared]
    .filter(Boolean)
    .join(" ");
}

/** A `where` rule could state that too, but is far slower to meet once nearly every pair is taken. */
function areDistinctPairs(context: DraftContext, u: FittedField, v: FittedField): boolean {
  const [one, other] = [u, v].map((end) => context.format(context.ranges.of(end).high));
  return (
    one === other &&
    context.claims.some(
      (claim) =>
        claim.kind === "distinct" &&
        claim.fields.length === 2 &&
        [u, v].every((end) => claim.fields.includes(end)),
    )
  );
}
