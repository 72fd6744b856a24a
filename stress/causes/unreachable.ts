/** The target goes wrong only where a search reaches nothing: its infinity is too small, or missing. */
import type { IntegerField } from "../../problems/format/model.js";
import { least } from "../../problems/format/ranges.js";
import type { TableCase } from "../case.js";
import { valueFields } from "../shrink/lower-values.js";
import { type Cause, isWrong, type Lab, type Rule, type Sampling } from "./lab.js";
import { extremeValue, inWindow, isUnreachable, samplesBelow } from "./windows.js";

const PROBES = 20;
/** Below this, a target has no infinity to speak of. */
const SMALLEST_INFINITY = 16n;

export const unreachable: Rule = async (lab) => {
  const where = lab.problem.builtIn?.unreachable?.where;
  const field = valueFields(lab.format).find(({ high }) => !high.base);
  return where && field && isUnreachable(lab, lab.failure.input)
    ? probeUnreachable(lab, field, where)
    : undefined;
};

async function probeUnreachable(lab: Lab, field: IntegerField, where: string): Promise<Cause | undefined> {
  const from = extremeValue(lab, field);
  const hasInfinity = from >= SMALLEST_INFINITY;
  const format = inWindow(lab, field, { min: from, max: from + (hasInfinity ? 64n : 1n) });
  const stuck: Sampling = {
    keeps: (input: TableCase) => isUnreachable(lab, input),
    size: ({ sizes }, { min }) => min + BigInt(sizes === "repeat" ? 24 : lab.random.below(6)),
  };

  const above = await lab.probe(lab.samples(PROBES, { ...stuck, format }));
  const wrong = above.filter(isWrong).length;
  if (wrong < 0.9 * PROBES) return undefined;
  const elsewhere = await lab.countIfAllRight(
    lab.samples(PROBES, { format, keeps: (input) => !isUnreachable(lab, input) }),
  );
  if (!elsewhere) return undefined;

  const contrast = `wrong on ${wrong} of ${above.length} probes ${where}, right on all ${elsewhere} others`;
  const mend = "test for the unreached cell by itself, before any arithmetic on its distance";
  if (!hasInfinity) return { id: "unreachable-forgotten", evidence: contrast, mend };
  const below = await lab.countIfAllRight(
    samplesBelow(lab, PROBES, field, from - least(64n, from / 2n), stuck),
  );
  if (!below) return undefined;
  const evidence = `its infinity is about ${from}. From that ${field.name} on: ${contrast}. Below it: right on all ${below}`;
  return { id: "small-infinity", evidence, mend };
}
