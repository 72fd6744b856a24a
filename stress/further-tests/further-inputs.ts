/** Inputs for further tests: fresh small ones, and ones beside the counterexample. */

import type { IntegerField } from "../../format/items.js";
import { largestValue } from "../../format/measure.js";
import { type Format, sizeFields, valueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { clamp, magnitude, maxOf } from "../../format/values/ranges.js";
import { Random } from "../../foundation/random.js";
import { repairedCase, type TableCase } from "../../generators/case.js";
import { NO_CEILINGS } from "../../generators/cases/ceilings.js";
import type { Sampler, Sampling } from "../../generators/cases/sampler.js";
import { smallSizes } from "../../generators/cases/sizes.js";
import type { Hints } from "../../generators/edits/mutations/mutation.js";
import { pad } from "../../generators/edits/pad.js";
import type { Shape } from "../../generators/shapes/shape.js";

/** The search for inputs ends when so many were passed over for each that is wanted, or so many bytes in all. */
const PASSED_OVER = { perSample: 40, bytes: 200_000 };
/** A size from which a counterexample is long. */
const LONG = 1000n;
/** Several queries an input, so that a bug that shows on few of them shows on most further tests. */
const QUERIES_FACTOR = 6;

export interface Wanted extends Pick<Sampling, "within" | "shape">, Pick<Shape, "size"> {
  readonly keeps?: (input: TableCase) => boolean;
}

export class FurtherInputs {
  readonly random = new Random("probes");
  private readonly format: Format;
  private turn = 0;

  constructor(
    private readonly sampler: Sampler,
    private readonly failure: TableCase,
    private readonly hints: Hints,
    private readonly hasQueries: boolean,
  ) {
    this.format = sampler.space.format;
  }

  /** Different small inputs, of each shape in turn. There are fewer if few fit the conditions. */
  samples(count: number, { keeps, size, ...sampling }: Wanted = {}): TableCase[] {
    const { random, sampler } = this;
    // One who names the ranges wants those, and not the reference's. A further test that it cannot afford is left out later.
    const ceilings = sampling.within || size ? NO_CEILINGS : undefined;
    const found = new Map<string, TableCase>();
    let bytesLeft = PASSED_OVER.bytes;
    for (
      let tries = count * PASSED_OVER.perSample;
      found.size < count && tries > 0 && bytesLeft > 0;
      tries--
    ) {
      const sizes = size ?? smallSizes(random, random.pick([2, 4, 6]), this.hasQueries ? QUERIES_FACTOR : 1);
      const layers = [{ size: sizes }];
      const input = sampler.tryToDraw("tiny", this.turn++, { ...sampling, ceilings, layers });
      if (!input) break;
      if (found.has(input.text) || keeps?.(input) === false) bytesLeft -= input.text.length;
      else found.set(input.text, input);
    }
    return [...found.values()];
  }

  /** A small input such as the search draws. */
  fresh(): TableCase | undefined {
    const { sampler, hints } = this;
    return this.random.oneIn(2)
      ? sampler.tryToDraw("small", this.turn++)
      : sampler.mutated(this.turn++, { hints });
  }

  /** The same ones each time. The largest are not held to what the reference can take. */
  ofTier(tier: "medium" | "largest", count: number): TableCase[] {
    const ceilings = tier === "largest" ? NO_CEILINGS : undefined;
    return [...Array(count).keys()].flatMap((turn) => this.sampler.tryToDraw(tier, turn, { ceilings }) ?? []);
  }

  neighbourOf({ table }: TableCase): TableCase | undefined {
    return this.sampler.mutated(this.turn++, { hints: this.hints, starts: [table] });
  }

  /** The counterexample with one value moved: by one, by a little, or by a good part of itself. */
  variations(count: number): TableCase[] {
    const { random, format } = this;
    const { table, text } = this.failure;
    const fields = valueFields(format).filter((field) => valuesOf(table, field).length > 0);
    const found = new Map<string, TableCase>();
    for (let turn = 0; fields.length > 0 && found.size < count && turn < 4 * count; turn++) {
      const field = random.pick(fields);
      const at = random.below(valuesOf(table, field).length);
      const moved = (value: bigint): bigint => {
        const little = BigInt(random.between(2, 9));
        const step = random.pick([1n, little, BigInt(random.between(10, 200)), value / little]);
        return clamp(value + (random.oneIn(2) ? step : -step), format.ranges[field.id]);
      };
      const edited = withValues(table, field, (value, index) => (index === at ? moved(value) : value));
      const input = repairedCase(format, edited);
      if (input && input.text !== text) found.set(input.text, input);
    }
    return [...found.values()];
  }

  /** A long counterexample, made longer. A bug that needs many values shows on no fresh small input. */
  extensions(count: number): TableCase[] {
    const { random, format } = this;
    const { table } = this.failure;
    const sizes = sizeFields(format).filter((size) => (largestValue(table, size) ?? 0n) >= LONG);
    return [...Array(sizes.length > 0 ? count : 0).keys()].flatMap((turn) => {
      const longer = pad(format, table, { size: random.pick(sizes), before: 0, after: turn + 1 }, random);
      return repairedCase(format, longer) ?? [];
    });
  }

  /** Whether the reference is quick on it: it keeps to ceilings, or goes little further than the counterexample does. */
  isAffordable({ table }: TableCase): boolean {
    const reach = (input: Table, field: IntegerField): bigint =>
      valuesOf(input, field).map(magnitude).reduce(maxOf, 0n);
    return this.sampler.ceilingSets.some((ceilings) =>
      [...ceilings].every(([field, limit]) => {
        const own = reach(this.failure.table, field);
        return reach(table, field) <= maxOf(limit, own + own / 8n);
      }),
    );
  }
}
