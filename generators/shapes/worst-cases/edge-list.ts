/** Finds the rounds of a format that are edges, whether or not a graph rule says so, and writes a graph into them. */

import { fieldOf } from "../../../format/expressions/forms.js";
import type { IntegerField, Item, Repeat } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { type Column, store, type Table } from "../../../format/table.js";
import { ANY, maxOf, minOf } from "../../../format/values/ranges.js";
import type { Random } from "../../../foundation/random.js";
import { type GraphMaker, withEdgeCount } from "./graphs.js";

export interface EdgeList {
  readonly repeat: Repeat;
  readonly from: IntegerField;
  readonly to: IntegerField;
  /** The value that follows the ends. */
  readonly weight?: IntegerField;
  /** A value before the ends that has few choices, as the kind of a query has. */
  readonly kind?: IntegerField;
}

const MOST_KINDS = 4n;

/** The ends are the first two values side by side that share a bound, unless those are the ends of a range. */
export function edgeListIn(repeat: Repeat, { ranges }: Format): EdgeList | undefined {
  const { body } = repeat;
  for (const [at, from] of body.entries()) {
    const beside = (item?: Item): IntegerField | undefined =>
      item?.kind === "integer" && item.alternative === from.alternative && item.role !== "size"
        ? item
        : undefined;
    const [before, to, weight] = [body[at - 1], body[at + 1], body[at + 2]].map(beside);
    if (
      from.kind !== "integer" ||
      !to ||
      !from.high.variables.some((size) => to.high.variables.includes(size))
    )
      continue;
    const isKind = before && !before.unstated && ranges[before.id].max - ranges[before.id].min < MOST_KINDS;
    return fieldOf(to.low) === from
      ? undefined
      : { repeat, from, to, weight, kind: isKind ? before : undefined };
  }
  return undefined;
}

/** It has n − 1 edges, as a tree has. */
export const isOneShort = ({ repeat, to }: EdgeList): boolean =>
  repeat.count.variables.some((size) => to.high.variables.includes(size));

/** The values have been drawn at their highest, which shows how high they may be here. */
export const highestIn = (column: Column): bigint =>
  Array.from<number | bigint, bigint>(column, BigInt).reduce(maxOf, ANY.min);

export function rewriteEdges(
  { ranges }: Format,
  { from, to, weight, kind }: EdgeList,
  { size, integers }: Table,
  make: GraphMaker,
  random: Random,
): void {
  const first = ranges[from.id].min;
  const highest = maxOf(highestIn(integers[from.slot]), highestIn(integers[to.slot]));
  // There may be far more vertices than the edges can join.
  const vertices = Math.min(Number(highest - first), size) + 1;
  const heaviest = weight ? highestIn(integers[weight.slot]) : 0n;
  if (vertices < 3) return;
  for (const [row, [u, v, extra]] of withEdgeCount(make(vertices, size, random), vertices, size).entries()) {
    const isTurned = u > v && ranges[to.id].min > first;
    store(integers[from.slot], row, first + BigInt(isTurned ? v : u));
    store(integers[to.slot], row, first + BigInt(isTurned ? u : v));
    if (weight)
      store(integers[weight.slot], row, minOf(heaviest, maxOf(0n, ranges[weight.id].min) + BigInt(extra)));
    // One kind of query joins its vertices, and only the program knows which.
    if (kind)
      store(
        integers[kind.slot],
        row,
        random.between(Number(ranges[kind.id].min), Number(ranges[kind.id].max)),
      );
  }
}
