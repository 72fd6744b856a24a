/** The one test that a cause must pass: it goes wrong where the cause says that it will, and nowhere that the cause spares. */

import type { TableCase } from "../../../generators/case.js";
import type { Cause, Contrast } from "../../../judge/findings/causes.js";
import { isWrong } from "../../../judge/judge.js";
import type { FurtherTest, FurtherTests } from "../../further-tests/further-tests.js";

export type Diagnosis = (tests: FurtherTests) => Promise<Cause | undefined>;

export interface Hypothesis {
  /** Groups of inputs on which the target must always be right, and how many of each there must be. */
  readonly spared?: [inputs: () => TableCase[], least: number][];
  /** The inputs on which it should go wrong. If absent, the common tests on which it does. */
  exposed?(): TableCase[];
  /** Whether a further test goes wrong in the way that it should. The counterexample must. Any way will do, if absent. */
  shows?(test: FurtherTest): boolean;
  /** How many of the exposed must show it: as a count, and as a share, which is all of them if absent. */
  readonly least: number;
  readonly share?: number;
  /** Rules out what else would look the same. `others` are the common tests that are right, where those were used. */
  isAlone?(showing: FurtherTest[], others: FurtherTest[]): boolean | Promise<boolean>;
  /** `spared` has the count for each group. */
  cause(contrast: Contrast, spared: number[]): Cause;
}

/** Makes the hypotheses of one kind that the counterexample suggests. */
export type Hypotheses = (tests: FurtherTests) => Iterable<Hypothesis> | AsyncIterable<Hypothesis>;

export function byContrast(hypotheses: Hypotheses): Diagnosis {
  return async (tests) => {
    for await (const hypothesis of hypotheses(tests)) {
      const cause = await test(tests, hypothesis);
      if (cause) return cause;
    }
    return undefined;
  };
}

async function test(tests: FurtherTests, hypothesis: Hypothesis): Promise<Cause | undefined> {
  const { spared = [], exposed, shows = isWrong, least, share = 1, isAlone, cause } = hypothesis;
  if (!shows(tests.of.failure)) return undefined;
  const counts: number[] = [];
  for (const [inputs, fewest] of spared) {
    const tried = await tests.run(inputs(), { until: isWrong });
    if (tried.some(isWrong) || tried.length < fewest) return undefined;
    counts.push(tried.length);
  }
  const common = exposed ? [] : await tests.common();
  const tried = exposed ? await tests.run(exposed()) : common.filter(isWrong);
  const showing = tried.filter(shows);
  if (showing.length < Math.max(least, share * tried.length)) return undefined;
  const others = common.filter((test) => !isWrong(test));
  if (isAlone && !(await isAlone(showing, others))) return undefined;
  return cause({ wrong: showing.length, tried: tried.length, right: counts.at(-1) ?? others.length }, counts);
}
