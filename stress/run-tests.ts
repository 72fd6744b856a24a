/** Runs a program on the known tests, and says how each one went. */

import { ordinarily } from "../generators/case.js";
import { describeCause } from "../judge/findings/causes.js";
import { describeWarnings, type Warning } from "../judge/findings/warnings.js";
import { decide, isWrong, type Verdict } from "../judge/judge.js";
import { gapsOf, type Jury } from "../judge/jury.js";
import type { KnownTest } from "../judge/known-tests.js";
import { programOf, withJury } from "../judge/open.js";
import type { JuryOptions } from "../judge/options.js";
import type { Problem } from "../judge/problem/problem.js";
import type { Solution } from "../judge/programs/solution.js";
import { type RunRecord, recordOf } from "../judge/run-record.js";
import { type FailingTest, findFailingTest } from "./failing-test.js";

export interface TestOptions extends JuryOptions {
  /** The name of the one to run first. */
  readonly first?: string;
}

export interface TestResult extends RunRecord {
  readonly name: string;
  readonly verdict: Verdict;
  /** False where there was no answer to compare with. */
  readonly isChecked: boolean;
  /** Why the format or the validator refuses this sample, if one does. It or the sample is then wrong. */
  readonly refusal: string | null;
  readonly seconds: number | null;
  readonly megabytes: number | null;
  /** Where it holds many tests, the first that is wrong. */
  readonly failing: (RunRecord & Omit<FailingTest, "judgement">) | null;
}

export interface TestResults {
  readonly tests: TestResult[];
  readonly warnings: string[];
}

export function runTests(
  problem: Problem | undefined,
  name: string,
  options: TestOptions,
): Promise<TestResults> {
  const { saved = [], first, onProgress } = options;
  // A saved answer came from a reference that may have been fixed since, so it is asked again. Samples need it only
  // where a checker reads less of an answer than they have.
  const reference = saved.length > 0 || options.checker ? options.reference : undefined;
  return withJury(problem, name, { ...options, reference, jobs: 1 }, async (jury, target) => {
    const leftOut = jury.tests.filter(({ source, refusal }) => source === "saved" && refusal);
    const due = jury.tests
      .filter((test) => !leftOut.includes(test))
      .sort((a, b) => Number(b.name === first) - Number(a.name === first));
    const tests: TestResult[] = [];
    for (const test of due) {
      onProgress?.({ phase: "testing", done: tests.length, total: due.length });
      tests.push(await runTest(jury, target, test));
    }
    const isUnconfirmed = tests.some(({ verdict }) => verdict === "unconfirmed");
    const warnings = describeWarnings([
      ...gapsOf(jury).map(
        ({ kind, text }): Warning | false =>
          isUnconfirmed && (kind === "checker" ? { kind: "needs-checker" } : { kind: "not-stated", text }),
      ),
      !jury.format &&
        !jury.checker &&
        !options.package &&
        tests.some(mayHaveManyAnswers) && { kind: "maybe-many-answers" },
      ...leftOut.map(({ name, refusal }) => refusal && ({ kind: "left-out", name, by: refusal.by } as const)),
      ...(programOf(target)?.notes ?? []),
      ...(programOf(target)?.caveats ?? []),
    ]);
    return { tests, warnings };
  });
}

/** One number or one word a line is seldom a construction. */
const mayHaveManyAnswers = ({ difference, expected }: TestResult): boolean =>
  difference !== null && /\S +\S/.test(expected ?? "");

async function runTest(
  jury: Jury,
  target: Solution,
  { name, input, text, refusal }: KnownTest,
): Promise<TestResult> {
  // It runs as it was given, whatever a format would make of its lines.
  const given = ordinarily({ ...input, text });
  const judgement = await decide(jury, given, await target.run(given, { measure: true, rerunsAlone: true }));
  const { verdict, isChecked, doubt, outcome } = judgement;
  const failing = isWrong(judgement) && !doubt && (await findFailingTest(jury, target, judgement));
  const placed = ({ judgement: own, ...place }: FailingTest): TestResult["failing"] => ({
    ...recordOf(own),
    ...place,
  });
  const cause = outcome.state !== "answered" && outcome.cause && describeCause(outcome.cause);
  return {
    name,
    verdict: doubt && isWrong(judgement) ? "unconfirmed" : verdict,
    isChecked,
    refusal: refusal ? `the ${refusal.by} refuses it${refusal.reason && `: ${refusal.reason}`}` : null,
    seconds: outcome.seconds ?? null,
    megabytes: outcome.megabytes ?? null,
    failing: failing ? placed(failing) : null,
    ...recordOf(cause ? { ...judgement, detail: `${cause.id}: ${cause.evidence}` } : judgement),
  };
}
