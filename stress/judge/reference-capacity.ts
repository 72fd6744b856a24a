/** Learns how far a brute force can go, by climbing until it gets slow: first in values, then in sizes. */

import type { Capacity, CaseSpace } from "../../generators/cases/sequence.js";
import { atMost, largestSizes } from "../../generators/cases/sizes.js";
import { generate, NoInputFits, type Recipe } from "../../generators/generate.js";
import type { Format } from "../../problems/format/model.js";
import { intersect, isEmpty, magnitude, maxOf, narrowFields } from "../../problems/format/ranges.js";
import { Random } from "../../problems/random.js";
import { type Case, TableCase } from "../case.js";
import type { Reference } from "./reference.js";

/** Rungs lie close together at first, where an exponential search gives out. */
const VALUE_RUNGS = [10, 15, 20, 25, 30, 40, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e9, 1e12, 1e19].map(BigInt);
const SIZE_RUNGS = [4, 6, 8, 10, 12, 16, 20, 30, 50, 100, 200, 500, 2e3, 1e4, 5e4, 2e5, 1e6, 2e7].map(BigInt);
const TINY_SIZE = 3n;
/** Beyond the time that it needs to start. */
const QUICK_SECONDS = 0.25;
const GIVE_UP_SECONDS = 1.5;

export interface LearnedCapacity extends Capacity {
  /** The largest magnitude of any value, unless it can do them all. */
  readonly value?: bigint;
}

export function withValuesUpTo(format: Format, limit: bigint): Format {
  return narrowFields(format, ({ id, role }) => {
    const range = intersect(format.ranges[id], { min: -limit, max: limit });
    return role !== "value" || isEmpty(range) ? undefined : range;
  });
}

export class CapacityLearner {
  /** As far as it has been learned. */
  known?: LearnedCapacity;
  private values?: Promise<LearnedCapacity>;
  private sizes?: Promise<LearnedCapacity>;
  private startUpSeconds = Number.POSITIVE_INFINITY;

  constructor(
    private readonly space: CaseSpace,
    private readonly reference: Reference,
    private readonly accepts: (input: Case) => Promise<boolean>,
  ) {}

  /** Enough for the tiny cases, where most hunts end. */
  ofValues(): Promise<LearnedCapacity> {
    this.values ??= this.learnValues();
    return this.values;
  }

  ofSizes(): Promise<LearnedCapacity> {
    this.sizes ??= this.learnSizes();
    return this.sizes;
  }

  private async learnValues(): Promise<LearnedCapacity> {
    const { format } = this.space;
    const fields = format.integers.filter(({ role }) => role === "value");
    const top = fields.flatMap(({ id }) => Object.values(format.ranges[id]).map(magnitude)).reduce(maxOf, 0n);
    const value = await climb(VALUE_RUNGS, top, (rung) =>
      this.isQuick(withValuesUpTo(format, rung), TINY_SIZE),
    );
    this.known = { format: value ? withValuesUpTo(format, value) : format, value };
    return this.known;
  }

  private async learnSizes(): Promise<LearnedCapacity> {
    const reach = await this.ofValues();
    const { integers, ranges } = reach.format;
    const top = integers.map(({ id, sizes }) => (sizes ? ranges[id].max : 0n)).reduce(maxOf, 0n);
    this.known = { ...reach, size: await climb(SIZE_RUNGS, top, (rung) => this.isQuick(reach.format, rung)) };
    return this.known;
  }

  private async isQuick(format: Format, size: bigint): Promise<boolean> {
    for (const values of ["uniform", "highest"] as const) {
      const input = this.sample(format, size, values);
      if (!input || !(await this.accepts(input))) continue;
      const start = performance.now();
      const { state } = await this.reference.attempt(input, GIVE_UP_SECONDS);
      const seconds = (performance.now() - start) / 1000;
      this.startUpSeconds = Math.min(this.startUpSeconds, seconds);
      if (state !== "answered" || seconds > this.startUpSeconds + QUICK_SECONDS) return false;
    }
    return true;
  }

  private sample(format: Format, size: bigint, values: "uniform" | "highest"): Case | undefined {
    const random = new Random(`reach/${size}`);
    const shape = { ...Object.values(this.space.shapes)[0], values };
    const recipe: Recipe = { shape, size: atMost(size, largestSizes(format, shape, random)) };
    try {
      return new TableCase(format, generate(format, recipe, random));
    } catch (error) {
      if (error instanceof NoInputFits) return undefined;
      throw error;
    }
  }
}

/** The last rung that was quick, or undefined if all were, right up to the top. */
async function climb(
  rungs: bigint[],
  top: bigint,
  isQuick: (rung: bigint) => Promise<boolean>,
): Promise<bigint | undefined> {
  let reached = rungs[0] / 2n;
  for (const rung of rungs) {
    if (!(await isQuick(rung))) return reached;
    if (rung >= top) break;
    reached = rung;
  }
  return undefined;
}
