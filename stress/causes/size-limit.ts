/** The target holds up to some size, and breaks at the next whatever the input holds: an array is too small. */
import { largestValue, sizeName } from "../../problems/format/measure.js";
import type { IntegerField } from "../../problems/format/model.js";
import type { TableCase } from "../case.js";
import { type Cause, isWrong, type Lab, type Rule } from "./lab.js";

const PROBES = 32;
const LEAST_SHAPES = 3;

export const sizeLimit: Rule = async (lab) => {
  for (const field of lab.format.integers.filter(({ sizes }) => sizes)) {
    const size = largestValue(lab.failure.input.table, field) ?? 0n;
    const { min, max } = lab.format.ranges[field.id];
    const isSuspect = size >= 10n && size > min && (size === max || looksLikeArraySize(Number(size)));
    const cause = isSuspect ? await probeCliff(lab, field, size) : undefined;
    if (cause) return cause;
  }
  return undefined;
};

/** Other cliffs have other causes: 1 << n at 31, a char at 128. */
function looksLikeArraySize(size: number): boolean {
  const slack = size < 99 ? 2 : 12;
  const round = Number((size + 1).toPrecision(1));
  const powerOfTwo = 2 ** Math.round(Math.log2(size));
  const isJustPast = (length: number): boolean => size >= length - 1 && size <= length + slack;
  return (
    (isJustPast(round) && (round >= 100 || [10, 20, 50].includes(round))) ||
    (size > 500 && isJustPast(powerOfTwo))
  );
}

async function probeCliff(lab: Lab, field: IntegerField, size: bigint): Promise<Cause | undefined> {
  const shapes = Object.keys(lab.problem.shapes);
  const at = (length: bigint, shape: string): TableCase[] =>
    lab.samples(Math.ceil(PROBES / shapes.length), {
      shape,
      size: (other) => (other === field ? length : (largestValue(lab.failure.input.table, other) ?? 1n)),
    });

  const right = await lab.countIfAllRight(shapes.flatMap((shape) => at(size - 1n, shape)));
  if (right < PROBES / 2) return undefined;
  const byShape = [];
  for (const shape of shapes) byShape.push(await lab.probe(at(size, shape)));
  // A fault that needs one shape is about depth or totals, and the size only happens to allow it.
  if (byShape.filter((probes) => probes.some(isWrong)).length < Math.min(LEAST_SHAPES, shapes.length))
    return undefined;

  const [name, above] = [sizeName(field), byShape.flat()];
  return {
    id: "size-limit",
    evidence: `right on all ${right} probes with ${name} = ${size - 1n}, wrong on ${above.filter(isWrong).length} of ${above.length} with ${name} = ${size}`,
    mend: `size every array for the largest ${name}, with room for index ${name} and a string's final 0`,
  };
}
