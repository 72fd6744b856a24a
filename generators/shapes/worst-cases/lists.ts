/** Lists that make hash tables and quicksorts quadratic. Each function gives the value at every position. */

import type { IntegerField } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { columnsOf, store } from "../../../format/table.js";
import { maxOf, minOf, type Range } from "../../../format/values/ranges.js";
import type { Shape, Shapes } from "../shape.js";
import { highestIn } from "./edge-list.js";

/** Below these, no input is slow for such reasons. */
export const LEAST_LENGTH = 2000n;
const LEAST_KEY = 100_000n;

/** As libstdc++ grows a table that is filled one key at a time. Each is outgrown by one key more than it has buckets. */
const BUCKET_COUNTS = [541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153];

/** `range` is what a value may be. There is nothing where it is too narrow. */
type ListMaker = (length: number, range: Range) => bigint[] | undefined;

/** An integer is its own hash there, so the multiples of the bucket count share one chain. */
const collidingInLibstdcxx: ListMaker = (length, { min, max }) => {
  const plans = BUCKET_COUNTS.slice(1).map((buckets, at) => {
    const first = maxOf(min, 0n) / BigInt(buckets) + 1n;
    const chain = Number(
      minOf(BigInt(Math.min(length, buckets)), maxOf(0n, max / BigInt(buckets) - first + 1n)),
    );
    // Other keys make the table grow to that size, where the range has too few multiples to do it.
    const others = Math.max(0, BUCKET_COUNTS[at] + 1 - chain);
    const walks = Math.max(0, length - BUCKET_COUNTS[at]);
    return { buckets: BigInt(buckets), first, chain, others, steps: walks * chain };
  });
  const { buckets, first, chain, others, steps } = plans.reduce((a, b) => (b.steps > a.steps ? b : a));
  if (steps === 0) return undefined;
  return Array.from({ length }, (_, at) =>
    at < others
      ? (first - 1n) * buckets + BigInt(at + 1) + minOf(max, maxOf(min, 0n) % buckets)
      : (first + BigInt((at - others) % chain)) * buckets,
  );
};

/**
 * CPython looks for the key 1 in slot 1, then at five times that and one more, and so on, trying `run` slots at each
 * stop. Keys that equal those slots fill that path, and then 1 is looked up again and again.
 */
function collidingInCPython(run: number, tableSizeFor: (keys: number) => number): ListMaker {
  return (length, { min, max }) => {
    let keys = length >> 1;
    while (keys > 0 && tableSizeFor(keys + 1) + run >= max) keys >>= 1;
    if (keys === 0 || min > 1n) return undefined;
    const size = tableSizeFor(keys + 1);
    const path = new Set<number>();
    for (let stop = 1; path.size < keys; stop = (5 * stop + 1) % size) {
      const end = stop + run <= size ? stop + run : stop + 1;
      for (let slot = stop; slot < end && path.size < keys; slot++) path.add(slot < 2 ? slot + size : slot);
    }
    const filled = [...path];
    return Array.from({ length }, (_, at) => BigInt(filled[at] ?? 1));
  };
}

/** A dict doubles when it is two thirds full. */
const collidingInDict: ListMaker = collidingInCPython(
  1,
  (keys) => 2 ** Math.max(3, Math.ceil(Math.log2(1.5 * keys))),
);

/** A set grows when it is three fifths full: to over four times its keys, and past 50,000 of them to over twice. */
const collidingInSet: ListMaker = collidingInCPython(10, (keys) => {
  let size = 8;
  for (let full = 5; full <= keys; full = Math.ceil((3 * (size - 1)) / 5))
    size = 2 ** (Math.floor(Math.log2(full * (full > 50_000 ? 2 : 4))) + 1);
  return size;
});

function byRank(ranksOf: (length: number) => number[]): ListMaker {
  return (length, { min, max }) => {
    const [count, values] = [BigInt(length), max - min + 1n];
    return ranksOf(length).map(
      (rank) => min + (values < count ? (BigInt(rank) * values) / count : BigInt(rank)),
    );
  };
}

/** Each new greatest value is swapped into the middle, so the middle of every part is its greatest. */
const againstMiddlePivot: ListMaker = byRank((length) => {
  const ranks = Array.from({ length }, (_, at) => at);
  for (let at = 2; at < length; at++) [ranks[at], ranks[at >> 1]] = [ranks[at >> 1], ranks[at]];
  return ranks;
});

/** Musser's sequence, from "Introspective Sorting and Selection Algorithms" (1997). */
const againstMedianOfThree: ListMaker = byRank((length) => {
  const half = 2 * (length >> 2);
  return Array.from({ length }, (_, at) =>
    at >= 2 * half ? at : at >= half ? 2 * (at - half) + 1 : at % 2 ? half + at - 1 : at,
  );
});

export function worstLists({ ranges }: Format, fields: IntegerField[]): Shapes {
  const reaches = (least: bigint): boolean => fields.some(({ id }) => ranges[id].max >= least);
  const shapeOf = (make: ListMaker, summary: string): Shape => ({
    summary,
    defeats: "library",
    values: "highest",
    rewrite(input) {
      for (const field of fields) {
        for (const column of columnsOf(input, field)) {
          const values = make(column.length, { min: ranges[field.id].min, max: highestIn(column) }) ?? [];
          for (const [row, value] of values.entries()) store(column, row, value);
        }
      }
    },
  });
  const quicksort = "an order that defeats a quicksort which takes the";
  return {
    ...(reaches(LEAST_KEY) && {
      "hash-collisions": shapeOf(
        collidingInLibstdcxx,
        "keys that collide in libstdc++'s unordered_map and unordered_set",
      ),
      "dict-collisions": shapeOf(collidingInDict, "keys that collide in CPython's dict and Counter"),
      "set-collisions": shapeOf(collidingInSet, "keys that collide in CPython's set"),
    }),
    ...(reaches(LEAST_LENGTH) && {
      "quicksort-middle": shapeOf(againstMiddlePivot, `${quicksort} middle value`),
      "quicksort-median": shapeOf(againstMedianOfThree, `${quicksort} median of three`),
    }),
  };
}
