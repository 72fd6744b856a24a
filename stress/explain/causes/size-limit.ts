/** The target holds up to some size, and breaks at the next whatever the input holds. */

import type { IntegerField } from "../../../format/items.js";
import { largestValue, sizeName } from "../../../format/measure.js";
import { sizeFields } from "../../../format/model.js";
import type { TableCase } from "../../../generators/case.js";
import { endingIn } from "../../../judge/judge.js";
import type { Hypotheses } from "./contrast.js";

const TESTS = 32;
const LEAST_SHAPES = 3;
const LEAST_ARRAY = 8n;

export const sizeLimit: Hypotheses = function* ({ of: { failure, format, problem, reports, inputs } }) {
  const { signal = "", isAssertion } = endingIn(failure) ?? {};
  const touchesBadMemory =
    (!isAssertion && ["SIGSEGV", "SIGBUS", "SIGABRT"].includes(signal)) ||
    reports.some(({ bug }) => bug === "out-of-bounds");
  const shapes = Object.keys(problem.shapes);
  const sizeOf = (field: IntegerField): bigint => largestValue(failure.input.table, field) ?? 1n;
  for (const field of sizeFields(format)) {
    const size = sizeOf(field);
    const isSuspect = looksLikeArraySize(Number(size)) || (touchesBadMemory && size >= LEAST_ARRAY);
    if (!isSuspect || size <= format.ranges[field.id].min) continue;
    const byShape = (length: bigint): TableCase[][] =>
      shapes.map((shape) =>
        inputs.samples(Math.ceil(TESTS / shapes.length), {
          shape,
          size: (other) => (other === field ? length : sizeOf(other)),
        }),
      );
    const names = [sizeName(field)];
    let above: TableCase[][] = [];
    yield {
      spared: [[() => byShape(size - 1n).flat(), TESTS / 2]],
      exposed() {
        above = byShape(size);
        return above.flat();
      },
      least: 1,
      share: 0,
      // A bug that needs one shape is about depth or totals, and the size only happens to allow it.
      isAlone: (wrong) =>
        above.filter((some) => wrong.some(({ input }) => some.some(({ text }) => text === input.text)))
          .length >= Math.min(LEAST_SHAPES, shapes.length),
      cause: (contrast) => ({ kind: "size-limit", names, size, touchesBadMemory, ...contrast }),
    };
  }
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
