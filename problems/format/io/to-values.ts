import type { Format, IntegerField, Item, Repeat } from "../model.js";
import { Scope } from "../scope.js";
import type { Table } from "../table.js";
import { formatCells } from "./print.js";

export type Value = number | bigint | string | Value[];

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** An input as ordinary values by name. Each repeat or list around a name makes its value an array. */
export function toValues(format: Format, input: Table): Record<string, Value> {
  const scope = new Scope(format);
  const isSafe = ({ id }: IntegerField): boolean =>
    format.ranges[id].min >= -SAFE && format.ranges[id].max <= SAFE;

  const columnsOf = (repeat: Repeat, table: Table): Map<string, Value[]> => {
    const columns = new Map(namesIn(repeat).map((name): [string, Value[]] => [name, []]));
    const parts = repeat.body.filter(isPart);
    for (let row = 0; row < table.size; row++) {
      if (parts.length > 0)
        columns.get(repeat.name ?? "")?.push(parts.map(({ slot }) => table.integers[slot][row]));
      for (const item of repeat.body) {
        if (item.kind === "integer") {
          const value = table.integers[item.slot][row];
          scope.set(item, value);
          if (!item.unstated) columns.get(item.name)?.push(isSafe(item) ? Number(value) : value);
        } else if (item.kind === "text") {
          const text = formatCells(item.alphabet, table.texts[item.slot][row]);
          const width = scope.count(item.columns);
          const line = (_: unknown, index: number): string => text.slice(index * width, (index + 1) * width);
          columns
            .get(item.name)
            ?.push(item.rows ? Array.from({ length: scope.count(item.rows) }, line) : text);
        } else {
          for (const [name, inner] of columnsOf(item, table.tables[item.slot][row]))
            columns.get(name)?.push(inner);
        }
      }
    }
    return columns;
  };

  return Object.fromEntries([...columnsOf(format.root, input)].map(([name, [value]]) => [name, value]));
}

/** Fields such as `edges.u` and `edges.v` make one array a row, under the name that they share. */
const isPart = ({ name }: Item): boolean => Boolean(name?.includes("."));

function namesIn({ body }: Repeat): string[] {
  return body.flatMap((item) => (item.kind === "repeat" ? namesIn(item) : item.name.split(".")[0]));
}
