/** The target goes wrong only where a search reaches nothing: its infinity is too small, or missing. */

import { valueFields } from "../../../../format/model.js";
import { minOf } from "../../../../format/values/ranges.js";
import type { TableCase } from "../../../../generators/case.js";
import { differenceOf } from "../../../../judge/judge.js";
import type { Wanted } from "../../../probes/probe-inputs.js";
import type { Hypotheses } from "../contrast.js";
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
export const printedInfinity: Hypotheses = function* ({ of: { failure } }) {
  const printed = differenceOf(failure)?.actual;
  if (!printed || !INFINITY.test(printed) || WRAPPED_MINUS_ONE.includes(printed)) return;
  yield {
    shows: (probe) => differenceOf(probe)?.expected === "-1" && differenceOf(probe)?.actual === printed,
    least: LEAST_PRINTED,
    cause: (contrast) => ({ kind: "printed-infinity", printed, ...contrast }),
  };
};

export const unreachable: Hypotheses = function* ({ of: probing }) {
  const { problem, format, failure, inputs } = probing;
  const where = problem.unreachable?.where;
  const field = valueFields(format).find(({ role }) => role === "value");
  if (!where || !field || !isUnreachable(probing, failure.input)) return;
  const from = extremeValue(probing, field);
  const hasInfinity = from >= SMALLEST_INFINITY;
  const within = inWindow(probing, field, { min: from, max: from + (hasInfinity ? 64n : 1n) });
  const stuck: Wanted = {
    keeps: (input) => isUnreachable(probing, input),
    size: ({ sizes }, { min }) => min + BigInt(sizes === "repeat" ? 24 : inputs.random.below(6)),
  };
  const below = (): TableCase[] =>
    hasInfinity ? samplesBelow(probing, PROBES, field, from - minOf(64n, from / 2n), stuck) : [];
  yield {
    spared: [
      [below, Number(hasInfinity)],
      [() => inputs.samples(PROBES, { within, keeps: (input) => !isUnreachable(probing, input) }), 1],
    ],
    exposed: () => inputs.samples(PROBES, { ...stuck, within }),
    least: 0.9 * PROBES,
    share: 0,
    cause: (contrast, [count]) =>
      hasInfinity
        ? { kind: "small-infinity", names: [field.name], where, from, below: count, ...contrast }
        : { kind: "unreached", where, ...contrast },
  };
};
