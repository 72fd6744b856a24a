/** A value of the input does not fit the type that holds it. */

import type { IntegerField } from "../../../format/items.js";
import { plainValueFields } from "../../../format/model.js";
import { withValues } from "../../../format/table.js";
import { contains, magnitude, minOf } from "../../../format/values/ranges.js";
import { caseIfValid, type TableCase } from "../../case.js";
import type { Cause } from "../../judge/runner.js";
import { type Diagnosis, isWrong, type Probe, type Prober } from "../prober.js";
import { extremeValue, isUnreachable, samplesAbove, samplesBelow } from "./threshold-samples.js";

const PROBES = 40;
const TWINS = 12;
/** Arithmetic on a value can overflow a little before the value itself does. */
const SLACK = 4096n;

interface Type {
  readonly power: bigint;
  readonly id: string;
  readonly held: string;
  readonly mend: string;
  /** Another value that the type cannot tell from this one, whether it wraps, saturates or rounds. */
  twin(value: bigint): bigint;
}

const IN_32_BITS = {
  id: "int32-overflow",
  mend: "in 64 bits: its type, and any cast, shift or loop over its bits",
  twin: (value: bigint): bigint => value + (value < 0n ? -1n : 1n) * 2n ** 32n,
};
const TYPES: Type[] = [
  { ...IN_32_BITS, power: 31n, held: "in 32 bits" },
  { ...IN_32_BITS, power: 32n, held: "in 32 unsigned bits" },
  {
    id: "float-precision",
    power: 53n,
    held: "in a double",
    mend: "in a 64-bit integer or a bigint",
    twin: (value) => BigInt(Number(value)),
  },
];

export const narrowInput: Diagnosis = async (prober) => {
  for (const type of TYPES) {
    for (const field of plainValueFields(prober.format)) {
      const cause = await probeThreshold(prober, field, type);
      if (cause) return cause;
    }
  }
  return undefined;
};

async function probeThreshold(prober: Prober, field: IntegerField, type: Type): Promise<Cause | undefined> {
  const threshold = 2n ** type.power;
  const reached = magnitude(extremeValue(prober, field));
  if (reached < threshold - SLACK) return undefined;
  const edge = minOf(threshold, reached);

  // An infinity of INT_MAX fails from 2^31 on too, but only on inputs that these probes leave out.
  const sampling = { keeps: (input: TableCase) => !isUnreachable(prober, input) };
  const lowered = prober.edited(
    withValues(prober.failure.input.table, field, (value) =>
      magnitude(value) < edge ? value : value % 1024n,
    ),
  );
  if (lowered && (await prober.probe([lowered])).some(isWrong)) return undefined;
  const right = await prober.countIfAllRight(samplesBelow(prober, PROBES, { field, edge }, sampling));
  if (right < PROBES / 2) return undefined;
  const above = await prober.probe(samplesAbove(prober, PROBES, { field, edge: threshold }, sampling));
  const wrong = above.filter(isWrong).length;
  if (wrong < 2 || (await tellsTwinsApart(prober, field, type, above.filter(isWrong)))) return undefined;

  const below = edge === threshold ? `2^${type.power}` : String(edge);
  return {
    id: type.id,
    evidence: `${field.name} is held ${type.held}: right on all ${right} probes below ${below}, wrong on ${wrong} of ${above.length} above`,
    mend: `keep ${field.name} ${type.mend}`,
  };
}

/** x · x leaves 64 bits at x = 2^32 too, but such a program still sees all of x. */
async function tellsTwinsApart(
  prober: Prober,
  field: IntegerField,
  type: Type,
  wrong: Probe[],
): Promise<boolean> {
  const twinOf = (value: bigint): bigint =>
    magnitude(value) >= 2n ** type.power && contains(prober.format.ranges[field.id], type.twin(value))
      ? type.twin(value)
      : value;
  const probes = wrong.slice(-TWINS);
  let apart = 0;
  for (const { input, verdict, actual } of probes) {
    const twin = caseIfValid(prober.format, withValues(input.table, field, twinOf));
    const [other] = twin && twin.text !== input.text ? await prober.probe([twin]) : [];
    if (other && (actual ? !other.actual?.equals(actual) : other.verdict !== verdict)) apart++;
  }
  // After a failed read, what is left in a variable can differ from run to run.
  return apart > probes.length / 4;
}
