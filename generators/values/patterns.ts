/** How the values of one column, and the characters of one string, relate to each other. */

import type { ColumnDrawing } from "../../format/rule.js";
import { type Column, store } from "../../format/table.js";
import { primeUpTo } from "../../format/values/primes.js";
import { minOf } from "../../format/values/ranges.js";
import { byShares, type Random } from "../../foundation/random.js";
import { highlyCompositeUpTo } from "./highly-composite.js";
import type { Integer, Values } from "./numbers.js";

export type ValuePattern = keyof typeof VALUE_DRAWERS;
export type TextPattern = keyof typeof TEXT_DRAWERS;

/** Those that are picked where a shape leaves the pattern open. */
export const VALUE_PATTERNS: readonly ValuePattern[] = [
  ...byShares({ mixed: 2, uniform: 2, tiny: 3, "near-highest": 1, "near-lowest": 1, ends: 1 }),
  ...byShares({ equal: 1, few: 1, sorted: 1, reversed: 1, special: 2, dense: 1 }),
];
export const TEXT_PATTERNS: readonly TextPattern[] = [
  ...byShares({ random: 1, "two-letters": 1, "few-letters": 2, sparse: 1 }),
  ...byShares({ runs: 1, "one-letter": 1, periodic: 1, palindrome: 1 }),
];

const SPECIAL_VALUES = 16;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

type ValueDrawer = (values: Values, random: Random) => () => Integer;

/** Each row may have a range of its own, and mostly they end alike. */
let lastPrime = { limit: 2n, prime: 2n };

const always = (value: Integer) => (): Integer => value;

function fromPool(size: number, values: Values, random: Random): () => Integer {
  const pool = Array.from({ length: size }, () => values.mixed());
  return () => random.pick(pool);
}

/** Sorting comes once the column is full. */
const beforeSorting = (values: Values, random: Random): (() => Integer) =>
  VALUE_DRAWERS[random.pick(["uniform", "uniform", "mixed", "tiny"] as const)](values);

const VALUE_DRAWERS = {
  mixed: (values) => () => values.mixed(),
  uniform: (values) => () => values.uniform(),
  tiny: (values) => () => values.tiny(),
  "two-small": (values, random) => () => values.nearestZero(random.below(2)),
  zero: (values) => always(values.nearestZero(0)),
  "within-span": (values) => () => values.withinSpan(),
  highest: (values) => always(values.max),
  "near-highest": (values) => () => values.nearTop(),
  lowest: (values) => always(values.min),
  "near-lowest": (values) => () => values.nearBottom(),
  ends: (values) => () => values.nearEnd(),
  equal: (values, random) => fromPool(1, values, random),
  few: (values, random) => fromPool(random.between(2, 3), values, random),
  sorted: beforeSorting,
  reversed: beforeSorting,
  rotated: beforeSorting,
  consecutive(values) {
    let offset = 0;
    return () => values.fromBottom(offset++ % Number(values.count));
  },
  prime(values) {
    const limit = values.range.max;
    if (lastPrime.limit !== limit) lastPrime = { limit, prime: primeUpTo(limit) };
    return always(values.fit(lastPrime.prime));
  },
  "prime-square"(values) {
    const root = Math.floor(Math.sqrt(Math.max(0, Number(values.max))));
    return always(values.fit(primeUpTo(BigInt(root)) ** 2n));
  },
  "highly-composite": (values) => always(values.fit(highlyCompositeUpTo(values.range.max))),
  // A few neighbouring values, anywhere in the range.
  dense(values, random) {
    const width = BigInt(random.between(2, values.span));
    const start = minOf(BigInt(values.mixed()), values.range.max - width);
    return () => values.fit(start + random.belowBig(width + 1n));
  },
  special(values, random) {
    // Finding a prime is slow, so a long list draws from the first few.
    const pool: Integer[] = [];
    return () => (pool.length < SPECIAL_VALUES ? pool[pool.push(values.special()) - 1] : random.pick(pool));
  },
  // Uniform values alone would never depend on a distance, nor show up an unsigned 32-bit type.
  benchmark: (values, random) => () => {
    const roll = random.below(100);
    if (roll < 10) return values.withinSpan();
    return roll < 12 ? values.justPastMultipleOf2To32() : values.uniform();
  },
} satisfies Record<string, ValueDrawer>;

