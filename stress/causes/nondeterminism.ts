/** Reruns a counterexample, since a saved input that passes when it is replayed would be a riddle. */

import { stopAfter } from "../../foundation/control.js";
import { ordinarily } from "../case.js";
import { firstDifference } from "../judge/compare.js";
import { Judge, type Judgement } from "../judge/judge.js";
import { Reference } from "../judge/reference.js";
import type { Cause } from "../judge/runner.js";

const RERUNS = 24;
const AT_ONCE = 4;
const RERUN_SECONDS = 0.15;

export interface Variation {
  readonly cause: Cause;
  /** It passes at times, so no probe of it can be believed. */
  readonly isIntermittent: boolean;
}

export async function findVariation(judge: Judge, failure: Judgement): Promise<Variation | undefined> {
  const { input, expected, actual, verdict } = failure;
  const { checker, leniency } = judge.parts;
  const rerun = new Judge(judge.target, {
    checker,
    leniency,
    reference: expected && Reference.knowing(expected),
  });
  const isOutOfTime = stopAfter(RERUN_SECONDS);
  const runs: Judgement[] = [];
  while (runs.length < RERUNS && !(runs.length > 0 && isOutOfTime()))
    runs.push(...(await Promise.all(Array.from({ length: AT_ONCE }, () => rerun.run(ordinarily(input))))));

  const passes = runs.filter((run) => run.verdict === "pass").length;
  // Under a checker, a program may well choose among answers at random.
  const differs = (run: Judgement): boolean =>
    run.verdict !== verdict ||
    Boolean(!checker && actual && run.actual && firstDifference(actual, run.actual, leniency));
  const others = runs.filter(differs).length;
  if (others === 0) return undefined;
  const what = passes > 0 ? `passed ${passes}` : `failed in another way on ${others}`;
  const cause = {
    id: "nondeterministic",
    evidence: `on this same input, it ${what} of ${runs.length} more runs`,
    mend: "look for an unseeded random number, a variable that is never set, the order of a hash set, or a thread",
  };
  return { cause, isIntermittent: passes > 0 };
}
