import type { Expression } from "./expression.js";
import type { Format, IntegerField, Range } from "./model.js";
import { maxOf, minOf } from "./ranges.js";

/** The latest value of each referenced integer, during a walk over one input. */
export class Scope {
  private readonly values: bigint[] = [];

  constructor(private readonly format: Format) {}

  set(field: IntegerField, value: bigint | number): void {
    if (field.referenced) this.values[field.id] = BigInt(value);
  }

  get(field: IntegerField): bigint {
    return this.values[field.id];
  }

  count(length: Expression): number {
    return Number(length.evaluate(this));
  }

  range({ id, low, high }: IntegerField): Range {
    const { min, max } = this.format.ranges[id];
    return { min: maxOf(min, low.evaluate(this)), max: minOf(max, high.evaluate(this)) };
  }
}
