/** Mutations of integers. */

import { plainValueFields, valueFields } from "../../../format/model.js";
import { type Table, valuesOf, withValues } from "../../../format/table.js";
import { contains, magnitude, minOf } from "../../../format/values/ranges.js";
import { type Mutating, type Mutation, nudged, pickAny } from "./mutation.js";

/** Gives one, some or all of a field's values to `draw`. Those outside the field's range are passed over. */
function withSome(
  input: Table,
  { format, random }: Mutating,
  draw: (value: bigint) => bigint | undefined,
): Table | undefined {
  const field = pickAny(
    random,
    valueFields(format).filter((other) => valuesOf(input, other).length > 0),
  );
  if (!field) return undefined;
  const [chosen, share] = [random.below(valuesOf(input, field).length), random.pick([0, 0, 0.5, 1])];
  return withValues(input, field, (value, at) => {
    for (let attempt = 0; attempt < 8 && (at === chosen || random.fraction() < share); attempt++) {
      const drawn = draw(value);
      if (drawn !== undefined && contains(format.ranges[field.id], drawn)) return drawn;
    }
    return value;
  });
}

export const useNumber: Mutation = (input, context) => {
  const { random, hints } = context;
  return withSome(input, context, () => {
    const number = pickAny(random, hints.numbers);
    return number === undefined
      ? undefined
      : nudged(number * BigInt(random.pick([1, 1, 1, 1, -1, 2, random.between(3, 99)])), random);
  });
};

/** A value that equals another, or the sum of some others. */
export const coincide: Mutation = (input, context) => {
  const { format, random } = context;
  const lists = format.integers
    .filter(({ role }) => role !== "choice")
    .map((field) => valuesOf(input, field))
    .filter(({ length }) => length > 0);
  if (lists.length === 0) return undefined;
  const any = (): bigint => random.pick(random.pick(lists));
  const total = (share: number): bigint =>
    random.pick(lists).reduce((sum, value) => (random.fraction() < share ? sum + value : sum), 0n);
  const [whole, part] = [total(1), total(0.5)];
  const kinds = [
    any,
    any,
    () => any() + any(),
    () => any() - any(),
    () => any() * any(),
    () => whole,
    () => part,
  ];
  return withSome(input, context, () => nudged(random.pick(kinds)(), random));
};

export const nudge: Mutation = (input, context) =>
  withSome(input, context, (value) => value + BigInt(context.random.pick([-2, -1, 1, 2])));

const LEAST_SCALED_RANGE = 1_000_000n;

/** Values that are as large as they can be, and still coincide as small ones do. With a power of two, so do their wrapped sums. */
export const scaleUp: Mutation = (input, { format, random }) => {
  const fields = plainValueFields(format).filter(({ id }) => format.ranges[id].max >= LEAST_SCALED_RANGE);
  const factors = fields.flatMap((field) =>
    valuesOf(input, field).flatMap((value) =>
      value === 0n ? [] : format.ranges[field.id].max / magnitude(value),
    ),
  );
  const largest = factors.length > 0 ? factors.reduce(minOf) : 0n;
  if (largest < 2n) return undefined;
  const factor = random.oneIn(2) ? largest : 1n << BigInt(largest.toString(2).length - 1);
  return fields.reduce((scaled, field) => withValues(scaled, field, (value) => factor * value), input);
};
