/** Changes to an input that aim where chance seldom does: at known inputs, constants, answers and coincidences. */

import { cellsOf } from "../../../format/io/print.js";
import { canSpell, type IntegerField, lengthField } from "../../../format/items.js";
import { largestValue } from "../../../format/measure.js";
import { type Format, plainValueFields, sizeFields, valueFields } from "../../../format/model.js";
import {
  copyTable,
  placesOf,
  rowHas,
  store,
  type Table,
  tablesOf,
  valuesOf,
  withValues,
} from "../../../format/table.js";
import { contains, magnitude, minOf } from "../../../format/values/ranges.js";
import { byShares, type Random } from "../../../foundation/random.js";
import { dropSlice } from "../drop-slice.js";
import { pad } from "../pad.js";
import { repaired } from "../repairs.js";
import { type Hints, pickAny } from "./mutation.js";

const TRIES = 8;
/** Sizes stay small, so that such a case costs no more than another. */
const MAX_GROWTH = 300n;
const LEAST_SCALED_RANGE = 1_000_000n;

const OF_ANY_INPUT = byShares({ useNumber: 3, coincide: 3, useWords: 3, useNumberAsSize: 1, scaleUp: 1 });
const OF_KNOWN_INPUTS = [
  ...byShares({ crop: 2, padEnds: 1, shift: 2, nudge: 2, changeLetter: 2 }),
  ...byShares({ useNumber: 1, coincide: 1, scaleUp: 1 }),
];

interface Mutating {
  readonly format: Format;
  readonly random: Random;
  readonly hints: Hints;
}

/** Gives nothing where the input has no place for it. What it gives may need repair. */
type Mutation = (input: Table, context: Mutating) => Table | undefined;

type Redraw = (value: bigint) => bigint | undefined;

/** A valid input that is up to three mutations away. A known one, such as a sample, has a structure that is worth keeping. */
export function mutate(start: Table, isKnown: boolean, context: Mutating): Table | undefined {
  const { format, random } = context;
  let input = start;
  for (let left = random.pick([1, 1, 2, 3]), tries = 0; left > 0 && tries < TRIES; tries++) {
    const edited = MUTATIONS[random.pick(isKnown ? OF_KNOWN_INPUTS : OF_ANY_INPUT)](input, context);
    const valid = edited && repaired(format, edited);
    if (!valid) continue;
    input = valid;
    left--;
  }
  return input === start ? undefined : input;
}

const nudged = (value: bigint, random: Random): bigint => value + BigInt(random.pick([-1, 0, 0, 1]));
const outerSizes = (format: Format): IntegerField[] =>
  sizeFields(format).filter(({ owner }) => !owner.parent);

/** Gives one, some or all of a field's values to `draw`. Those outside the field's range are passed over. */
function withSome(input: Table, { format, random }: Mutating, draw: Redraw): Table | undefined {
  const present = valueFields(format).filter((field) => valuesOf(input, field).length > 0);
  const field = pickAny(random, present);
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

const MUTATIONS = {
  useNumber(input, context) {
    const { random, hints } = context;
    return withSome(input, context, () => {
      const number = pickAny(random, hints.numbers);
      if (number === undefined) return undefined;
      return nudged(number * BigInt(random.pick([1, 1, 1, 1, -1, 2, random.between(3, 99)])), random);
    });
  },

  /** A value that equals another, or the sum of some others. */
  coincide(input, context) {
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
    const ofTwo = [() => any() + any(), () => any() - any(), () => any() * any()];
    const kinds = [any, any, ...ofTwo, () => whole, () => part];
    return withSome(input, context, () => nudged(random.pick(kinds)(), random));
  },

  nudge: (input, context) =>
    withSome(input, context, (value) => value + BigInt(context.random.pick([-2, -1, 1, 2]))),

  /** Values that are as large as they can be, and still coincide as small ones do. With a power of two, so do their wrapped sums. */
  scaleUp(input, { format, random }) {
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
  },

  crop(input, { format, random }) {
    const size = pickAny(random, sizeFields(format));
    const spare = size ? Number((largestValue(input, size) ?? 0n) - format.ranges[size.id].min) : 0;
    if (!size || spare < 1) return undefined;
    if (size.owner.parent) return dropSlice(format, input, { size, occurrence: 0, from: 0, count: 1 });
    const count = random.between(1, random.pick([1, spare]));
    return dropSlice(format, input, { size, from: random.pick([0, -count]), count });
  },

  padEnds(input, { format, random }) {
    const size = pickAny(random, sizeFields(format));
    return size && pad(format, input, { size, before: random.below(3), after: random.below(3) }, random);
  },

  /** Pads one end and crops the other, which moves a pattern along. */
  shift(input, { format, random }) {
    const size = pickAny(random, outerSizes(format));
    if (!size || (largestValue(input, size) ?? 0n) <= format.ranges[size.id].min) return undefined;
    const before = random.below(2);
    const cropped = dropSlice(format, input, { size, from: -before, count: 1 });
    return pad(format, cropped, { size, before, after: 1 - before }, random);
  },

  useNumberAsSize(input, { format, random, hints }) {
    const numbers = hints.numbers.filter((value) => value > 8n && value <= MAX_GROWTH);
    const [size, number] = [pickAny(random, outerSizes(format)), pickAny(random, numbers)];
    const after = size && number ? Number(nudged(number, random) - (largestValue(input, size) ?? 0n)) : 0;
    return size && after > 0 ? pad(format, input, { size, before: 0, after }, random) : undefined;
  },

  /** Writes the programs' own words into a string: alone, repeated, and a letter out. */
  useWords(input, { format, random, hints }) {
    const field = pickAny(random, format.texts);
    const words = [...hints.words, ...hints.numbers.map(String)].filter(
      (word) => field && canSpell(field, word),
    );
    if (!field || words.length === 0) return undefined;
    const few = [random.pick(words), random.pick(words)];
    const piece = (): string => {
      if (random.oneIn(5)) return random.pick([...field.alphabet]);
      return random.oneIn(8) ? random.pick(few).slice(1) : random.pick(few);
    };
    const phrase = (): Uint8Array =>
      cellsOf(field.alphabet, Array.from({ length: random.pick([1, 1, 2, 3, 5]) }, piece).join(""));

    const first = phrase();
    const [[size], length] = [field.columns.variables, lengthField(field)];
    const after = size && !length ? first.length - Number(largestValue(input, size) ?? 0n) : 0;
    const copy = after > 0 ? pad(format, input, { size, before: 0, after }, random) : copyTable(input);
    for (const [index, { table, row }] of placesOf(copy, field.owner).entries()) {
      if (!rowHas(field, table, row) || (index > 0 && random.oneIn(2))) continue;
      const [letters, cells] = [index > 0 ? phrase() : first, table.texts[field.slot][row]];
      if (length) {
        table.texts[field.slot][row] = letters;
        store(table.integers[length.slot], row, letters.length);
      } else
        cells.set(
          letters.slice(0, cells.length),
          random.below(Math.max(0, cells.length - letters.length) + 1),
        );
    }
    return copy;
  },

  changeLetter(input, { format, random }) {
    const [field, copy] = [pickAny(random, format.texts), copyTable(input)];
    if (!field) return undefined;
    const texts = tablesOf(copy, field.owner).flatMap((table) => table.texts[field.slot]);
    const cells = pickAny(random, texts);
    if (!cells?.length) return undefined;
    cells[random.below(cells.length)] = random.below(field.alphabet.length);
    return copy;
  },
} satisfies Record<string, Mutation>;
