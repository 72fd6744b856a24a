/** Mutations of strings. */

import { lengthField } from "../../../format/items.js";
import { largestValue } from "../../../format/measure.js";
import { copyTable, placesOf, rowHas, store, tablesOf } from "../../../format/table.js";
import { pad } from "../pad.js";
import { type Mutation, pickAny } from "./mutation.js";

/** Writes the programs' own words into a string: alone, repeated, and a letter out. */
export const useWords: Mutation = (input, { format, random, hints }) => {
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

export const changeLetter: Mutation = (input, { format, random }) => {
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
