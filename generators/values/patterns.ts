/** How the values of one column, and the characters of one string, relate to each other. */

import type { Random } from "../../foundation/random.js";
import type { TextPattern, ValuePattern } from "../shapes/shape.js";
import type { Integer, Values } from "./numbers.js";

export const VALUE_PATTERNS: readonly ValuePattern[] = [
  ...(["mixed", "mixed", "uniform", "uniform", "tiny", "tiny", "tiny"] as const),
  ...(["near-highest", "near-lowest", "ends", "equal", "few", "sorted", "reversed"] as const),
  ...(["special", "special", "dense"] as const),
];
export const TEXT_PATTERNS: readonly TextPattern[] = [
  "random",
  "two-letters",
  "few-letters",
  "few-letters",
  "sparse",
  "runs",
  "one-letter",
  "periodic",
  "palindrome",
];

const SPECIAL_VALUES = 16;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

const always = (value: Integer) => (): Integer => value;

/** Sorting is left to the caller, once the column is full. */
export function valueDrawer(pattern: ValuePattern, values: Values, random: Random): () => Integer {
  switch (pattern) {
    case "mixed":
      return () => values.mixed();
    case "uniform":
      return () => values.uniform();
    case "tiny":
      return () => values.tiny();
    case "within-span":
      return () => values.withinSpan();
    case "highest":
      return () => values.max;
    case "near-highest":
      return () => values.nearTop();
    case "lowest":
      return () => values.min;
    case "near-lowest":
      return () => values.nearBottom();
    case "ends":
      return () => values.nearEnd();
    case "sorted":
    case "reversed":
    case "rotated":
      return valueDrawer(random.pick(["uniform", "uniform", "mixed", "tiny"]), values, random);
    case "benchmark":
      // Uniform values alone would never depend on a distance, nor show up an unsigned 32-bit type.
      return () => {
        const roll = random.below(100);
        return roll < 10
          ? values.withinSpan()
          : roll < 12
            ? values.justPastMultipleOf2To32()
            : values.uniform();
      };
    case "consecutive":
      return values.consecutive();
    case "prime":
      return always(values.largestPrime());
    case "prime-square":
      return always(values.largestPrimeSquare());
    case "highly-composite":
      return always(values.mostDivisors());
    case "dense":
      return values.denseRange();
    case "special": {
      // Finding a prime is slow, so a long list draws from the first few.
      const pool: Integer[] = [];
      return () => (pool.length < SPECIAL_VALUES ? pool[pool.push(values.special()) - 1] : random.pick(pool));
    }
    case "equal":
    case "few": {
      const pool = Array.from({ length: pattern === "few" ? random.between(2, 3) : 1 }, () => values.mixed());
      return () => random.pick(pool);
    }
  }
}

/** The first and last letters of each range, such as the 0, 9, a and z of "0-9a-z". */
function endsOf(alphabet: string): number[] {
  const adjoins = (at: number, step: number): boolean =>
    alphabet.charCodeAt(at + step) === alphabet.charCodeAt(at) + step;
  return [...alphabet].flatMap((_, at) => (adjoins(at, -1) && adjoins(at, 1) ? [] : at));
}

export function drawText(pattern: TextPattern, random: Random, alphabet: string, length: number): Uint8Array {
  const letters = alphabet.length;
  const anyLetter = (): number => random.below(letters);
  // The ends of the alphabet are where a table of counts runs out.
  const pair = [random.pick([0, anyLetter()]), random.pick([letters - 1, anyLetter()])];
  const fromPair = (): number => random.pick(pair);
  const cells = new Uint8Array(length);
  switch (pattern) {
    case "random":
      return cells.map(anyLetter);
    case "two-letters":
      return cells.map(fromPair);
    case "few-letters": {
      const ends = endsOf(alphabet);
      const few = Array.from({ length: random.between(2, 5) }, () =>
        random.oneIn(3) ? anyLetter() : random.pick(ends),
      );
      return cells.map(() => random.pick(few));
    }
    case "sparse": {
      const [background, rarity] = [fromPair(), random.pick([4, 8, Math.max(2, length >> 1)])];
      return cells.map(() => (random.oneIn(rarity) ? anyLetter() : background));
    }
    case "runs": {
      const [draw, mean] = [
        random.pick([anyLetter, fromPair]),
        random.between(2, 2 + Math.floor(Math.sqrt(length))),
      ];
      let letter = draw();
      for (let cell = 0; cell < length; cell++) cells[cell] = letter = random.oneIn(mean) ? draw() : letter;
      return cells;
    }
    case "one-letter":
      return cells.fill(fromPair());
    case "first-letter":
      return cells;
    case "periodic": {
      const period = Array.from({ length: random.between(2, 4) }, random.pick([anyLetter, fromPair]));
      return cells.map((_, index) => period[index % period.length]);
    }
    case "fibonacci":
      return cells.map(
        (_, at) =>
          (Math.floor((at + 2) / GOLDEN_RATIO ** 2) - Math.floor((at + 1) / GOLDEN_RATIO ** 2)) % letters,
      );
    case "thue-morse":
      for (let at = 1; at < length; at++) cells[at] = (cells[at >> 1] ^ (at & 1)) % letters;
      return cells;
    case "palindrome": {
      const half = cells.map(random.pick([anyLetter, fromPair]));
      return cells.map((_, index) => half[Math.min(index, length - 1 - index)]);
    }
  }
}
