/** How many values a name holds: the product of its extents, which are the lengths and counts around it. */

import { pastByteLimit } from "../files.js";
import { MAX_INPUT_BYTES } from "../limits.js";
import { type Expression, solveFor, variablesOf } from "./expression.js";
import { ancestry, type Format, type IntegerField, type Range, type Repeat } from "./model.js";
import { ANY, exactly, maxOf, minOf } from "./ranges.js";

/** The product of the factors, summed over the rounds of the counts, is at most the limit. */
export interface Budget {
  readonly counts: readonly Expression[];
  readonly factors: readonly Expression[];
  readonly limit: bigint;
}

export function extentsOf(owner: Repeat, ...sides: (Expression | undefined)[]): Expression[] {
  return [...ancestry(owner).map(({ count }) => count), ...sides.filter((side) => side !== undefined)];
}

export function product(extents: readonly Expression[], domains: readonly Range[], end: keyof Range): bigint {
  return extents.reduce((total, extent) => total * maxOf(1n, extent.interval(domains)[end]), 1n);
}

/** The most that a size can be, if the product of the extents is to stay within a limit. */
export function largestWithin(
  limit: bigint,
  extents: Expression[],
  size: IntegerField,
  domains: Range[],
): bigint {
  const own = extents.filter(({ variables }) => variables.includes(size));
  const left =
    limit /
    product(
      extents.filter((extent) => !own.includes(extent)),
      domains,
      "min",
    );
  const max = own.length > 1 ? BigInt(Math.floor(Number(left) ** (1 / own.length))) : left;
  return own.map((extent) => solveFor(size, extent, { ...ANY, max }, domains).max).reduce(minOf, ANY.max);
}

/** The most that a product can be under a budget: its limit, times the values that each unit of it can buy. */
function largestUnder(
  { counts, factors, limit }: Budget,
  extents: Expression[],
  ranges: readonly Range[],
): bigint {
  const spent = [...counts, ...factors];
  const own = variablesOf(...extents);
  const largest = ranges.map(({ max }, id) => exactly(own.some((field) => field.id === id) ? max : 1n));
  return limit * maxOf(1n, product(extents, largest, "max") / product(spent, largest, "max"));
}

export function largestVolume(
  extents: Expression[],
  { rules, ranges }: Pick<Format, "rules" | "ranges">,
): bigint {
  return rules
    .flatMap(({ budget }) => (budget ? largestUnder(budget, extents, ranges) : []))
    .reduce(minOf, product(extents, ranges, "max"));
}

/** Refuses a format whose largest input would be past the limit, before any of it is made. */
export function requireWithinByteLimit(format: Format): void {
  const { integers, texts, ranges } = format;
  const width = ({ min, max }: Range): bigint => BigInt(Math.max(String(min).length, String(max).length) + 1);
  const bytes = [
    ...integers.map(({ id, owner }) => largestVolume(extentsOf(owner), format) * width(ranges[id])),
    ...texts
      .flatMap(({ owner, rows, columns }) => [extentsOf(owner, rows, columns), extentsOf(owner, rows)])
      .map((extents) => largestVolume(extents, format)),
  ].reduce((total, part) => total + part);
  if (bytes > MAX_INPUT_BYTES)
    throw pastByteLimit(`this format's largest input, of up to ${bytes >> 20n} MB,`, MAX_INPUT_BYTES);
}
