/** Grows a small input to full size, in the hope that what made its answer rare grows with it. */

import type { IntegerField } from "../../format/items.js";
import { largestValue } from "../../format/measure.js";
import { sizeFields } from "../../format/model.js";
import { roundsOfTests } from "../../format/single-tests.js";
import type { Table } from "../../format/table.js";
import { ANY, maxOf, minOf } from "../../format/values/ranges.js";
import { memoized } from "../../foundation/memoized.js";
import { repairedCase, type TableCase } from "../case.js";
import { enlarged } from "../edits/pad.js";
import type { Sampler } from "./sampler.js";

/** A tree or a list of distinct values cannot be repeated, and that is quick to find out at this size. */
const PILOT_SIZE = 60n;

export class Grower {
  private template?: Table;

  /** The sampler's largest input sets the sizes, so they keep to the caps and to its ceilings. */
  constructor(private readonly sampler: Sampler) {}

  /** One test takes the whole of a cap, and nothing tells which of several had the rare answer. */
  canGrow(input: Table): boolean {
    const { format } = this.sampler.space;
    const tests = roundsOfTests(format);
    const hasSizesInTests = sizeFields(format).some(({ owner }) => owner.parent);
    const isOfOneTest = !tests || !hasSizesInTests || input.tables[tests.slot][0].size === 1;
    return sizeFields(format).length > 0 && isOfOneTest;
  }

  grow(input: Table, turn: number): TableCase | undefined {
    const { format } = this.sampler.space;
    this.template ??= this.sampler.tryToDraw("largest", 0)?.table;
    const { template } = this;
    // Each part many times, which keeps an order or a path. Or the whole again and again, which multiplies every count.
    const source = (at: number, count: number, grown: number): number =>
      turn % 2 ? Math.floor((at * count) / grown) : at % count;
    const full = memoized((size: IntegerField) => (template && largestValue(template, size)) ?? 0n);
    const upTo = (limit: bigint): TableCase | undefined => {
      const sizeOf = (size: IntegerField, value: bigint): bigint => maxOf(value, minOf(limit, full(size)));
      return repairedCase(format, enlarged(format, input, { sizeOf, source }));
    };
    return upTo(PILOT_SIZE) && upTo(ANY.max);
  }
}
