/** A value of the input does not fit the type that holds it. */
import type { IntegerField } from "../../problems/format/model.js";
import { least, magnitude } from "../../problems/format/ranges.js";
import { withValues } from "../../problems/format/table.js";
import type { TableCase } from "../case.js";
import { valueFields } from "../shrink/lower-values.js";
import { type Cause, isWrong, type Lab, type Rule } from "./lab.js";
import { extremeValue, isUnreachable, samplesAbove, samplesBelow } from "./windows.js";

const PROBES = 40;
/** Arithmetic on a value can overflow a little before the value itself does. */
const SLACK = 4096n;

const TYPES = [
  { power: 31n, id: "int32-overflow", held: "in 32 bits", mend: "in 64 bits (long long, long, i64)" },
  {
    power: 32n,
    id: "int32-overflow",
    held: "in 32 unsigned bits",
    mend: "in 64 bits (long long, long, i64)",
  },
  { power: 53n, id: "float-precision", held: "in a double", mend: "in a 64-bit integer or a bigint" },
];

export const narrowInput: Rule = async (lab) => {
  for (const type of TYPES) {
    for (const field of valueFields(lab.format)) {
      const cause = await probeThreshold(lab, field, type);
      if (cause) return cause;
    }
  }
  return undefined;
};

async function probeThreshold(
  lab: Lab,
  field: IntegerField,
  type: (typeof TYPES)[number],
): Promise<Cause | undefined> {
  const threshold = 2n ** type.power;
  const reached = magnitude(extremeValue(lab, field));
  if (reached < threshold - SLACK) return undefined;
  const edge = least(threshold, reached);

  // An infinity of INT_MAX fails from 2^31 on too, but only on inputs that these probes leave out.
  const sampling = { keeps: (input: TableCase) => !isUnreachable(lab, input) };
  const lowered = lab.edited(
    withValues(lab.failure.input.table, field, (value) => (magnitude(value) < edge ? value : value % 1024n)),
  );
  if (lowered && (await lab.probe([lowered])).some(isWrong)) return undefined;
  const right = await lab.countIfAllRight(samplesBelow(lab, PROBES, field, edge, sampling));
  if (right < PROBES / 2) return undefined;
  const above = await lab.probe(samplesAbove(lab, PROBES, field, threshold, sampling));
  const wrong = above.filter(isWrong).length;
  if (wrong < 2) return undefined;

  const below = edge === threshold ? `2^${type.power}` : String(edge);
  return {
    id: type.id,
    evidence: `${field.name} is held ${type.held}: right on all ${right} probes below ${below}, wrong on ${wrong} of ${above.length} above`,
    mend: `read and keep ${field.name} ${type.mend}`,
  };
}
