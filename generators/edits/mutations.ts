/** Changes to an input that aim where chance seldom does: at known inputs, constants, answers and coincidences. */

import { largestValue } from "../../problems/format/measure.js";
import {
  type Field,
  type Format,
  lengthField,
  sizeFields,
  valueFields,
} from "../../problems/format/model.js";
import { contains } from "../../problems/format/ranges.js";
import {
  type Column,
  copyTable,
  placesOf,
  rowHas,
  store,
  type Table,
  tablesOf,
  valuesOf,
  withValues,
} from "../../problems/format/table.js";
import type { Random } from "../../problems/random.js";
import { dropSlice } from "./drop-slice.js";
import { pad } from "./pad.js";
import { repaired } from "./repairs.js";

/** Numbers and words that the programs hold, or that the reference has printed. */
export interface Hints {
  readonly numbers: readonly bigint[];
  readonly words: readonly string[];
}

export interface Mutating {
  readonly format: Format;
  readonly random: Random;
  readonly hints: Hints;
  /** Another input, to take pieces from. */
  readonly other: Table;
}

/** Gives nothing where the input has no place for it. What it gives may need repair. */
type Mutation = (input: Table, context: Mutating) => Table | undefined;

/** Sizes stay small, so that such a case costs no more than another. */
const MAX_GROWTH = 300n;

const pickAny = <Choice>(random: Random, choices: readonly Choice[]): Choice | undefined =>
  choices.length > 0 ? random.pick(choices) : undefined;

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

const nudged = (value: bigint, random: Random): bigint => value + BigInt(random.pick([-1, 0, 0, 1]));

const useNumber: Mutation = (input, context) => {
  const { random, hints } = context;
  return withSome(input, context, () => {
    const number = pickAny(random, hints.numbers);
    return number === undefined
      ? undefined
      : nudged(number * BigInt(random.pick([1, 1, 1, 1, -1, 2, random.between(3, 99)])), random);
  });
};

/** A value that equals another, or the sum of some others. */
const coincide: Mutation = (input, context) => {
  const { format, random } = context;
  const lists = format.integers
    .filter(({ role }) => role !== "choice")
    .map((field) => valuesOf(input, field))
    .filter(({ length }) => length > 0);
  if (lists.length === 0) return undefined;
  const any = (): bigint => random.pick(random.pick(lists));
  const total = (share: number): bigint =>
    random.pick(lists).reduce((sum, value) => (random.fraction() < share ? sum + value : sum), 0n);
  const kinds = [
    any,
    any,
    () => any() + any(),
    () => any() - any(),
    () => any() * any(),
    () => total(1),
    () => total(0.5),
  ];
  return withSome(input, context, () => nudged(random.pick(kinds)(), random));
};

const nudge: Mutation = (input, context) =>
  withSome(input, context, (value) => value + BigInt(context.random.pick([-2, -1, 1, 2])));

const crop: Mutation = (input, { format, random }) => {
  const size = pickAny(random, sizeFields(format));
  const spare = size ? Number((largestValue(input, size) ?? 0n) - format.ranges[size.id].min) : 0;
  if (!size || spare < 1) return undefined;
  if (size.owner.parent) return dropSlice(format, input, { size, occurrence: 0, from: 0, count: 1 });
  const count = random.between(1, random.pick([1, spare]));
  return dropSlice(format, input, { size, from: random.pick([0, -count]), count });
};

const padEnds: Mutation = (input, { format, random }) => {
  const size = pickAny(random, sizeFields(format));
  return size && pad(format, input, { size, before: random.below(3), after: random.below(3) }, random);
};

