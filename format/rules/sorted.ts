import type { RuleSyntax } from "../notation/context.js";
import type { Column } from "../table.js";
import { formatValue } from "../values/spelling.js";

const isInOrder = (list: Column, row: number): boolean => row === 0 || list[row - 1] <= list[row];

export const sorted: RuleSyntax = {
  word: "sorted",
  onList: (field, { line }) => ({
    line: line.number,
    statement: { kind: "sorted", field },
    checker: (_, fail) => (table) => {
      const list = table.integers[field.slot];
      const shown = (row: number): string => formatValue(field, list[row]);
      return (row) =>
        isInOrder(list, row) || fail(`${field.name} is not sorted: ${shown(row)} follows ${shown(row - 1)}`);
    },
    repairTable({ integers }, fixer) {
      const list = integers[field.slot];
      if (list.every((_: unknown, row: number) => isInOrder(list, row))) return true;
      list.sort();
      fixer.scope.noteEdit(field.name);
      return false;
    },
  }),
};
