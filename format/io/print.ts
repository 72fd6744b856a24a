import type { Repeat } from "../items.js";
import type { Format } from "../model.js";
import { Scope } from "../scope.js";
import { rowHas, type Table } from "../table.js";
import { formatValue } from "../values/spelling.js";

/** Prints an input as a judge would give it: the format's lines, single spaces, and LF. */
export function printInput(format: Format, input: Table): string {
  const scope = new Scope(format.ranges);
  let text = "";
  let separator = "";

  const add = (word: string): void => {
    if (!word) return;
    text += separator + word;
    separator = " ";
  };
  const endLine = (): void => {
    text += "\n";
    separator = "";
  };
  const printTable = (repeat: Repeat, table: Table): void => {
    if (isPlainList(repeat)) {
      if (table.size > 0) add(table.integers[0].join(" "));
      return;
    }
    for (let row = 0; row < table.size; row++) {
      scope.enter(repeat, table, row);
      for (const item of repeat.body) {
        if (!rowHas(item, table, row)) continue;
        if (item.kind === "repeat") printTable(item, table.tables[item.slot][row]);
        else if (item.kind === "integer") {
          if (!item.unstated) add(formatValue(item, table.integers[item.slot][row]));
        } else {
          const cells = formatCells(item.alphabet, table.texts[item.slot][row]);
          if (item.rows) text += asLines(cells, scope.count(item.rows), scope.count(item.columns));
          else add(cells);
        }
        if (item.endsLine) endLine();
      }
    }
  };

  printTable(format.root, input);
  return text;
}

const isPlainList = ({ body: [item, other] }: Repeat): boolean =>
  !other && item.kind === "integer" && !item.endsLine && !item.spelling && !item.unstated;

export function formatCells(alphabet: string, cells: Uint8Array): string {
  const bytes = Buffer.allocUnsafe(cells.length);
  for (let cell = 0; cell < cells.length; cell++) bytes[cell] = alphabet.charCodeAt(cells[cell]);
  return bytes.toString("latin1");
}

function asLines(cells: string, rows: number, columns: number): string {
  let lines = "";
  for (let row = 0; row < rows; row++) lines += `${cells.slice(row * columns, (row + 1) * columns)}\n`;
  return lines;
}
