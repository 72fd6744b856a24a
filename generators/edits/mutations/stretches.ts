/** Mutations that add, drop or move a stretch of the input. */

import { largestValue } from "../../../format/measure.js";
import { sizeFields } from "../../../format/model.js";
import { dropSlice } from "../drop-slice.js";
import { pad } from "../pad.js";
import { type Mutation, nudged, pickAny } from "./mutation.js";

/** Sizes stay small, so that such a case costs no more than another. */
const MAX_GROWTH = 300n;

export const crop: Mutation = (input, { format, random }) => {
  const size = pickAny(random, sizeFields(format));
  const spare = size ? Number((largestValue(input, size) ?? 0n) - format.ranges[size.id].min) : 0;
  if (!size || spare < 1) return undefined;
  if (size.owner.parent) return dropSlice(format, input, { size, occurrence: 0, from: 0, count: 1 });
  const count = random.between(1, random.pick([1, spare]));
  return dropSlice(format, input, { size, from: random.pick([0, -count]), count });
};

export const padEnds: Mutation = (input, { format, random }) => {
  const size = pickAny(random, sizeFields(format));
  return size && pad(format, input, { size, before: random.below(3), after: random.below(3) }, random);
};

/** Pads one end and crops the other, which moves a pattern along. */
export const shift: Mutation = (input, { format, random }) => {
  const size = pickAny(
    random,
    sizeFields(format).filter(({ owner }) => !owner.parent),
  );
  if (!size || (largestValue(input, size) ?? 0n) <= format.ranges[size.id].min) return undefined;
  const before = random.below(2);
  return pad(
    format,
    dropSlice(format, input, { size, from: -before, count: 1 }),
    { size, before, after: 1 - before },
    random,
  );
};

export const useNumberAsSize: Mutation = (input, { format, random, hints }) => {
  const size = pickAny(
    random,
    sizeFields(format).filter(({ owner }) => !owner.parent),
  );
  const number = pickAny(
    random,
    hints.numbers.filter((value) => value > 8n && value <= MAX_GROWTH),
  );
  const after = size && number ? Number(nudged(number, random) - (largestValue(input, size) ?? 0n)) : 0;
  return size && after > 0 ? pad(format, input, { size, before: 0, after }, random) : undefined;
};
