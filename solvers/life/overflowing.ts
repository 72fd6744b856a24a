/** The overflow-prone solvers of life. Each is `queue`, with p held in a type that is too small for it. */

import type { DeclaredBug, Solver } from "../../judge/problem/solver.js";
import { answerQueries, flipDistances, NEVER } from "./queue.js";
import type { LifeAnswer, LifeInput } from "./statement.js";

export const IN_32_BITS: DeclaredBug = { cause: "int32-overflow", mend: "hold p in 64 bits" };

/** How each type takes in p. */
export const INEXACT_TYPES = {
  int32: (steps: bigint): number => Number(BigInt.asIntN(32, steps)),
  uint32: (steps: bigint): number => Number(BigInt.asUintN(32, steps)),
  float64: (steps: bigint): number => Number(steps),
};

function isFlippedInexactly(distance: number, steps: number): boolean {
  return distance !== NEVER && steps > distance && (steps - distance) % 2 === 1;
}

export function holdingStepsAs(hold: (steps: bigint) => number): (input: LifeInput) => LifeAnswer {
  return (input) =>
    answerQueries(input, flipDistances(input), (distance, steps) =>
      isFlippedInexactly(distance, hold(steps)),
    );
}

export const overflowing: Record<keyof typeof INEXACT_TYPES, Solver<LifeInput, LifeAnswer>> = {
  int32: {
    summary: "p wraps as a C int does",
    bug: IN_32_BITS,
    solve: holdingStepsAs(INEXACT_TYPES.int32),
  },
  uint32: {
    summary: "p wraps as an unsigned int does",
    bug: IN_32_BITS,
    solve: holdingStepsAs(INEXACT_TYPES.uint32),
  },
  float64: {
    summary: "p is a JavaScript number",
    bug: { cause: "float-precision", mend: "hold p in a 64-bit integer or a bigint" },
    solve: holdingStepsAs(INEXACT_TYPES.float64),
  },
};
