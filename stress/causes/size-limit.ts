/** The target holds up to some size, and breaks at the next whatever the input holds. */

import type { IntegerField } from "../../format/items.js";
import { largestValue, sizeName } from "../../format/measure.js";
import { sizeFields } from "../../format/model.js";
import type { TableCase } from "../case.js";
import type { Cause } from "../judge/runner.js";
import { type Diagnosis, isWrong, type Prober } from "./prober.js";
import { causeOfReport, isCrash } from "./runtime.js";

const PROBES = 32;
const LEAST_SHAPES = 3;
const LEAST_ARRAY = 8n;

export const sizeLimit: Diagnosis = async (prober) => {
  const { failure, format, reports } = prober;
  const touchesBadMemory =
    (isCrash(failure) && /SEGV|BUS|ABRT/.test(failure.detail ?? "")) ||
    reports.some((report) => causeOfReport(report)?.id === "out-of-bounds");
  for (const field of sizeFields(format)) {
    const size = largestValue(failure.input.table, field) ?? 0n;
    const isSuspect = looksLikeArraySize(Number(size)) || (touchesBadMemory && size >= LEAST_ARRAY);
    const cause =
      isSuspect && size > format.ranges[field.id].min
        ? await probeCliff(prober, field, size, touchesBadMemory)
        : undefined;
    if (cause) return cause;
  }
  return undefined;
};

/** Arithmetic has cliffs too: n! at 21, 1 << n at 31, a char at 128, a short at 32,768. */
function looksLikeArraySize(size: number): boolean {
  const round = Number((size + 1).toPrecision(1));
  const powerOfTwo = 2 ** Math.round(Math.log2(size));
  const isJustPast = (length: number): boolean => size >= length - 1 && size <= length + 12;
  return (
    (round >= 100 && isJustPast(round)) ||
    (powerOfTwo >= 512 && powerOfTwo <= 16_384 && isJustPast(powerOfTwo))
  );
}

async function probeCliff(
  prober: Prober,
  field: IntegerField,
  size: bigint,
  touchesBadMemory: boolean,
): Promise<Cause | undefined> {
  const shapes = Object.keys(prober.problem.shapes);
  const at = (length: bigint, shape: string): TableCase[] =>
    prober.samples(Math.ceil(PROBES / shapes.length), {
      shape,
      size: (other) => (other === field ? length : (largestValue(prober.failure.input.table, other) ?? 1n)),
    });

  const right = await prober.countIfAllRight(shapes.flatMap((shape) => at(size - 1n, shape)));
  if (right < PROBES / 2) return undefined;
  const byShape = [];
  for (const shape of shapes) byShape.push(await prober.probe(at(size, shape)));
  // A fault that needs one shape is about depth or totals, and the size only happens to allow it.
  if (byShape.filter((probes) => probes.some(isWrong)).length < Math.min(LEAST_SHAPES, shapes.length))
    return undefined;

  const [name, above] = [sizeName(field), byShape.flat()];
  return {
    id: "size-limit",
    evidence: `right on all ${right} probes with ${name} = ${size - 1n}, wrong on ${above.filter(isWrong).length} of ${above.length} with ${name} = ${size}`,
    mend: !touchesBadMemory
      ? `look for what changes at ${name} = ${size}: a branch that tests ${name}, a loop's bound, or an array's size`
      : `size every array for the largest ${name}, with room for index ${name} and a string's final 0`,
  };
}
