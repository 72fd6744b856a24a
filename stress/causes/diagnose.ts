import { knownMistakes } from "./known-mistakes.js";
import { ceiling, narrowAnswer } from "./narrow-answer.js";
import { narrowInput } from "./narrow-input.js";
import { type Cause, type Diagnosis, OutOfTime, type Prober } from "./prober.js";
import { crashMessage, sanitizerReport } from "./runtime.js";
import { sizeLimit } from "./size-limit.js";
import { unreachable } from "./unreachable.js";

/** Root causes come before their symptoms: a value read wrongly often ends in a bad index. */
const DIAGNOSES: Diagnosis[] = [
  ceiling,
  narrowInput,
  unreachable,
  narrowAnswer,
  knownMistakes,
  async (prober) => crashMessage(prober.failure),
  sanitizerReport,
  sizeLimit,
];

/** The first cause that its probes confirm. No cause is a good answer, and a wrong one is a bug. */
export async function diagnose(prober: Prober): Promise<Cause | undefined> {
  try {
    for (const diagnosis of DIAGNOSES) {
      const cause = await diagnosis(prober);
      if (cause) return cause;
    }
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
  return undefined;
}
