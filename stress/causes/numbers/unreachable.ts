/** The target goes wrong only where a search reaches nothing: its infinity is too small, or missing. */

import type { IntegerField } from "../../../format/items.js";
import { valueFields } from "../../../format/model.js";
import { minOf } from "../../../format/values/ranges.js";
import type { TableCase } from "../../case.js";
import { firstDifference } from "../../judge/compare.js";
import type { Cause } from "../../judge/runner.js";
import { type Diagnosis, isWrong, type Probe, type Prober, type Sampling } from "../prober.js";
import { extremeValue, inWindow, isUnreachable, samplesBelow } from "./threshold-samples.js";

const PROBES = 20;
/** Below this, a target has no infinity to speak of. */
const SMALLEST_INFINITY = 16n;

const INFINITY = /^-?(?:inf(?:inity)?|\d{10,})$/i;
/** What −1 itself becomes under a usual modulus, or in an unsigned type. */
const WRAPPED_MINUS_ONE = [10n ** 9n + 7n, 10n ** 9n + 9n, 2n ** 32n, 2n ** 64n].map((modulus) =>
  String(modulus - 1n),
);
const LEAST_PRINTED = 5;

/** On any problem, −1 is the usual answer where nothing is reached. */
export const printedInfinity: Diagnosis = async (prober) => {
  const printedForNone = ({ expected, actual }: Probe): string | undefined => {
    const difference = expected && actual && firstDifference(expected, actual);
    return difference?.expected === "-1" ? difference.actual : undefined;
  };
  const printed = printedForNone(prober.failure);
  if (!printed || !INFINITY.test(printed) || WRAPPED_MINUS_ONE.includes(printed)) return undefined;
  const wrong = (await prober.commonProbes()).filter(isWrong);
  if (wrong.length < LEAST_PRINTED || wrong.some((probe) => printedForNone(probe) !== printed))
    return undefined;
  return {
    id: "unreachable-forgotten",
    evidence: `it prints ${printed} in the place of -1, on all ${wrong.length} probes that it gets wrong`,
    mend: "print -1 where the result is still the infinity",
  };
};

export const unreachable: Diagnosis = async (prober) => {
  const where = prober.problem.unreachable?.where;
  const field = valueFields(prober.format).find(({ role }) => role === "value");
  return where && field && isUnreachable(prober, prober.failure.input)
    ? probeUnreachable(prober, field, where)
    : undefined;
};

async function probeUnreachable(
  prober: Prober,
  field: IntegerField,
  where: string,
): Promise<Cause | undefined> {
  const from = extremeValue(prober, field);
  const hasInfinity = from >= SMALLEST_INFINITY;
  const format = inWindow(prober, field, { min: from, max: from + (hasInfinity ? 64n : 1n) });
  const stuck: Sampling = {
    keeps: (input: TableCase) => isUnreachable(prober, input),
    size: ({ sizes }, { min }) => min + BigInt(sizes === "repeat" ? 24 : prober.random.below(6)),
  };

  const above = await prober.probe(prober.samples(PROBES, { ...stuck, format }));
  const wrong = above.filter(isWrong).length;
  if (wrong < 0.9 * PROBES) return undefined;
  const elsewhere = await prober.countIfAllRight(
    prober.samples(PROBES, { format, keeps: (input) => !isUnreachable(prober, input) }),
  );
  if (!elsewhere) return undefined;

  const contrast = `wrong on ${wrong} of ${above.length} probes ${where}, right on all ${elsewhere} others`;
  const mend = "test for the unreached cell by itself, before any arithmetic on its distance";
  if (!hasInfinity) return { id: "unreachable-forgotten", evidence: contrast, mend };
  const below = await prober.countIfAllRight(
    samplesBelow(prober, PROBES, { field, edge: from - minOf(64n, from / 2n) }, stuck),
  );
  if (!below) return undefined;
  const evidence = `its infinity is about ${from}. From that ${field.name} on: ${contrast}. Below it: right on all ${below}`;
  return { id: "small-infinity", evidence, mend };
}
