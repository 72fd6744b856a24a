/** Values that fit their types, but a sum, a product, a quotient or a root of which does not. */

import type { IntegerField } from "../../../../format/items.js";
import { plainValueFields } from "../../../../format/model.js";
import { valuesOf, withValues } from "../../../../format/table.js";
import { contains, magnitude } from "../../../../format/values/ranges.js";
import { caseIfValid, type TableCase } from "../../../../generators/case.js";
import type { Inquiry } from "../../../further-tests/further-tests.js";
import { type Miss, missesOf } from "../../../further-tests/misses.js";
import type { Hypotheses, Hypothesis } from "../contrast.js";

const MAX_VALUES = 12;
const TESTS = 10;
/** One value of the counterexample. */
interface Position {
  readonly field: IntegerField;
  readonly at: number;
  readonly value: bigint;
}

function positionsOf({ format, failure }: Inquiry): Position[] {
  const positions = plainValueFields(format).flatMap((field) =>
    valuesOf(failure.input.table, field).map((value, at) => ({ field, at, value })),
  );
  return positions.length <= MAX_VALUES ? positions : [];
}

/** The counterexample with other magnitudes at these positions. */
function changed({ format, failure }: Inquiry, ...changes: [Position, bigint][]): TableCase | [] {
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

const stepsUpTo = (length: number): bigint[] => Array.from({ length }, (_, step) => BigInt(step));
const steps = stepsUpTo(TESTS);

/** Nearly all of the first are wrong, and all of the second are right. */
const across = (failing: () => TableCase[], passing: () => TableCase[]): Omit<Hypothesis, "cause"> => ({
  exposed: failing,
  least: 4,
  share: 0.8,
  spared: [[passing, 4]],
});

type Binary = (left: bigint, right: bigint) => bigint;
/** For each, what the second value must be for the result to reach a total, and the types whose end it may pass. */
const OPERATIONS: { sign: "*" | "+"; bits: bigint[]; of: Binary; toReach: Binary }[] = [
  { sign: "*", bits: [32n, 64n, 53n], of: (x, y) => x * y, toReach: (total, x) => total / x },
  { sign: "+", bits: [32n], of: (x, y) => x + y, toReach: (total, x) => total - x },
];
/** A double still holds the even numbers past its end, so most products there are right. */
const OF_A_DOUBLE = { steps: stepsUpTo(6 * TESTS), share: 0.1 };

export const narrowResult: Hypotheses = function* ({ of: inquiry }) {
  const positions = positionsOf(inquiry).filter(({ value }) => magnitude(value) > 1n);
  const pairs = positions.flatMap((first, at) => positions.slice(at).map((second) => [first, second]));
  for (const { sign, bits: widths, of, toReach } of OPERATIONS)
    for (const bits of widths)
      for (const [first, second] of pairs) {
        const [isDouble, x, y] = [bits === 53n, magnitude(first.value), magnitude(second.value)];
        const [limit, slack] = isDouble ? [2n ** bits, 4n] : [2n ** (bits - 1n), 1n];
        if (of(x, y) < limit || of(x - slack, y - slack) > limit || (sign === "+" && first === second))
          continue;
        const inputs = (past: bigint) => (): TableCase[] =>
          (isDouble ? OF_A_DOUBLE.steps : steps).flatMap((step) => {
            if (first === second) return changed(inquiry, [first, past ? x + step : x - slack - step]);
            const other =
              x +
              (step % 2n ? step : -step) * (1n + x / (isDouble ? 230n : 23n)) +
              (isDouble ? step / 2n : 0n);
            return other > 1n
              ? changed(inquiry, [first, other], [second, toReach(past ? limit : limit - 1n, other) + past])
              : [];
          });
        const isOfOneList = first !== second && first.field === second.field;
        const names = isOfOneList ? [first.field.name] : [first.field.name, second.field.name];
        yield {
          ...across(inputs(1n), inputs(0n)),
          ...(isDouble && { share: OF_A_DOUBLE.share }),
          cause: (contrast) => ({ kind: "narrow-result", sign, names, bits, ...contrast }),
        };
      }
};

/** A logarithm is the first to go wrong, a little before a double runs out of bits. */
const DOUBLE_FAILS = { from: 48, to: 56, within: 4096n };

/** Only a quotient or a logarithm of it is rounded, so the program still tells it from its neighbours. */
export const roundedValue: Hypotheses = function* ({ of: inquiry }) {
  for (const position of positionsOf(inquiry)) {
    const power = Math.round(Math.log2(Number(magnitude(position.value))));
    if (!(power >= DOUBLE_FAILS.from && power <= DOUBLE_FAILS.to)) continue;
    const offset = magnitude(position.value) - 2n ** BigInt(power);
    if (magnitude(offset) > DOUBLE_FAILS.within) continue;
    const beside = (powers: bigint[], by: bigint): TableCase[] =>
      powers.flatMap((other) => changed(inquiry, [position, 2n ** other + by]));
    const [larger, smaller] = [steps.map((step) => BigInt(power) + step), steps.map((step) => 40n - step)];
    const isSlight = ({ expected, actual }: Miss): boolean =>
      magnitude(expected - actual) <= 1n + (magnitude(expected) >> 50n);
    yield {
      // A power of two is exact in a double, however large.
      spared: [
        [() => beside(larger, 0n), 3],
        [() => beside(smaller, offset), 4],
      ],
      exposed: () => beside(larger, offset),
      shows: (test) => Boolean(missesOf(test)?.every(isSlight)),
      least: 3,
      share: 0.5,
      cause: (contrast) => ({ kind: "rounded-value", names: [position.field.name], power, ...contrast }),
    };
  }
};

/** From here on, a double cannot tell the root of a square from that of its neighbour. */
const ROUNDED_FROM = 2n ** 52n;

export const roundedRoot: Hypotheses = function* ({ of: inquiry }) {
  for (const position of positionsOf(inquiry).filter(({ value }) => value >= ROUNDED_FROM)) {
    const root = squareRoot(position.value + position.value / ROUNDED_FROM);
    const offset = position.value - root * root;
    if (magnitude(offset) > position.value / ROUNDED_FROM) continue;
    const { max } = inquiry.format.ranges[position.field.id];
    const large = steps.map((step) => root + ((squareRoot(max) - 1n - root) * (step + 1n)) / BigInt(TESTS));
    const inputs = (values: bigint[]) => (): TableCase[] =>
      values.flatMap((value) => changed(inquiry, [position, value]));
    yield {
      ...across(
        inputs(large.map((other) => other * other + offset)),
        inputs(large.flatMap((other) => [other * other - other / 2n, (other >> 9n) ** 2n + offset])),
      ),
      cause: (contrast) => ({ kind: "rounded-root", names: [position.field.name], ...contrast }),
    };
  }
};
