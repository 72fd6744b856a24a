/** Runs a program on the known tests, and says how each one went. */

import { ordinarily } from "../generators/case.js";
import { type Conclusion, conclude, Scorecard } from "../judge/conclusion.js";
import { describeCause } from "../judge/findings/causes.js";
import { describeWarnings, type Warning } from "../judge/findings/warnings.js";
import { endingIn, isWrong, type Judgement, judge, type Verdict } from "../judge/judge.js";
import { gapsOf, type Jury } from "../judge/jury.js";
import type { KnownTest } from "../judge/known-tests.js";
import { programOf, withJury } from "../judge/open.js";
import type { JuryOptions } from "../judge/options.js";
import type { Problem } from "../judge/problem/problem.js";
import { type SourceLine, sourceLineOf } from "../judge/programs/build/program.js";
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
  readonly conclusion: Conclusion;
  /** False where there was no answer to compare with. */
  readonly isChecked: boolean;
  /** Why the format or the validator refuses this sample, if one does. It or the sample is then wrong. */
  readonly refusal: string | null;
  readonly seconds: number | null;
  readonly megabytes: number | null;
  /** Where a crash has been traced: its line, and what the sanitizers said of that input. */
  readonly crash: { readonly place: SourceLine | null; readonly reports: string[] } | null;
  /** Where it holds many tests, the first that is wrong. */
  readonly failing: (RunRecord & FailingTest["place"]) | null;
}

export interface TestResults {
  readonly conclusion: Conclusion;
  readonly tests: TestResult[];
  readonly warnings: string[];
}

export function runTests(
  problem: Problem | undefined,
  name: string,
  options: TestOptions,
): Promise<TestResults> {
  const { samples = [], saved = [], first, onProgress, signal } = options;
  // A saved answer came from a brute force that may have been fixed since, so it is asked again. Samples need it only
  // where they have no answer, or a checker reads less of one than they have.
  const needsReference =
    saved.length > 0 || options.checker || samples.some(({ answer }) => answer === undefined);
  const reference = needsReference || problem?.samples.length ? options.reference : undefined;
  return withJury(problem, name, { ...options, reference, jobs: 1 }, async (jury, target) => {
    const leftOut = jury.tests.filter(({ source, refusal }) => source === "saved" && refusal);
    const due = jury.tests
      .filter((test) => !leftOut.includes(test))
      .sort((a, b) => Number(b.name === first) - Number(a.name === first));
    const tests: TestResult[] = [];
    const scorecard = new Scorecard();
    for (const test of due) {
      onProgress?.({ phase: "testing", done: tests.length, total: due.length });
      tests.push(await runTest(jury, target, test, scorecard));
    }
    const { conclusion, reasons } = await conclude({
      jury,
      solutions: [target],
      scorecard,
      claim: "tests",
      tried: due,
      reservations: [],
      signal,
    });
    const isUnconfirmed = tests.some(({ verdict }) => verdict === "unconfirmed");
    const warnings = describeWarnings([
      ...reasons,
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
    ]);
    return { conclusion, tests, warnings };
  });
}

/** One number or one word a line is seldom a construction. */
const mayHaveManyAnswers = ({ difference, expected }: TestResult): boolean =>
  difference !== null && /\S +\S/.test(expected ?? "");

async function runTest(
  jury: Jury,
  target: Solution,
  { name, input, text, refusal }: KnownTest,
  scorecard: Scorecard,
): Promise<TestResult> {
  // It runs as it was given, whatever a format would make of its lines.
  const given = ordinarily({ ...input, text });
  const judgement = await judge(jury, target, given, { measure: true, rerunsAlone: true });
  // Where the rules refuse a sample, one of the two is wrong, and a pass on it shows nothing.
  const ruling =
    refusal && !isWrong(judgement)
      ? ({ ...judgement, verdict: "unconfirmed", doubt: "unstated" } as const)
      : judgement;
  scorecard.add(ruling);
  const { verdict, isChecked, doubt, outcome } = judgement;
  const failing = isWrong(judgement) && !doubt ? await findFailingTest(jury, target, judgement) : undefined;
  const cause = isWrong(judgement) && outcome.cause && describeCause(outcome.cause);
  return {
    name,
    verdict: doubt && isWrong(judgement) ? "unconfirmed" : verdict,
    conclusion: new Scorecard().add(ruling).conclusion,
    isChecked,
    refusal: refusal ? `the ${refusal.by} refuses it${refusal.reason && `: ${refusal.reason}`}` : null,
    seconds: outcome.seconds ?? null,
    megabytes: outcome.megabytes ?? null,
    crash: await crashOf(target, failing?.judgement ?? judgement),
    failing: failing ? { ...recordOf(failing.judgement), ...failing.place } : null,
    ...recordOf(cause ? { ...judgement, detail: `${cause.id}: ${cause.evidence}` } : judgement),
  };
}

async function crashOf(target: Solution, judgement: Judgement): Promise<TestResult["crash"]> {
  const [runner, ending] = [programOf(target), endingIn(judgement)];
  if (!runner || !ending) return null;
  // An interactive program cannot be run on its input alone.
  const needsTrace = !ending.line && ending.signal && runner === target;
  const { line = ending.line, reports = [] } = needsTrace
    ? await runner.instrumented.traceCrash(judgement.input)
    : {};
  return {
    place: sourceLineOf(runner.program, line) ?? null,
    reports: reports.map(({ location, message }) => `${location}: ${message}`),
  };
}
