import { memoized } from "../../foundation/memoized.js";
import type { Field, Repeat } from "../items.js";
import type { Format } from "../model.js";
import { Scope } from "../scope.js";
import type { Table } from "../table.js";
import { formatCells, linesOf } from "./print.js";

export type Value = number | bigint | string | undefined | Value[];

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** An input as ordinary values by name. Each repeat or list around a name makes its value an array. */
export function toValues(format: Format, input: Table): Record<string, Value> {
  const scope = new Scope(format.ranges);
  // A name is a number in all its alternatives, or in none.
  const large = format.integers.filter(
    ({ id }) => format.ranges[id].min < -SAFE || format.ranges[id].max > SAFE,
  );
  const bigints = new Set(large.map(({ name }) => name));

  const valueAt = (field: Field, table: Table, row: number): Value => {
    if (field.kind === "integer") {
      const value = table.integers[field.slot][row];
      return (
        field.spelling?.toValue(BigInt(value)) ?? (bigints.has(field.name) ? BigInt(value) : Number(value))
      );
    }
    if (field.rows) return linesOf(field, scope);
    const text = formatCells(field.alphabet, scope.cells(field));
    return field.large ? BigInt(text) : text;
  };

  const columnsOf = (repeat: Repeat, table: Table): Map<string, Value[]> => {
    const names = namesIn(repeat);
    const columns = new Map<string, Value[]>(names.map((name) => [name, Array(table.size).fill(undefined)]));
    const targets = new Map(
      repeat.body.map((item) => [item, item.kind !== "repeat" && columns.get(nameOf(item))]),
    );
    scope.walk(repeat, table, (item, row) => {
      const column = targets.get(item);
      if (item.kind === "repeat") {
        for (const [name, inner] of columnsOf(item, table.tables[item.slot][row]))
          (columns.get(name) ?? [])[row] = inner;
      } else if (column) {
        // Fields such as `edges.u` and `edges.v` make one array a row, under the name that they share.
        const value = valueAt(item, table, row);
        column[row] = item.name.includes(".") ? [...((column[row] as Value[]) ?? []), value] : value;
      }
    });
    return columns;
  };

  return Object.fromEntries([...columnsOf(format.root, input)].map(([name, [value]]) => [name, value]));
}

/** Empty for what a solver does not get: fixed words, counters and unstated lengths. */
function nameOf(field: Field): string {
  return field.kind === "integer" && field.unstated && field.unstated.of !== "alternative"
    ? ""
    : field.name.split(".")[0];
}

const namesIn = memoized(({ body }: Repeat): string[] =>
  body.flatMap((item) => (item.kind === "repeat" ? namesIn(item) : nameOf(item) || [])),
);
