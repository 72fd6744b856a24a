/** A value of the input does not fit the type that holds it. */

import type { IntegerField } from "../../../../format/items.js";
import { plainValueFields } from "../../../../format/model.js";
import { withValues } from "../../../../format/table.js";
import { contains, magnitude, minOf } from "../../../../format/values/ranges.js";
import { caseIfValid, repairedCase, type TableCase } from "../../../../generators/case.js";
import type { Probe, Probes } from "../../../probes/probes.js";
import type { Hypotheses } from "../contrast.js";
import { extremeValue, inWindow, isUnreachable, samplesBelow } from "./threshold-samples.js";

const PROBES = 40;
const LEAST_BELOW = 12;
const TWINS = 12;
/** Arithmetic on a value can overflow a little before the value itself does. */
const SLACK = 4096n;

/** A signed and an unsigned int, and a double. */
const POWERS = [31n, 32n, 53n];

/** Another value that the type cannot tell from this one, whether it wraps, saturates or rounds. */
const twinOf = (value: bigint, power: bigint): bigint =>
  power === 53n ? BigInt(Number(value)) : value + (value < 0n ? -1n : 1n) * 2n ** 32n;

export const narrowInput: Hypotheses = function* (probes) {
  const { format, failure, inputs } = probes.of;
  // An infinity of INT_MAX fails from 2^31 on too, but only on inputs that these probes leave out.
  const wanted = { keeps: (input: TableCase) => !isUnreachable(probes.of, input) };
  for (const power of POWERS) {
    for (const field of plainValueFields(format)) {
      const reached = magnitude(extremeValue(probes.of, field));
      if (reached < 2n ** power - SLACK) continue;
      const edge = minOf(2n ** power, reached);
      const lowered = repairedCase(
        format,
        withValues(failure.input.table, field, (value) => (magnitude(value) < edge ? value : value % 1024n)),
      );
      const justAbove = (width: bigint): TableCase[] => {
        const within = inWindow(probes.of, field, { min: 2n ** power, max: 2n ** power + width });
        return inputs.samples(PROBES / 2, { ...wanted, within });
      };
      yield {
        spared: [
          [() => (lowered ? [lowered] : []), 0],
          [() => samplesBelow(probes.of, PROBES, field, edge, wanted), LEAST_BELOW],
        ],
        exposed: () => [1n, 64n].flatMap(justAbove),
        least: 2,
        share: 0,
        isAlone: async (wrong) => !(await tellsTwinsApart(probes, field, power, wrong.slice(-TWINS))),
        cause: (contrast) => ({ kind: "narrow-input", names: [field.name], power, edge, ...contrast }),
      };
    }
  }
};

/** x · x leaves 64 bits at x = 2^32 too, but such a program still sees all of x. */
async function tellsTwinsApart(
  probes: Probes,
  field: IntegerField,
  power: bigint,
  wrong: Probe[],
): Promise<boolean> {
  const { format } = probes.of;
  const twinned = (value: bigint): bigint =>
    magnitude(value) >= 2n ** power && contains(format.ranges[field.id], twinOf(value, power))
      ? twinOf(value, power)
      : value;
  let apart = 0;
  for (const { input, verdict, actual } of wrong) {
    const twin = caseIfValid(format, withValues(input.table, field, twinned));
    const [other] = twin ? await probes.run([twin]) : [];
    if (other && (actual ? !other.actual?.equals(actual) : other.verdict !== verdict)) apart++;
  }
  // After a failed read, what is left in a variable can differ from run to run.
  return apart > wrong.length / 4;
}
