/** An input of many tests, as inputs of one test each. */

import type { Repeat } from "./items.js";
import type { Format } from "./model.js";
import { rowsIn, rowsOf, type Table, tablesOf, withValues } from "./table.js";

/** The rounds that make up the whole input, beside their count. Queries on shared data are no such rounds. */
export function roundsOfTests({ root }: Format): Repeat | undefined {
  const tests = root.body.find((item) => item.kind === "repeat");
  const isAlone = root.body.every(
    (item) =>
      item === tests || (item.kind === "integer" && (tests?.count.variables.includes(item) || !item.name)),
  );
  return tests && !tests.name && isAlone && tests.count.variables.length > 0 ? tests : undefined;
}

/** The format may not allow so few tests, so none of them is known to be valid. */
export function singleTests(tests: Repeat, input: Table): Table[] {
  return rowsIn(tablesOf(input, tests)[0]).map((row) =>
    withValues(
      { ...input, tables: input.tables.with(tests.slot, [rowsOf(tests, [row])]) },
      tests.count.variables[0],
      () => 1n,
    ),
  );
}
