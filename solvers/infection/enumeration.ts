import type { Enumeration } from "../../judge/problem/capabilities.js";
import { cellsOf, concatenate, upTo } from "../exhaustive.js";

function towns(side: number): Omit<Enumeration, "summary"> {
  const days = [...upTo(side * side - 1).map(BigInt), 10n ** 18n];
  return {
    count: 3 ** (side * side) * days.length,
    at: (index) => ({
      size: 1,
      integers: [Int32Array.of(side), BigInt64Array.of(days[index % days.length])],
      texts: [[cellsOf(Math.floor(index / days.length), 3, side * side)]],
      tables: [],
    }),
  };
}

export const everyTown: Enumeration = concatenate("every grid up to 3×3, every day", upTo(3).map(towns));
