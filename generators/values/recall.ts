/** Values that name earlier ones, as a query names what has been added. In a wide range, chance never draws those. */

import { isConstant } from "../../format/expressions/expression.js";
import { DeadEnd } from "../../format/fixer.js";
import { type Field, isWithin, lengthField } from "../../format/items.js";
import { memoized } from "../../format/memoized.js";
import { type Format, plainValueFields } from "../../format/model.js";
import type { Scope } from "../../format/scope.js";
import { rowHas, type Table } from "../../format/table.js";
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
  readonly seen: Set<Value>;
  readonly values: Value[];
}

export class Recollection {
  private readonly pools = new Map<Table, Map<Field, Pool>>();

  constructor(
    private readonly recall: Recall,
    private readonly scope: Scope,
    private readonly random: Random,
  ) {}

  /** Puts an earlier value in the place of the one just drawn. With none to take, the round must take another alternative, if it has any. */
  replace(field: Field, sources: Field[]): void {
    const { scope, random } = this;
    const values = this.valuesOf(sources, field);
    if (values.length === 0) {
      if (field.alternative) throw new DeadEnd();
      return;
    }
    const at = random.below(values.length);
    const value = values[at];
    if (this.recall === "once") values.copyWithin(at, -1).pop();
    if (field.kind === "integer") scope.set(field, value as number | bigint);
    else {
      const [{ table, row }, length] = [scope.placeIn(field.owner), lengthField(field)];
      table.texts[field.slot][row] = (value as Uint8Array).slice();
      if (length) scope.set(length, (value as Uint8Array).length);
    }
  }

  private valuesOf(sources: Field[], { owner }: Field): Value[] {
    const [first] = sources;
    const { table, row } = this.scope.placeIn(first.owner);
    if (!table) return [];
    const pools = this.pools.get(table) ?? new Map<Field, Pool>();
    const pool = pools.get(first) ?? { rowsRead: 0, seen: new Set(), values: [] };
    this.pools.set(table, pools.set(first, pool));
    const finished = isWithin(owner, first.owner) ? row : table.size;
    for (; pool.rowsRead < finished; pool.rowsRead++) {
      const source = sources.find((field) => rowHas(field, table, pool.rowsRead));
      const value =
        source && (source.kind === "text" ? table.texts : table.integers)[source.slot][pool.rowsRead];
      if (value !== undefined && pool.seen.size < pool.seen.add(value).size) pool.values.push(value);
    }
    return pool.values;
  }
}
