/** Runs a program on given inputs, such as a problem's samples, and says how each one went. */
import { type Case, caseOfTest, ordinarily, type Test } from "../case.js";
import { type HuntOptions, resolveOptions } from "../hunt/options.js";
import { setUpHunt } from "../hunt/setup.js";
import { decide, type Verdict } from "../judge/judge.js";
import { type RunRecord, recordOf } from "../judge/run-record.js";
import type { Problem } from "../problem.js";

export interface TestOptions
  extends Pick<
    HuntOptions,
    "limits" | "flags" | "reference" | "checker" | "interactor" | "tolerance" | "signal" | "onProgress"
  > {
  readonly samples: readonly Test[];
  /** Their answers came from a reference that may have been mended since, so it is asked again. */
  readonly counterexamples: readonly Test[];
  /** The name of the one to run first. */
  readonly first?: string;
}

export interface TestResult extends RunRecord {
  readonly name: string;
  readonly verdict: Verdict;
  /** False where there was no answer to compare with. */
  readonly isChecked: boolean;
  readonly seconds: number | null;
  readonly megabytes: number | null;
}

export interface TestResults {
  readonly tests: TestResult[];
  readonly warnings: string[];
}

export async function runTests(
  problem: Problem | undefined,
  target: string,
  options: TestOptions,
): Promise<TestResults> {
  const { samples, counterexamples, first, onProgress, reference, ...judging } = options;
  const valid = counterexamples.filter((test) => caseOfTest(problem?.format, test));
  const tests = [...samples, ...valid].sort((a, b) => Number(b.name === first) - Number(a.name === first));
  onProgress?.({ phase: "building" });
  const settings = resolveOptions({
    ...judging,
    reference: valid.length > 0 ? reference : undefined,
    jobs: 1,
    sanitize: false,
  });
  const { judge, program, shells } = await setUpHunt(problem, target, settings);
  try {
    const results: TestResult[] = [];
    for (const test of tests) {
      onProgress?.({ phase: "testing", done: results.length, total: tests.length });
      // A sample is the judge's own, so it runs as it is, whatever a format makes of it.
      const input = ordinarily(caseOfTest(undefined, test) as Case);
      const outcome = await judge.target.run(input, { measure: true, confirm: true });
      const parts =
        samples.includes(test) && input.answer ? { ...judge.parts, reference: undefined } : judge.parts;
      const { verdict, isChecked, expected, actual, detail, stderr, dialogue, cause } = await decide(
        input,
        outcome,
        parts,
      );
      results.push({
        name: test.name,
        verdict,
        isChecked,
        seconds: outcome.seconds ?? null,
        megabytes: outcome.megabytes ?? null,
        ...recordOf({
          input,
          expected,
          actual,
          detail: cause ? `${cause.id}: ${cause.evidence}` : detail,
          stderr,
          dialogue,
        }),
      });
    }
    const refused = counterexamples
      .filter((test) => !valid.includes(test))
      .map(({ name }) => `${name} was left out, since the format refuses it`);
    return { tests: results, warnings: [...refused, ...(program?.notes ?? []), ...(program?.caveats ?? [])] };
  } finally {
    shells.close();
  }
}
