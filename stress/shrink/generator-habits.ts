/** What holds in every input that a user's generator printed. Any of it may be a rule, so shrinking keeps it all. */

import type { IntegerField, TextField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { narrowFields } from "../../format/narrow.js";
import { columnsOf, type Table, tablesOf, valuesOf } from "../../format/table.js";
import { isDistinct, isSorted } from "../../format/values/order.js";
import { contains, maxOf, minOf } from "../../format/values/ranges.js";

type Property = (input: Table) => boolean;
type Relation = (a: bigint, b: bigint) => boolean;

const RELATIONS: Relation[] = [(a, b) => a <= b, (a, b) => a >= b, (a, b) => a !== b];

export function habitsOf(format: Format, inputs: Table[]): { format: Format; holdIn: Property } {
  const properties = [
    ...format.integers.flatMap((field) => [...ofColumn(field), ...betweenFields(format, field)]),
    ...format.texts.flatMap(ofText),
    ...format.integers.filter(({ owner }) => owner.name).map(isWithinLength),
  ].filter((property) => inputs.every(property));

  const seen = narrowFields(format, (field) => {
    const values = inputs.flatMap((input) => valuesOf(input, field));
    return values.length > 0 ? { min: values.reduce(minOf), max: values.reduce(maxOf) } : undefined;
  });
  const isInRange: Property = (input) =>
    format.integers.every((field) =>
      valuesOf(input, field).every((value) => contains(seen.ranges[field.id], value)),
    );
  return {
    format: seen,
    holdIn: (input) => isInRange(input) && properties.every((property) => property(input)),
  };
}

function ofColumn(field: IntegerField): Property[] {
  const tests: ((list: bigint[]) => boolean)[] = [
    isSorted,
    (list) => isSorted(list.toReversed()),
    (list) => list.every((value, at) => value !== list[at - 1]),
    isDistinct,
    ...[0n, 1n].map((parity) => (list: bigint[]) => list.every((value) => (value & 1n) === parity)),
  ];
  return tests.map(
    (test) => (input) => columnsOf(input, field).every((column) => test([...column].map(BigInt))),
  );
}

/** Against each earlier field of its own row, or of the input as a whole. */
function betweenFields({ integers }: Format, field: IntegerField): Property[] {
  const earlier = integers.filter(
    ({ id, owner }) => id < field.id && (owner === field.owner || !owner.parent),
  );
  const between =
    (other: IntegerField, holds: Relation): Property =>
    (input) => {
      const others = valuesOf(input, other);
      return valuesOf(input, field).every((value, at) => holds(others[other.owner.parent ? at : 0], value));
    };
  return earlier.flatMap((other) => RELATIONS.map((holds) => between(other, holds)));
}

/** Whether a list keeps within 1..its length, as a permutation does. */
function isWithinLength(field: IntegerField): Property {
  return (input) =>
    columnsOf(input, field).every((column) => column.every((value) => value <= column.length));
}

/** Each character's absence, and whether it occurs at least or at most once. */
function ofText(field: TextField): Property[] {
  const tests: ((cells: Uint8Array) => boolean)[] = [
    isSorted,
    (cells) => cells.every((cell, at) => cell === cells[cells.length - 1 - at]),
    ...[...field.alphabet].flatMap((_, letter) => [
      (cells: Uint8Array) => !cells.includes(letter),
      (cells: Uint8Array) => cells.includes(letter),
      (cells: Uint8Array) => cells.indexOf(letter) === cells.lastIndexOf(letter),
    ]),
  ];
  return tests.map(
    (test) => (input) => tablesOf(input, field.owner).every(({ texts }) => texts[field.slot].every(test)),
  );
}
