/** The target goes wrong from some value of the input on: past the end of its type, or past its infinity. */

import type { IntegerField } from "../../../../format/items.js";
import { type Format, plainValueFields, valueFields } from "../../../../format/model.js";
import { narrowFields } from "../../../../format/narrow.js";
import { valuesOf, withValues } from "../../../../format/table.js";
import {
  contains,
  farthestFromZero,
  intersect,
  magnitude,
  maxOf,
  minOf,
  type Range,
} from "../../../../format/values/ranges.js";
import { caseIfValid, repairedCase, type TableCase } from "../../../../generators/case.js";
import { withValuesUpTo } from "../../../../generators/cases/ceilings.js";
import type { Wanted } from "../../../further-tests/further-inputs.js";
import type { FurtherTest, FurtherTests, Inquiry } from "../../../further-tests/further-tests.js";
import type { Hypotheses } from "../contrast.js";

const TESTS = 40;
const UNREACHED_TESTS = 20;
/** Below this, a target has no infinity to speak of. */
const SMALLEST_INFINITY = 16n;
const LEAST_BELOW = 12;
const TWINS = 12;
/** Arithmetic on a value can overflow a little before the value itself does. */
const SLACK = 4096n;

/** A signed and an unsigned int, and a double. */
const POWERS = [31n, 32n, 53n];

/** Another value that the type cannot tell from this one, whether it wraps, saturates or rounds. */
const twinOf = (value: bigint, power: bigint): bigint =>
  power === 53n ? BigInt(Number(value)) : value + (value < 0n ? -1n : 1n) * 2n ** 32n;

export const narrowInput: Hypotheses = function* (tests) {
  const { format, failure, inputs } = tests.of;
  // An infinity of INT_MAX fails from 2^31 on too, but only on inputs that these further tests leave out.
  const wanted = { keeps: (input: TableCase) => !isUnreachable(tests.of, input) };
  for (const power of POWERS) {
    for (const field of plainValueFields(format)) {
      const reached = magnitude(extremeValue(tests.of, field));
      if (reached < 2n ** power - SLACK) continue;
      const edge = minOf(2n ** power, reached);
      const reduced = (value: bigint): bigint => (magnitude(value) < edge ? value : value % 1024n);
      const lowered = repairedCase(format, withValues(failure.input.table, field, reduced));
      const justAbove = (width: bigint): TableCase[] => {
        const within = inWindow(tests.of, field, { min: 2n ** power, max: 2n ** power + width });
        return inputs.samples(TESTS / 2, { ...wanted, within });
      };
      yield {
        spared: [
          [() => (lowered ? [lowered] : []), 0],
          [() => samplesBelow(tests.of, TESTS, field, edge, wanted), LEAST_BELOW],
        ],
        exposed: () => [1n, 64n].flatMap(justAbove),
        least: 2,
        share: 0,
        isAlone: async (wrong) => !(await tellsTwinsApart(tests, field, power, wrong.slice(-TWINS))),
        cause: (contrast) => ({ kind: "narrow-input", names: [field.name], power, edge, ...contrast }),
      };
    }
  }
};

/** x · x leaves 64 bits at x = 2^32 too, but such a program still sees all of x. */
async function tellsTwinsApart(
  tests: FurtherTests,
  field: IntegerField,
  power: bigint,
  wrong: FurtherTest[],
): Promise<boolean> {
  const { format } = tests.of;
  const twinned = (value: bigint): bigint =>
    magnitude(value) >= 2n ** power && contains(format.ranges[field.id], twinOf(value, power))
      ? twinOf(value, power)
      : value;
  let apart = 0;
  for (const { input, verdict, actual } of wrong) {
    const twin = caseIfValid(format, withValues(input.table, field, twinned));
    const [other] = twin ? await tests.run([twin]) : [];
    if (other && (actual ? !other.actual?.equals(actual) : other.verdict !== verdict)) apart++;
  }
  // After a failed read, what is left in a variable can differ from run to run.
  return apart > wrong.length / 4;
}

/** It goes wrong only where a search reaches nothing: its infinity is too small, or missing. */
export const unreachable: Hypotheses = function* ({ of: inquiry }) {
  const { problem, format, failure, inputs } = inquiry;
  const where = problem.unreachable?.where;
  const field = valueFields(format).find(({ role }) => role === "value");
  if (!where || !field || !isUnreachable(inquiry, failure.input)) return;
  const from = extremeValue(inquiry, field);
  const hasInfinity = from >= SMALLEST_INFINITY;
  const within = inWindow(inquiry, field, { min: from, max: from + (hasInfinity ? 64n : 1n) });
  const stuck: Wanted = {
    keeps: (input) => isUnreachable(inquiry, input),
    size: ({ sizes }, { min }) => min + BigInt(sizes === "repeat" ? 24 : inputs.random.below(6)),
  };
  const below = (): TableCase[] =>
    hasInfinity ? samplesBelow(inquiry, UNREACHED_TESTS, field, from - minOf(64n, from / 2n), stuck) : [];
  yield {
    spared: [
      [below, Number(hasInfinity)],
      [
        () => inputs.samples(UNREACHED_TESTS, { within, keeps: (input) => !isUnreachable(inquiry, input) }),
        1,
      ],
    ],
    exposed: () => inputs.samples(UNREACHED_TESTS, { ...stuck, within }),
    least: 0.9 * UNREACHED_TESTS,
    share: 0,
    cause: (contrast, [count]) =>
      hasInfinity
        ? { kind: "small-infinity", names: [field.name], where, from, below: count, ...contrast }
        : { kind: "unreached", where, ...contrast },
  };
};

/** The value of a field in the counterexample that lies farthest from zero. */
function extremeValue({ failure }: Inquiry, field: IntegerField): bigint {
  return farthestFromZero(valuesOf(failure.input.table, field));
}

/** The field's magnitude lies in the window, on the counterexample's side of zero. No other value is larger. */
function inWindow(inquiry: Inquiry, field: IntegerField, { min, max }: Range): Format {
  const window = extremeValue(inquiry, field) < 0n ? { min: -max, max: -min } : { min, max };
  const capped = withValuesUpTo(inquiry.format, () => max);
  return narrowFields(capped, (other) =>
    other === field ? intersect(window, capped.ranges[field.id]) : undefined,
  );
}

/** Half of them just below the edge, and half anywhere below it. */
function samplesBelow(
  inquiry: Inquiry,
  count: number,
  field: IntegerField,
  edge: bigint,
  wanted: Wanted,
): TableCase[] {
  const near = inWindow(inquiry, field, { min: maxOf(0n, edge - 8n), max: edge - 1n });
  const formats = [near, withValuesUpTo(inquiry.format, () => edge - 1n)];
  return formats.flatMap((within) => inquiry.inputs.samples(count / 2, { ...wanted, within }));
}

function isUnreachable({ problem }: Inquiry, { table }: TableCase): boolean {
  return problem.unreachable?.applies(problem.adapt(table)) ?? false;
}