/** Pads one end and crops the other, which moves a pattern along. */
const shift: Mutation = (input, { format, random }) => {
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

const useNumberAsSize: Mutation = (input, { format, random, hints }) => {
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

/** A stretch of one field's values or characters, from another input. */
const splice: Mutation = (input, { format, random, other }) => {
  const field = pickAny<Field>(random, [...valueFields(format), ...format.texts]);
  const copy = copyTable(input);
  const [into, from] = [copy, other].map((table) => {
    const tables = field ? tablesOf(table, field.owner) : [];
    return pickAny<Uint8Array | Column>(
      random,
      tables.flatMap<Uint8Array | Column>(({ texts, integers }) =>
        field?.kind === "text" ? texts[field.slot] : [integers[field?.slot ?? 0]],
      ),
    );
  });
  if (!into?.length || !from?.length) return undefined;
  const count = random.between(1, Math.min(into.length, from.length));
  const [start, to] = [random.below(from.length - count + 1), random.below(into.length - count + 1)];
  for (let at = 0; at < count; at++) into[to + at] = from[start + at];
  return copy;
};

/** Writes the programs' own words into a string: alone, repeated, and a letter out. */
const useWords: Mutation = (input, { format, random, hints }) => {
  const field = pickAny(random, format.texts);
  const known = [...hints.words, ...hints.numbers.map(String)];
  const words = known.filter((word) => field && [...word].every((letter) => field.alphabet.includes(letter)));
  if (!field || words.length === 0) return undefined;
  const few = [random.pick(words), random.pick(words)];
  const piece = (): string =>
    random.oneIn(5)
      ? random.pick([...field.alphabet])
      : random.oneIn(8)
        ? random.pick(few).slice(1)
        : random.pick(few);
  const phrase = (): number[] =>
    [...Array.from({ length: random.pick([1, 1, 2, 3, 5]) }, piece).join("")].map((letter) =>
      field.alphabet.indexOf(letter),
    );

  const first = phrase();
  const [size] = field.columns.variables;
  const isStated = size && !lengthField(field);
  const after = isStated ? Math.max(0, first.length - Number(largestValue(input, size) ?? 0n)) : 0;
  const copy = after > 0 ? pad(format, input, { size, before: 0, after }, random) : copyTable(input);
  for (const [index, { table, row }] of placesOf(copy, field.owner).entries()) {
    if (!rowHas(field, table, row) || (index > 0 && random.oneIn(2))) continue;
    const [letters, length, cells] = [
      index > 0 ? phrase() : first,
      lengthField(field),
      table.texts[field.slot][row],
    ];
    if (length) {
      table.texts[field.slot][row] = Uint8Array.from(letters);
      store(table.integers[length.slot], row, letters.length);
    } else
      cells.set(letters.slice(0, cells.length), random.below(Math.max(0, cells.length - letters.length) + 1));
  }
  return copy;
};

const changeLetter: Mutation = (input, { format, random }) => {
  const field = pickAny(random, format.texts);
  const copy = copyTable(input);
  const cells =
    field &&
    pickAny(
      random,
      tablesOf(copy, field.owner).flatMap(({ texts }) => texts[field.slot]),
    );
  if (!field || !cells?.length) return undefined;
  cells[random.below(cells.length)] = random.below(field.alphabet.length);
  return copy;
};

const OF_ANY_INPUT = [
  useNumber,
  useNumber,
  useNumber,
  coincide,
  coincide,
  coincide,
  useWords,
  useWords,
  useWords,
  useNumberAsSize,
];
const OF_KNOWN_INPUTS = [
  crop,
  crop,
  padEnds,
  shift,
  shift,
  splice,
  nudge,
  nudge,
  changeLetter,
  changeLetter,
  useNumber,
  coincide,
];
const TRIES = 8;

/** A valid input that is up to three mutations away. A known one, such as a sample, has a structure that is worth keeping. */
export function mutate(start: Table, isKnown: boolean, context: Mutating): Table | undefined {
  const { format, random } = context;
  let input = start;
  for (let left = random.pick([1, 1, 2, 3]), tries = 0; left > 0 && tries < TRIES; tries++) {
    const edited = random.pick(isKnown ? OF_KNOWN_INPUTS : OF_ANY_INPUT)(input, context);
    const valid = edited && repaired(format, edited);
    if (!valid) continue;
    input = valid;
    left--;
  }
  return input === start ? undefined : input;
}
