/** Values that fit their types, but a product or a square root of which does not. */

import type { IntegerField } from "../../../format/items.js";
import { plainValueFields } from "../../../format/model.js";
import { valuesOf, withValues } from "../../../format/table.js";
import { contains, magnitude } from "../../../format/values/ranges.js";
import { caseIfValid, type TableCase } from "../../case.js";
import { type Diagnosis, isWrong, type Prober } from "../prober.js";

const MAX_VALUES = 12;
const PROBES = 10;
const LEAST_PROBES = 4;

/** One value of the counterexample. */
interface Position {
  readonly field: IntegerField;
  readonly at: number;
  readonly value: bigint;
}

function positionsOf({ format, failure }: Prober): Position[] {
  const positions = plainValueFields(format).flatMap((field) =>
    valuesOf(failure.input.table, field).map((value, at) => ({ field, at, value })),
  );
  return positions.length <= MAX_VALUES ? positions : [];
}

/** The counterexample with other magnitudes at these positions. */
function changed({ format, failure }: Prober, ...changes: [Position, bigint][]): TableCase | [] {
  let { table } = failure.input;
  for (const [{ field, at, value }, size] of changes) {
    if (!contains(format.ranges[field.id], value < 0n ? -size : size)) return [];
    table = withValues(table, field, (other, index) => (index !== at ? other : value < 0n ? -size : size));
  }
  return caseIfValid(format, table) ?? [];
}

/** In words, where nearly all of the first are wrong and all of the second are right. */
async function contrast(
  prober: Prober,
  failing: TableCase[],
  passing: TableCase[],
): Promise<[string, string] | undefined> {
  const right = await prober.countIfAllRight(passing);
  const probes = right < LEAST_PROBES ? [] : await prober.probe(failing);
  const wrong = probes.filter(isWrong).length;
  return wrong >= Math.max(LEAST_PROBES, 0.8 * probes.length)
    ? [`wrong on ${wrong} of ${probes.length} probes`, `right on all ${right}`]
    : undefined;
}

function squareRoot(value: bigint): bigint {
  let root = BigInt(Math.floor(Math.sqrt(Number(value)))) + 1n;
  while (root * root > value) root--;
  return root;
}

const steps = Array.from({ length: PROBES }, (_, step) => BigInt(step));

export const narrowProduct: Diagnosis = async (prober) => {
  const positions = positionsOf(prober).filter(({ value }) => magnitude(value) > 1n);
  const pairs = positions.flatMap((first, at) => positions.slice(at).map((second) => [first, second]));
  for (const bits of [32n, 64n]) {
    const limit = 2n ** (bits - 1n);
    for (const [first, second] of pairs) {
      const [x, y] = [magnitude(first.value), magnitude(second.value)];
      if (x * y < limit || (x - 1n) * (y - 1n) > limit) continue;
      const inputs = (past: bigint): TableCase[] =>
        steps.flatMap((step) => {
          if (first === second) return changed(prober, [first, past ? x + step : x - 1n - step]);
          const other = x + (step % 2n ? step : -step) * (1n + x / 23n);
          return other > 1n
            ? changed(prober, [first, other], [second, (past ? limit : limit - 1n) / other + past])
            : [];
        });
      const counts = await contrast(prober, inputs(1n), inputs(0n));
      if (!counts) continue;
      const product =
        first !== second && first.field === second.field
          ? `a product of two of ${first.field.name}`
          : `${first.field.name} * ${second.field.name}`;
      return {
        id: `int${bits}-overflow`,
        evidence: `${product} is held in ${bits} bits: ${counts[0]} just past 2^${bits - 1n}, and ${counts[1]} just below`,
        mend:
          bits === 32n
            ? "widen an operand first, as in 1LL * a * b"
            : "take the remainder of each factor before multiplying, or use 128 bits",
      };
    }
  }
  return undefined;
};

/** From here on, a double cannot tell the root of a square from that of its neighbour. */
const ROUNDED_FROM = 2n ** 52n;

export const roundedRoot: Diagnosis = async (prober) => {
  for (const position of positionsOf(prober).filter(({ value }) => value >= ROUNDED_FROM)) {
    const root = squareRoot(position.value + position.value / ROUNDED_FROM);
    const offset = position.value - root * root;
    if (magnitude(offset) > position.value / ROUNDED_FROM) continue;
    const { max } = prober.format.ranges[position.field.id];
    const large = steps.map((step) => root + ((squareRoot(max) - 1n - root) * (step + 1n)) / BigInt(PROBES));
    const inputs = (values: bigint[]): TableCase[] =>
      values.flatMap((value) => changed(prober, [position, value]));
    const counts = await contrast(
      prober,
      inputs(large.map((other) => other * other + offset)),
      inputs(large.flatMap((other) => [other * other - other / 2n, (other >> 9n) ** 2n + offset])),
    );
    if (!counts) continue;
    return {
      id: "float-precision",
      evidence: `the root of ${position.field.name} is rounded: ${counts[0]} beside a square past 2^52, and ${counts[1]} that are smaller or far from one`,
      mend: "use an integer square root, such as math.isqrt, or correct the result in integers",
    };
  }
  return undefined;
};
