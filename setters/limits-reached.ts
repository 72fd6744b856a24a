/** The limits of a format that a set of tests should reach: both ends of each range, and each cap. */

import { ancestry, type Expression, type IntegerField, type Repeat } from "../format/items.js";
import { sizeName } from "../format/measure.js";
import { memoized } from "../format/memoized.js";
import type { Format } from "../format/model.js";
import { narrowFields } from "../format/narrow.js";
import { Scope } from "../format/scope.js";
import { columnsOf, type Table } from "../format/table.js";
import { exactly } from "../format/values/ranges.js";
import { formatValue } from "../format/values/spelling.js";

export interface FormatLimit {
  /** Such as `n = 200000`. */
  readonly text: string;
  /** The same, for the name of a file. */
  readonly purpose: string;
  /** A format whose every input reaches it. A cap has none, and is spent by the largest inputs. */
  readonly pinned?: Format;
  isReachedBy(input: Table): boolean;
}

/** Its total is spent in whole tests, which may leave a little over. */
const NEARLY_ALL_OF_A_CAP = 0.99;

export const formatLimits = memoized((format: Format): FormatLimit[] => {
  const isFree = ({ id, role, unstated }: IntegerField): boolean =>
    role !== "counter" &&
    role !== "choice" &&
    unstated?.of !== "index" &&
    format.ranges[id].min < format.ranges[id].max;
  const ends = format.integers.filter(isFree).flatMap((field) =>
    (["max", "min"] as const).map((end): FormatLimit => {
      const value = format.ranges[field.id][end];
      return {
        text: `${sizeName(field)} = ${formatValue(field, value)}`,
        purpose: `${end === "max" ? "largest" : "least"}-${sizeName(field)}`,
        pinned: narrowFields(format, (other) => (other === field ? exactly(value) : undefined)),
        isReachedBy: (input) =>
          columnsOf(input, field).some((column) =>
            column.includes((column instanceof Int32Array ? Number(value) : value) as never),
          ),
      };
    }),
  );
  const caps = format.rules.flatMap(({ statement }): FormatLimit | [] => {
    if (statement.kind !== "cap" || statement.limit.kind !== "constant") return [];
    const { text, each, limit } = statement;
    return {
      text: `the sum of ${text} near ${limit.text}`,
      purpose: `largest-sum-of-${text}`,
      isReachedBy: (input) =>
        Number(totalOf(format, each, input)) >= NEARLY_ALL_OF_A_CAP * Number(limit.value),
    };
  });
  return [...ends, ...caps];
});

function totalOf(format: Format, each: Expression, input: Table): bigint {
  const scope = new Scope(format.ranges);
  const [path] = each.variables.map(({ owner }) => ancestry(owner)).sort((a, b) => b.length - a.length);
  const within = (repeat: Repeat, table: Table, [inner, ...rest]: Repeat[]): bigint => {
    let total = 0n;
    for (let row = 0; row < table.size; row++) {
      scope.enter(repeat, table, row);
      if (inner) total += within(inner, table.tables[inner.slot][row], rest);
      else if (each.variables.some((field) => scope.has(field))) total += scope.evaluate(each);
    }
    return total;
  };
  return within(format.root, input, path);
}
