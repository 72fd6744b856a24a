import { formatValue } from "../io/spelling.js";
import type { RuleSyntax } from "../notation/context.js";

export const sorted: RuleSyntax = {
  word: "sorted",
  onList: (field, { line }) => ({
    line: line.number,
    checker: (_, fail) => (table) => (row) => {
      const list = table.integers[field.slot];
      if (row === 0 || list[row] >= list[row - 1]) return;
      fail(
        `${field.name} is not sorted: ${formatValue(field, list[row])} follows ${formatValue(field, list[row - 1])}`,
      );
    },
    repairTable({ integers }, repairer) {
      const list = integers[field.slot];
      if (list.every((value, row) => row === 0 || list[row - 1] <= value)) return true;
      list.sort();
      repairer.scope.noteEdit(field.name);
      return false;
    },
  }),
};
