import type { Format, IntegerField, Repeat } from "./model.js";
import { spellCells } from "./print.js";
import { Scope } from "./ranges.js";
import type { Table } from "./table.js";

export type Plain = number | bigint | string | Plain[];

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** An input as ordinary values by name. Each repeat or list around a name makes its value an array. */
export function toPlain(format: Format, input: Table): Record<string, Plain> {
  const scope = new Scope(format);
  const isSafe = ({ id }: IntegerField): boolean =>
    format.ranges[id].min >= -SAFE && format.ranges[id].max <= SAFE;

  const columnsOf = (repeat: Repeat, table: Table): Map<string, Plain[]> => {
    const columns = new Map(namesIn(repeat).map((name): [string, Plain[]] => [name, []]));
    for (let row = 0; row < table.size; row++) {
      if (repeat.graph && repeat.name)
        columns.get(repeat.name)?.push([0, 1].map((end) => table.integers[end][row]));
      for (const item of repeat.body) {
        if (item.kind === "integer") {
          const value = table.integers[item.slot][row];
          scope.set(item, value);
          if (!item.unstated) columns.get(item.name)?.push(isSafe(item) ? Number(value) : value);
        } else if (item.kind === "text") {
          const text = spellCells(item.alphabet, table.texts[item.slot][row]);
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

function namesIn({ body, graph, name }: Repeat): string[] {
  const names = body
    .slice(graph ? 2 : 0)
    .flatMap((item) => (item.kind === "repeat" ? namesIn(item) : item.name));
  return graph && name ? [name, ...names] : names;
}
