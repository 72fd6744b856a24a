import { type Cause, type Lab, OutOfTime, type Rule } from "./lab.js";
import { lookalike } from "./lookalike.js";
import { ceiling, narrowAnswer } from "./narrow-answer.js";
import { narrowInput } from "./narrow-input.js";
import { crashMessage, sanitizerReport } from "./runtime.js";
import { sizeLimit } from "./size-limit.js";
import { unreachable } from "./unreachable.js";

/** Root causes come before their symptoms: a value read wrongly often ends in a bad index. */
const RULES: Rule[] = [
  ceiling,
  narrowInput,
  unreachable,
  narrowAnswer,
  lookalike,
  async (lab) => crashMessage(lab.failure),
  sanitizerReport,
  sizeLimit,
];

/** The first cause that its probes confirm. No cause is a good answer, and a wrong one is a bug. */
export async function diagnose(lab: Lab): Promise<Cause | undefined> {
  try {
    for (const rule of RULES) {
      const cause = await rule(lab);
      if (cause) return cause;
    }
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
  return undefined;
}
