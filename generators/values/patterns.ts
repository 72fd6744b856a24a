/** How the values of one column, and the characters of one string, relate to each other. */

import type { Random } from "../../problems/random.js";
import type { TextPattern, ValuePattern } from "../shapes/shape.js";
import type { Integer, Values } from "./numbers.js";

export const VALUE_PATTERNS: readonly ValuePattern[] = [
  ...(["mixed", "mixed", "uniform", "uniform", "tiny", "tiny", "tiny"] as const),
  ...(["highest", "lowest", "ends", "equal", "few", "sorted", "reversed"] as const),
];
export const TEXT_PATTERNS: readonly TextPattern[] = [
  "random",
  "two-letters",
  "two-letters",
  "one-letter",
  "periodic",
  "palindrome",
];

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
      return () => values.nearTop();
    case "lowest":
      return () => values.nearBottom();
    case "ends":
      return () => values.nearEnd();
    case "sorted":
    case "reversed":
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
    case "equal":
    case "few": {
      const pool = Array.from({ length: pattern === "few" ? random.between(2, 3) : 1 }, () => values.mixed());
      return () => random.pick(pool);
    }
  }
}

export function drawText(pattern: TextPattern, random: Random, letters: number, length: number): Uint8Array {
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
    case "one-letter":
      return cells.fill(fromPair());
    case "periodic": {
      const period = Array.from({ length: random.between(2, 4) }, random.pick([anyLetter, fromPair]));
      return cells.map((_, index) => period[index % period.length]);
    }
    case "palindrome": {
      const half = cells.map(random.pick([anyLetter, fromPair]));
      return cells.map((_, index) => half[Math.min(index, length - 1 - index)]);
    }
  }
}
