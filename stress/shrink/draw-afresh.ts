/**
 * No small edit leads from a maze to a shorter corridor, or from eight-digit values to another tie. So while the input
 * is still large, fresh ones that are smaller are tried, the smallest first.
 */

import { isDeepStrictEqual } from "node:util";
import { type Format, plainValueFields, sizeFields } from "../../format/model.js";
import { type Table, tablesOf, valuesOf } from "../../format/table.js";
import { clamp, contains, magnitude, maxOf, minOf } from "../../format/values/ranges.js";
import { Random } from "../../foundation/random.js";
import { type Ceilings, measuresOf, scaledDown } from "../../generators/cases/ceilings.js";
import { Enumerator } from "../../generators/cases/enumerate.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { smallSizes } from "../../generators/cases/sizes.js";
import { countValues, isSimpler } from "../../generators/edits/repairs.js";
import type { Layer } from "../../generators/shapes/shape.js";
import type { Candidates, Shrinking } from "./pass.js";

/** What can be traced by hand. */
const SMALL = { values: 40, size: 100n };
/** From here on, a type may be too narrow, and that is seldom also a bug of small values. */
const WIDE = 2n ** 31n - 4096n;
const TINY_SCALES = [2n, 3n, 5n, 9n, 20n, 99n];
const FIRST_RUNG = 8n;
const ENUMERATED = { mostValues: 16, stepsPerInput: 20 };

function largestIn(format: Format, input: Table): Ceilings {
  const values = plainValueFields(format).filter(({ role }) => role === "value");
  return new Map(values.map((field) => [field, valuesOf(input, field).map(magnitude).reduce(maxOf, 0n)]));
}

/** Gives nothing where there are no shapes, or the pass has had its one turn. */
function samplerFor(pass: string, { format, shapes = {}, spent }: Shrinking): Sampler | undefined {
  if (Object.keys(shapes).length === 0 || spent.has(pass)) return undefined;
  spent.add(pass);
  return new Sampler({ format, shapes }, pass);
}

/** `effort` is how many it tries. */
export function* tinyInputs(shrinking: Shrinking): Candidates {
  const { format, best, effort } = shrinking;
  const largestOf = (input: Table): bigint => [...largestIn(format, input).values()].reduce(maxOf, 0n);
  const isLarge =
    countValues(best) > SMALL.values || (largestOf(best) >= SMALL.size && largestOf(best) < WIDE);
  const sampler = isLarge && samplerFor("afresh", shrinking);
  if (!sampler) return;
  const [random, [shape]] = [new Random("afresh"), Object.keys(sampler.space.shapes)];
  const mostValues = Math.max(SMALL.values, countValues(best) / 2);
  for (let turn = 0; turn < effort; turn++) {
    const ceilings = scaledDown(format, undefined, TINY_SCALES[turn % TINY_SCALES.length]);
    const layer: Layer = { size: smallSizes(random, 1 + Math.floor((6 * turn) / effort)), values: "uniform" };
    const table = sampler.tryToDraw("tiny", turn, { ceilings, shape, layers: [layer] })?.table;
    if (table && countValues(table) <= mostValues && largestOf(table) < SMALL.size && (yield table)) return;
  }
}

/** Every shape at sizes that double, with no value larger than those that the brute force has just managed. */
export function* ladder(shrinking: Shrinking): Candidates {
  const { format, best, shapes = {} } = shrinking;
  const sampler = countValues(best) > SMALL.values * 8 && samplerFor("ladder", shrinking);
  if (!sampler) return;
  const sizes = [...measuresOf(format, best)].filter(([field]) => sizeFields(format).includes(field));
  const names = Object.keys(shapes).filter((name) => shapes[name].defeats !== "library");
  for (let rung = FIRST_RUNG; sizes.some(([, size]) => size > rung); rung *= sizes.length > 1 ? 2n : 4n) {
    const ceilings = new Map(largestIn(format, best));
    for (const [field, size] of sizes) ceilings.set(field, minOf(size, rung));
    for (const [turn, shape] of names.entries()) {
      const table = sampler.tryToDraw("largest", turn, { shape, ceilings })?.table;
      if (table && (4 * countValues(table) > countValues(best) || (yield table))) return;
    }
  }
}

/** A few small numbers may fail only together, so that none can be lowered alone. All that come before them are tried in order. */
export function* earlierInputs({ format, best, effort }: Shrinking): Candidates {
  const isFew = sizeFields(format).length === 0 && format.texts.length === 0;
  if (!isFew || [...largestIn(format, best).values()].some((value) => value >= SMALL.size)) return;
  const enumerator = new Enumerator(format, { maxValues: SMALL.values });
  for (let tried = 0; tried < effort; tried++) {
    const input = enumerator.next(ENUMERATED.stepsPerInput);
    if (!input || isDeepStrictEqual(input, best)) return;
    if (isSimpler(format, input, best) && (yield input)) return;
  }
}

/** The very last resort. When at most `effort` inputs are smaller than the best, all of them are tried, with the best one's own values. */
export function* smallerInputs({ format, best, effort }: Shrinking): Candidates {
  const maxValues = countValues(best) - 1;
  if (maxValues >= ENUMERATED.mostValues) return;
  const enumerator = new Enumerator(format, {
    maxValues,
    isAnyOrder: true,
    options(field, range) {
      const count = maxOf(0n, minOf(range.max, BigInt(maxValues)) - range.min + 1n);
      if (field.role === "size") return { count, at: (rank) => range.min + rank };
      if (field.role !== "value") return undefined;
      const near = valuesOf(best, field).flatMap((value) => [value, value + 1n, value - 1n]);
      const values = [...new Set([clamp(0n, range), ...near])].filter((value) => contains(range, value));
      return { count: BigInt(values.length), at: (rank) => values[Number(rank)] };
    },
    letters(field) {
      const texts = tablesOf(best, field.owner).flatMap((table) => table.texts[field.slot]);
      return [...new Set([0, ...texts.flatMap((cells) => [...cells])])];
    },
  });

  const inputs: Table[] = [];
  for (let step = 0; step < ENUMERATED.stepsPerInput * effort && !enumerator.hasEnded; step++) {
    if (inputs.length > effort) return;
    const input = enumerator.next(1);
    if (input) inputs.push(input);
  }
  if (!enumerator.hasEnded) return;
  for (const input of inputs.sort((a, b) => countValues(a) - countValues(b))) if (yield input) return;
}
