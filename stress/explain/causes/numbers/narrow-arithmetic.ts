/** Values that fit their types, but a product or a square root of which does not. */

import type { IntegerField } from "../../../../format/items.js";
import { plainValueFields } from "../../../../format/model.js";
import { valuesOf, withValues } from "../../../../format/table.js";
import { contains, magnitude } from "../../../../format/values/ranges.js";
import { caseIfValid, type TableCase } from "../../../../generators/case.js";
import type { Probing } from "../../../probes/probes.js";
import type { Hypotheses, Hypothesis } from "../contrast.js";

const MAX_VALUES = 12;
const PROBES = 10;
/** One value of the counterexample. */
interface Position {
  readonly field: IntegerField;
  readonly at: number;
  readonly value: bigint;
}

function positionsOf({ format, failure }: Probing): Position[] {
  const positions = plainValueFields(format).flatMap((field) =>
    valuesOf(failure.input.table, field).map((value, at) => ({ field, at, value })),
  );
  return positions.length <= MAX_VALUES ? positions : [];
}

/** The counterexample with other magnitudes at these positions. */
function changed({ format, failure }: Probing, ...changes: [Position, bigint][]): TableCase | [] {
  let { table } = failure.input;
  for (const [{ field, at, value }, size] of changes) {
    if (!contains(format.ranges[field.id], value < 0n ? -size : size)) return [];
    table = withValues(table, field, (other, index) => (index !== at ? other : value < 0n ? -size : size));
  }
  return caseIfValid(format, table) ?? [];
}

function squareRoot(value: bigint): bigint {
  let root = BigInt(Math.floor(Math.sqrt(Number(value)))) + 1n;
  while (root * root > value) root--;
  return root;
}

const steps = Array.from({ length: PROBES }, (_, step) => BigInt(step));

/** Nearly all of the first are wrong, and all of the second are right. */
const across = (failing: () => TableCase[], passing: () => TableCase[]): Omit<Hypothesis, "cause"> => ({
  exposed: failing,
  least: 4,
  share: 0.8,
  spared: [[passing, 4]],
});

export const narrowProduct: Hypotheses = function* ({ of: probing }) {
  const positions = positionsOf(probing).filter(({ value }) => magnitude(value) > 1n);
  const pairs = positions.flatMap((first, at) => positions.slice(at).map((second) => [first, second]));
  for (const bits of [32n, 64n]) {
    const limit = 2n ** (bits - 1n);
    for (const [first, second] of pairs) {
      const [x, y] = [magnitude(first.value), magnitude(second.value)];
      if (x * y < limit || (x - 1n) * (y - 1n) > limit) continue;
      const inputs = (past: bigint) => (): TableCase[] =>
        steps.flatMap((step) => {
          if (first === second) return changed(probing, [first, past ? x + step : x - 1n - step]);
          const other = x + (step % 2n ? step : -step) * (1n + x / 23n);
          return other > 1n
            ? changed(probing, [first, other], [second, (past ? limit : limit - 1n) / other + past])
            : [];
        });
      const isOfOneList = first !== second && first.field === second.field;
      const names = isOfOneList ? [first.field.name] : [first.field.name, second.field.name];
      yield {
        ...across(inputs(1n), inputs(0n)),
        cause: (contrast) => ({ kind: "narrow-product", names, bits, ...contrast }),
      };
    }
  }
};

/** From here on, a double cannot tell the root of a square from that of its neighbour. */
const ROUNDED_FROM = 2n ** 52n;

export const roundedRoot: Hypotheses = function* ({ of: probing }) {
  for (const position of positionsOf(probing).filter(({ value }) => value >= ROUNDED_FROM)) {
    const root = squareRoot(position.value + position.value / ROUNDED_FROM);
    const offset = position.value - root * root;
    if (magnitude(offset) > position.value / ROUNDED_FROM) continue;
    const { max } = probing.format.ranges[position.field.id];
    const large = steps.map((step) => root + ((squareRoot(max) - 1n - root) * (step + 1n)) / BigInt(PROBES));
    const inputs = (values: bigint[]) => (): TableCase[] =>
      values.flatMap((value) => changed(probing, [position, value]));
    yield {
      ...across(
        inputs(large.map((other) => other * other + offset)),
        inputs(large.flatMap((other) => [other * other - other / 2n, (other >> 9n) ** 2n + offset])),
      ),
      cause: (contrast) => ({ kind: "rounded-root", names: [position.field.name], ...contrast }),
    };
  }
};
