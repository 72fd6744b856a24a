/** The limits of a format that a set of tests should reach: both ends of each range, and each cap. */

import type { Expression, IntegerField, Repeat } from "../format/items.js";
import { sizeName } from "../format/measure.js";
import type { Format } from "../format/model.js";
import { narrowFields } from "../format/narrow.js";
import { PredicateParser } from "../format/predicate.js";
import { Scope } from "../format/scope.js";
import type { Table } from "../format/table.js";
import { exactly, isEmpty } from "../format/values/ranges.js";
import { formatValue } from "../format/values/spelling.js";
import { inTime } from "../foundation/in-time.js";
import { memoized } from "../foundation/memoized.js";
import type { TableCase } from "../generators/case.js";
import { Sampler } from "../generators/cases/sampler.js";
import type { Problem } from "../judge/problem/problem.js";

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
        isReachedBy: takes(format, field, formatValue(field, value)),
      };
    }),
  );
  const caps = format.rules.flatMap(({ statement }): FormatLimit | [] => {
    if (statement.kind !== "cap" || statement.limit.kind !== "constant") return [];
    const { text, each, owner, limit } = statement;
    return {
      text: `the sum of ${text} near ${limit.text}`,
      purpose: `largest-sum-of-${text}`,
      isReachedBy: (input) =>
        Number(totalOf(format, each, owner, input)) >= NEARLY_ALL_OF_A_CAP * Number(limit.value),
    };
  });
  return [...ends, ...caps];
});

const DRAWS = 12;
const MOST_MILLISECONDS = 1000;

/** Inputs that reach a limit, where any can be drawn. A list of distinct values cannot be pinned, and reaches its ends by chance. */
export function* inputsReaching(
  sampler: Sampler,
  { pinned, isReachedBy }: FormatLimit,
): Generator<TableCase | undefined> {
  for (let turn = 0; turn < DRAWS; turn++) {
    const isPinned = turn % 3 < 2 && !pinned?.ranges.some(isEmpty);
    const input = sampler.tryToDraw(
      turn % 2 ? "largest" : "small",
      turn,
      isPinned ? { within: pinned } : { shape: "mixed" },
    );
    yield input && isReachedBy(input.table) ? input : undefined;
  }
}

/** Those that no test reaches, though an input could. The rules may exclude the end of a range, as `u < v` does. */
export function unreachedLimits(
  { judgeFormat: format, shapes }: Problem,
  reached: ReadonlySet<string>,
): string[] {
  const sampler = new Sampler({ format, shapes }, "limits");
  const deadline = performance.now() + MOST_MILLISECONDS;
  const isPossible = (limit: FormatLimit): boolean => {
    for (const input of inputsReaching(sampler, limit)) if (input) return true;
    return false;
  };
  const wanted = formatLimits(format).filter(
    (limit) =>
      !reached.has(limit.text) &&
      (format.rules.length === 0 || !limit.pinned || (inTime(deadline, () => isPossible(limit)) ?? true)),
  );
  return [...new Set(wanted.map(({ text }) => text))];
}

/** The field goes by a name of its own here, since it may have none, or share it with another alternative's. */
function takes(format: Format, field: IntegerField, value: string): (input: Table) => boolean {
  const parser = new PredicateParser({ ...format, named: new Map([["x", [field]]]) }, format.root);
  const predicate = parser.predicate(field.owner.parent ? `count(x,${value}) > 0` : `x == ${value}`);
  return (input) => Boolean(predicate?.holdsInSomeRound(input));
}

function totalOf(format: Format, each: Expression, owner: Repeat, input: Table): bigint {
  const scope = new Scope(format.ranges);
  let total = 0n;
  scope.someRound(input, owner, () => {
    total += scope.tryToEvaluate(each) ?? 0n;
    return false;
  });
  return total;
}
