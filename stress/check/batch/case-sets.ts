/** Sets of numbered inputs, which a worker can make for itself from the seed. */

import { narrowFields } from "../../../format/narrow.js";
import type { Table } from "../../../format/table.js";
import { Random } from "../../../foundation/random.js";
import { generateCase, openingLength, planCase, reoriented } from "../../../generators/cases/sequence.js";
import { generateWorkload } from "../../../generators/cases/workloads.js";
import { generate } from "../../../generators/generate.js";
import { type Layer, overlaid } from "../../../generators/shapes/shape.js";
import type { Problem } from "../../../judge/problem/problem.js";

const DEFAULT_CASES = 5000;
const CASE_SECONDS = 10;
/** For a case of microseconds. A search that has lost its way would soon fill the heap, which nothing can catch. */
const TINY_CASE_SECONDS = 0.5;
const MOST_QUERIES = 100_000n;
const LARGE_SIDE = 1000;
const LARGE_ROUNDS = 9;

export interface CaseSet {
  readonly summary: string;
  readonly count: number;
  /** The cases below this are large enough to go one at a time. */
  readonly singles: number;
  /** How long one case may take. */
  readonly seconds: number;
  at(index: number): { table: Table; shape?: string };
}

/** By name, in the order in which they run. */
export function caseSetsOf(problem: Problem, seed: number, cases = DEFAULT_CASES): Record<string, CaseSet> {
  const { enumeration, format, shapes } = problem;
  const narrowed = narrowFields(format, ({ sizes }) =>
    sizes ? { min: 1n, max: sizes === "cells" ? BigInt(LARGE_SIDE) : MOST_QUERIES } : undefined,
  );
  const space = { format: narrowed, shapes };
  const exhaustive: CaseSet | undefined = enumeration && {
    ...enumeration,
    singles: 0,
    seconds: TINY_CASE_SECONDS,
    at: (index) => ({ table: enumeration.at(index) }),
  };
  const seeded: CaseSet = {
    summary: "seeded cases, mostly small",
    count: cases,
    singles: openingLength({ format, shapes }),
    seconds: CASE_SECONDS,
    at(index) {
      const plan = planCase(space, index);
      return { table: generateCase(space, seed, plan), shape: plan.shape };
    },
  };
  const large: CaseSet = {
    summary: `every shape, at ${LARGE_SIDE}×${LARGE_SIDE} and other large sizes`,
    count: LARGE_ROUNDS * Object.keys(shapes).length,
    singles: Infinity,
    seconds: CASE_SECONDS,
    at: (index) => largeCase(problem, seed, index),
  };
  return { ...(exhaustive && { exhaustive }), seeded, large };
}

/** Each shape as it is benchmarked, then each again at sides too large to be common among the seeded cases. */
function largeCase(problem: Problem, seed: number, index: number): { table: Table; shape: string } {
  const names = Object.keys(problem.shapes);
  const shape = names[index % names.length];
  const key = `${seed}/large/${index}`;
  if (index < names.length) {
    const size = problem.shapes[shape].make ? undefined : { rows: LARGE_SIDE, columns: LARGE_SIDE };
    return { shape, table: generateWorkload(problem, problem.shapes[shape], size, key) };
  }
  const random = new Random(key);
  const sides = problem.format.integers.filter(({ sizes }) => sizes === "cells");
  // The last two rounds are strips of the greatest length, where the grid need not be square.
  const longSide = sides.length > 1 ? sides[LARGE_ROUNDS - 1 - Math.floor(index / names.length)] : undefined;
  const layer: Layer = {
    size: (field, { max }) =>
      field === longSide
        ? max
        : BigInt(field.sizes === "repeat" ? random.between(1000, 30_000) : random.between(70, 260)),
    values: (field) => (field.owner.parent ? undefined : random.pick(["tiny", "within-span"])),
  };
  const table = generate(problem.format, overlaid(reoriented(problem.shapes[shape]), layer), random);
  return { shape, table };
}
