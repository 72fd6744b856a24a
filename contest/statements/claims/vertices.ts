/** The end of an edge is a vertex, so the number of vertices bounds it, though few statements write that down. */

import { numeral } from "../formulas/formula.js";
import type { FittedField } from "../layout/fit.js";
import { CUES } from "../locales/cues.js";
import { atMost, type Claim, type Known, referenceTo } from "./claim.js";
import { isBounded } from "./implied.js";
import { meaningOf } from "./nouns.js";

const VERTEX = `(?:vert(?:ex|ices)|nodes?|cit(?:y|ies)|towns?|junctions?|crossroads|${CUES.vertex})`;
const OF_AN_EDGE = new RegExp(
  String.raw`^(?!.*(?:coordinate|${CUES.coordinates})).*(?:\b(?:edge|road|arc)s?\b|\bconnect|${CUES.edge})`,
);
const MEANS_A_VERTEX = new RegExp(`(?:${CUES.ofVertex})(?:的?[编序]号)?$|${VERTEX}的?[编序]号$`);
/** Each side of a bipartite graph is numbered by itself. */
const TWO_SIDES = new RegExp(`bipartite|${CUES.bipartite}`);

/** The first two values of each line that is an edge. */
function endsIn(fields: readonly FittedField[], sentences: string[]): FittedField[][] {
  return fields.flatMap((u, at) => {
    const [block, v] = [u.path.at(-1), fields[at + 1]];
    // A drawn layout leaves it to the story to say what its values mean.
    const sentence =
      u.sentence ?? sentences.find((other) => [u, v].every((end) => other.includes(`${end?.base}_i`))) ?? "";
    const isLine = block?.spacing === "lines" && block.body[0] === u && block.body[1] === v && !u.endsLine;
    const areFirst = block?.body.length === 2 || !(u.isAnonymous || /^(?:[wt]|op|type)/i.test(u.base));
    const isEdge = OF_AN_EDGE.test(sentence);
    return v && isLine && areFirst && isEdge && !u.isText && !v.isText ? [[u, v]] : [];
  });
}

function orderOf(fields: readonly FittedField[], [u]: FittedField[], text: string): FittedField | undefined {
  const count = u.path[u.path.length - 1].count.format();
  const earlier = fields
    .slice(0, fields.indexOf(u))
    .filter(({ path, name }) => path.length < u.path.length && name !== count && /^\w+$/.test(name));
  const counted = earlier.filter(
    (field) =>
      new RegExp(`\\b${field.base} ?[个座]? ?\\p{sc=Han}{0,2}${VERTEX}`, "iu").test(text) ||
      new RegExp(`${VERTEX}[的 ]*(?:个|总)? ?数|number of ${VERTEX}`).test(meaningOf(field, fields)),
  );
  // Of two values before the edges, one counts those, which leaves the other to count the vertices.
  const [only, other] = counted.length > 0 ? counted : earlier;
  return earlier.find(({ name }) => count === `${name}-1`) ?? (other ? undefined : only);
}

function isCalledVertex(field: FittedField, fields: readonly FittedField[]): boolean {
  if (field.isAnonymous || !/^\w+$/.test(field.base)) return false;
  const said = new RegExp(
    `${VERTEX} ?${field.base}(?:_\\w)?\\b(?! ?[个条])|\\b${field.base}(?:_\\w)? ?号${VERTEX}|\\b${field.base}(?:_\\w)?\\b(?:(?:,| and| 到) \\w+)? (?:${CUES.afterVertex})`,
  );
  return said.test(field.sentence ?? "") || MEANS_A_VERTEX.test(meaningOf(field, fields));
}

/** The samples must show whether the vertices are numbered from 0 or from 1. */
export function boundsOfVertices({ fields, claims, told, story }: Known): Claim[] {
  const sentences = [...told, ...story];
  const [edges, text] = [endsIn(fields, sentences), sentences.join(" ")];
  const order = edges.length > 0 && !TWO_SIDES.test(text) && orderOf(fields, edges[0], text);
  if (!order) return [];
  const ends = edges.filter((pair) => orderOf(fields, pair, text) === order).flat();
  const tokens = new Set(ends.flatMap((end) => end.tokens));
  const first = tokens.has("0") ? 0 : 1;
  if (first === 1 && !order.tokens.some((token) => tokens.has(token))) return [];
  const [low, high] = [numeral(first), referenceTo(order).plus(first - 1)];
  return fields
    .slice(fields.indexOf(order) + 1)
    .filter((field) => !field.isText && !isBounded(field, claims))
    .filter((field) => ends.includes(field) || isCalledVertex(field, fields))
    .flatMap((field) => [atMost(low, referenceTo(field)), atMost(referenceTo(field), high)]);
}