export function columnDrawing(pattern: ValuePattern, values: Values): ColumnDrawing {
  const arrange = (column: Column): void => {
    if (pattern === "sorted" || pattern === "reversed" || pattern === "rotated") column.sort();
    if (pattern === "reversed") column.reverse();
    if (pattern !== "rotated" || column.length === 0) return;
    const greatest = column[column.length - 1];
    store(column.copyWithin(1, 0), 0, greatest);
  };
  const next = VALUE_DRAWERS[pattern](values, values.random);
  return { range: values.range, next, uniform: () => values.uniform(), arrange };
}

/** Just over half of so many places, at random. */
export function bareMajority(length: number, random: Random): number[] {
  const places: number[] = [];
  const wanted = (length >> 1) + 1;
  for (let at = 0; at < length; at++) if (random.below(length - at) < wanted - places.length) places.push(at);
  return places;
}

/** The first and last letters of each range, such as the 0, 9, a and z of "0-9a-z". */
function endsOf(alphabet: string): number[] {
  const adjoins = (at: number, step: number): boolean =>
    alphabet.charCodeAt(at + step) === alphabet.charCodeAt(at) + step;
  const ends: number[] = [];
  for (let at = 0; at < alphabet.length; at++) if (!adjoins(at, -1) || !adjoins(at, 1)) ends.push(at);
  return ends;
}

interface Letters {
  readonly alphabet: string;
  anyLetter(): number;
  /** One of two, which are the same throughout a string. */
  fromPair(): number;
}

/** Each is given cells that all hold the first letter. */
const TEXT_DRAWERS = {
  random: (cells, { anyLetter }) => cells.map(anyLetter),
  "first-letter": (cells) => cells,
  "one-letter": (cells, { fromPair }) => cells.fill(fromPair()),
  "two-letters": (cells, { fromPair }) => cells.map(fromPair),
  "few-letters"(cells, { alphabet, anyLetter }, random) {
    const ends = endsOf(alphabet);
    const letter = (): number => (random.oneIn(3) ? anyLetter() : random.pick(ends));
    const few = Array.from({ length: random.between(2, 5) }, letter);
    return cells.map(() => random.pick(few));
  },
  sparse(cells, { anyLetter, fromPair }, random) {
    const [background, rarity] = [fromPair(), random.pick([4, 8, Math.max(2, cells.length >> 1)])];
    return cells.map(() => (random.oneIn(rarity) ? anyLetter() : background));
  },
  runs(cells, { anyLetter, fromPair }, random) {
    const draw = random.pick([anyLetter, fromPair]);
    const mean = random.between(2, 2 + Math.floor(Math.sqrt(cells.length)));
    let letter = draw();
    for (let at = 0; at < cells.length; at++) cells[at] = letter = random.oneIn(mean) ? draw() : letter;
    return cells;
  },
  periodic(cells, { anyLetter, fromPair }, random) {
    const period = Array.from({ length: random.between(2, 4) }, random.pick([anyLetter, fromPair]));
    return cells.map((_, at) => period[at % period.length]);
  },
  palindrome(cells, { anyLetter, fromPair }, random) {
    const half = cells.map(random.pick([anyLetter, fromPair]));
    return cells.map((_, at) => half[Math.min(at, cells.length - 1 - at)]);
  },
  majority(cells, { alphabet, anyLetter }, random) {
    const leader = anyLetter();
    const others = cells.map(
      () => (leader + 1 + random.below(Math.max(1, alphabet.length - 1))) % alphabet.length,
    );
    for (const at of bareMajority(cells.length, random)) others[at] = leader;
    return others;
  },
  fibonacci(cells, { alphabet }) {
    const onesBefore = (at: number): number => Math.floor((at + 1) / GOLDEN_RATIO ** 2);
    return cells.map((_, at) => (onesBefore(at + 1) - onesBefore(at)) % alphabet.length);
  },
  "thue-morse"(cells, { alphabet }) {
    for (let at = 1; at < cells.length; at++) cells[at] = (cells[at >> 1] ^ (at & 1)) % alphabet.length;
    return cells;
  },
} satisfies Record<string, (cells: Uint8Array, letters: Letters, random: Random) => Uint8Array>;

export function drawText(pattern: TextPattern, random: Random, alphabet: string, length: number): Uint8Array {
  const anyLetter = (): number => random.below(alphabet.length);
  // The ends of the alphabet are where a table of counts runs out.
  const pair = [random.pick([0, anyLetter()]), random.pick([alphabet.length - 1, anyLetter()])];
  const fromPair = (): number => random.pick(pair);
  return TEXT_DRAWERS[pattern](new Uint8Array(length), { alphabet, anyLetter, fromPair }, random);
}
