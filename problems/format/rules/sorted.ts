import type { RuleSyntax } from "../notation/context.js";

export const sorted: RuleSyntax = {
  word: "sorted",
  onList: ({ name, slot }) => ({
    checker: (_, fail) => (table) => (row) => {
      const list = table.integers[slot];
      if (row > 0 && list[row] < list[row - 1])
        fail(`${name} is not sorted: ${list[row]} follows ${list[row - 1]}`);
    },
    repair: (table) => void table.integers[slot].sort(),
  }),
};
