import type { Item, Repeat, TextField } from "../items.js";
import type { Format } from "../model.js";
import { Scope } from "../scope.js";
import type { Table } from "../table.js";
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
  const printTable = (repeat: Repeat, table: Table): void => {
    if (isPlainList(repeat)) add(table.integers[0].join(" "));
    else scope.walk(repeat, table, (item, row) => printItem(item, table, row));
  };
  const printItem = (item: Item, table: Table, row: number): void => {
    if (item.kind === "repeat") printTable(item, table.tables[item.slot][row]);
    else if (item.kind === "integer")
      add(item.unstated ? "" : formatValue(item, table.integers[item.slot][row]));
    else if (item.rows) for (const line of linesOf(item, scope)) text += `${line}\n`;
    else add(formatCells(item.alphabet, scope.cells(item)));
    if (!item.endsLine) return;
    text += "\n";
    separator = "";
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

/** The rows of the present round's grid. */
export function linesOf(grid: TextField, scope: Scope): string[] {
  const [text, [rows, columns]] = [formatCells(grid.alphabet, scope.cells(grid)), scope.sides(grid)];
  return Array.from({ length: rows }, (_, row) => text.slice(row * columns, (row + 1) * columns));
}

export function cellsOf(alphabet: string, text: string): Uint8Array {
  return Uint8Array.from(text, (letter) => alphabet.indexOf(letter));
}
