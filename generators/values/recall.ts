/** Values that name earlier ones, as a query names what has been added. In a wide range, chance never draws those. */

import { isConstant } from "../../format/expressions/expression.js";
import { DeadEnd } from "../../format/fixer.js";
import { type Field, isWithin, lengthField } from "../../format/items.js";
import { type Format, plainValueFields } from "../../format/model.js";
import type { Scope } from "../../format/scope.js";
import { rowHas } from "../../format/table.js";
import { staysDistinct } from "../../format/values/order.js";
import { memoized } from "../../foundation/memoized.js";
import type { Random } from "../../foundation/random.js";

/** Any earlier value, or one that has not been named yet. */
export type Recall = "any" | "once";

/** In a narrower range, values meet by chance. */
const WIDE = 1000n;

/** For each field that may recall, the fields that it recalls. Of the names that are alike, the first is the source. */
export const sourcesOf = memoized((format: Format): Map<Field, Field[]> => {
  const kinds = new Map<string, Field[]>();
  const add = (field: Field, ...kind: unknown[]): void => {
    if (field.owner.parent) kinds.set(kind.join(), [...(kinds.get(kind.join()) ?? []), field]);
  };
  for (const field of plainValueFields(format)) {
    const { min, max } = format.ranges[field.id];
    if (field.role === "value" && isConstant(field.low) && isConstant(field.high) && max - min >= WIDE)
      add(field, min, max);
  }
  for (const field of format.texts) {
    const length = lengthField(field);
    const lengths = length ? [length.low.text, length.high.text] : field.columns.text;
    if (!field.rows && !field.large) add(field, field.alphabet, lengths);
  }
  return new Map([...kinds.values()].flatMap(recallsAmong));
});

function recallsAmong(alike: Field[]): [Field, Field[]][] {
  const [first] = alike;
  // One name alone, as in `add x` and `ask x`, is its own source in the first alternative.
  const sources = alike.some(({ name }) => name !== first.name)
    ? alike.filter(({ name, owner }) => name === first.name && owner === first.owner)
    : [first];
  const isBesideFirst = (field: Field): boolean =>
    field.owner === first.owner && field.alternative?.number === first.alternative?.number;
  return alike.flatMap((field) =>
    sources.includes(field) || isBesideFirst(field) ? [] : [[field, sources]],
  );
}

type Value = number | bigint | Uint8Array;

/** What the finished rows of a source's table have to offer. */
interface Pool {
  rowsRead: number;
  isNew(value: Value): boolean;
  readonly values: Value[];
}

/**
 * Makes a function that puts an earlier value instead of the one just drawn. With none to take, the round must take
 * another alternative, if it has any.
 */
export function recaller(
  recall: Recall,
  scope: Scope,
  random: Random,
): (field: Field, sources: Field[]) => void {
  const poolOf = memoized((_table: object) =>
    memoized((_: Field): Pool => ({ rowsRead: 0, isNew: staysDistinct(), values: [] })),
  );
  const valuesFor = ({ owner }: Field, sources: Field[]): Value[] => {
    const [first] = sources;
    const { table, row } = scope.placeIn(first.owner);
    if (!table) return [];
    const pool = poolOf(table)(first);
    const finished = isWithin(owner, first.owner) ? row : table.size;
    for (; pool.rowsRead < finished; pool.rowsRead++) {
      const source = sources.find((field) => rowHas(field, table, pool.rowsRead));
      const value =
        source && (source.kind === "text" ? table.texts : table.integers)[source.slot][pool.rowsRead];
      if (value !== undefined && pool.isNew(value)) pool.values.push(value);
    }
    return pool.values;
  };

  return (field, sources) => {
    const values = valuesFor(field, sources);
    if (values.length === 0 && field.alternative) throw new DeadEnd();
    if (values.length === 0) return;
    const at = random.below(values.length);
    const value = values[at];
    if (recall === "once") values.copyWithin(at, -1).pop();
    if (field.kind === "integer") scope.set(field, value as number | bigint);
    else scope.setCells(field, (value as Uint8Array).slice());
  };
}
