import type { Cause } from "../judge/runner.js";
import { badComparator } from "./bad-comparator.js";
import { knownMistakes } from "./known-mistakes.js";
import { letterCase } from "./letter-case.js";
import { modulo } from "./numbers/modulo.js";
import { ceiling, narrowAnswer } from "./numbers/narrow-answer.js";
import { narrowProduct, roundedRoot } from "./numbers/narrow-arithmetic.js";
import { narrowInput } from "./numbers/narrow-input.js";
import { printedInfinity, unreachable } from "./numbers/unreachable.js";
import { type Diagnosis, type Prober, unlessOutOfTime } from "./prober.js";
import { crashMessage, sanitizerReport } from "./runtime.js";
import { sizeLimit } from "./size-limit.js";
import { staleState } from "./stale-state.js";
import { uninitialised } from "./uninitialised.js";

/** Root causes come before their symptoms: a value read wrongly often ends in a bad index. */
const DIAGNOSES: Diagnosis[] = [
  letterCase,
  modulo,
  staleState,
  badComparator,
  roundedRoot,
  ceiling,
  narrowInput,
  unreachable,
  printedInfinity,
  narrowAnswer,
  knownMistakes,
  async (prober) => crashMessage(prober.failure),
  sanitizerReport,
  narrowProduct,
  uninitialised,
  sizeLimit,
];

/** The first cause that its probes confirm. No cause is a good answer, and a wrong one is a bug. */
export function diagnose(prober: Prober): Promise<Cause | undefined> {
  return unlessOutOfTime(async () => {
    for (const diagnosis of DIAGNOSES) {
      const cause = await diagnosis(prober);
      if (cause) return cause;
    }
    return undefined;
  });
}
