import type { Cause } from "../../../judge/findings/causes.js";
import type { FurtherTests } from "../../further-tests/further-tests.js";
import { byContrast, type Diagnosis } from "./contrast.js";
import { knownMistakes } from "./known-mistakes.js";
import { letterCase } from "./letter-case.js";
import { modulo } from "./numbers/modulo.js";
import { ceiling, narrowAnswer, printedInfinity } from "./numbers/narrow-answer.js";
import { narrowResult, roundedRoot, roundedValue } from "./numbers/narrow-arithmetic.js";
import { narrowInput, unreachable } from "./numbers/thresholds.js";
import { uninitialised } from "./reruns.js";
import { badComparator, causeOfCrash, sanitizerReport } from "./runtime.js";
import { sizeLimit } from "./size-limit.js";
import { staleState } from "./stale-state.js";

/** Root causes come before their symptoms: a value read wrongly often ends in a bad index. */
const DIAGNOSES: Diagnosis[] = [
  ...[letterCase, modulo].map(byContrast),
  staleState,
  badComparator,
  ...[roundedRoot, ceiling, narrowInput, unreachable, printedInfinity, narrowAnswer].map(byContrast),
  knownMistakes,
  async (tests) => causeOfCrash(tests.of.failure),
  sanitizerReport,
  ...[narrowResult, roundedValue].map(byContrast),
  (tests) => uninitialised(tests.of),
  byContrast(sizeLimit),
];

/** The first cause that further tests confirm. No cause is a good answer, and a wrong one is a bug. */
export async function diagnose(tests: FurtherTests): Promise<Cause | undefined> {
  for (const diagnosis of DIAGNOSES) {
    const cause = await diagnosis(tests);
    if (cause) return cause;
  }
  return undefined;
}
