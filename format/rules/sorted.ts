import type { RuleSyntax } from "../notation/context.js";
import { isSorted, staysSorted } from "../values/order.js";
import { formatValue } from "../values/spelling.js";

export const sorted: RuleSyntax = {
  word: "sorted",
  onList: (field, { line }) => ({
    line: line.number,
    statement: { kind: "sorted", field },
    checker: (_, fail) => (table) => {
      const [list, isInOrder] = [table.integers[field.slot], staysSorted()];
      const shown = (row: number): string => formatValue(field, list[row]);
      return (row) =>
        isInOrder(list[row]) || fail(`${field.name} is not sorted: ${shown(row)} follows ${shown(row - 1)}`);
    },
    repairTable({ integers }, mender) {
      const list = integers[field.slot];
      if (isSorted(list)) return true;
      list.sort();
      mender.scope.noteEdit(field.name);
      return false;
    },
  }),
};
