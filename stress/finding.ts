/** The second part of a hunt: shrinks a failure, has the oracle confirm it, and looks for its cause. */
import { describeSize } from "../problems/format/measure.js";
import { type Case, TableCase } from "./case.js";
import { diagnose } from "./causes/diagnose.js";
import { type Cause, Lab } from "./causes/lab.js";
import { causeOfReport, crashMessage } from "./causes/runtime.js";
import { firstDifference } from "./compare.js";
import type { Report } from "./contestant.js";
import { stopAfter, unlessInterrupted } from "./interruption.js";
import { type Court, isLimit, type Ruling, type Verdict } from "./judge.js";
import { minimise, type Scene } from "./minimise.js";
import type { HuntOptions } from "./options.js";
import { whyNaiveIsSkipped } from "./oracle.js";
import type { Problem } from "./problem.js";
import { BrokenHelper, unlessHelperBreaks } from "./reference.js";
import { runSolver } from "./solver-contestant.js";

const DIAGNOSIS_SECONDS = 60;

export interface Counterexample {
  readonly input: string;
  /** Null when no reference could give it. */
  readonly expected: string | null;
  /** Null when the target gave no answer. */
  readonly actual: string | null;
  /** The signal, the measured figure, or the checker's words. */
  readonly detail: string | null;
  readonly stderr: string | null;
  readonly size: string;
  readonly sizeBeforeShrinking: string;
  /** False when shrinking was stopped with candidates left to try. */
  readonly isFullyShrunk: boolean;
  /** Why `naive` did not confirm the expected answer, where there is a `naive` and it did not. */
  readonly naiveSkipped: string | null;
}

export interface Finding {
  readonly verdict: Verdict;
  readonly counterexample: Counterexample;
  readonly cause: Cause | null;
  readonly sanitizer: Report[];
}

type Options = Pick<HuntOptions, "shrinkSeconds" | "signal" | "onProgress">;

export async function investigate(
  problem: Problem | undefined,
  scene: Scene,
  original: Ruling,
  options: Options,
): Promise<Finding> {
  const { court, format } = scene;
  const { signal, onProgress } = options;
  onProgress?.({ phase: "shrinking" });
  const { best, isComplete } = await minimise(scene, original, options);

  const { input, verdict } = best;
  const answer = async (): Promise<string | undefined> => court.reference?.answer(input);
  // A brute force may well crash on an input that it was never meant for.
  const expected =
    best.expected ??
    (await unlessInterrupted(signal, original.isBeyondReference ? () => unlessHelperBreaks(answer) : answer));
  const naiveSkipped = problem && confirmWithNaive(problem, court, input, expected);
  // A bad write can send a program into an endless loop, but is caught long before that.
  const inspect = async (): Promise<Report[] | undefined> =>
    court.target.inspect?.(input, isLimit(verdict) ? 1 : undefined);
  const sanitizer = (await unlessInterrupted(signal, inspect)) ?? [];

  onProgress?.({ phase: "diagnosing" });
  const findCause = async (): Promise<Cause | undefined> => {
    if (verdict === "undefined-behaviour") return sanitizer.map(causeOfReport).find(Boolean);
    if (isLimit(verdict)) return undefined;
    if (!problem || !format || !input.table) return crashMessage(best);
    const failure = { ...best, expected, input: new TableCase(format, input.table) };
    return diagnose(
      new Lab(problem, format, court, failure, sanitizer, stopAfter(DIAGNOSIS_SECONDS, signal)),
    );
  };

  const size = ({ table, text }: Case): string =>
    (format && table && describeSize(format, table)) || `${Buffer.byteLength(text)} bytes`;
  const counterexample = {
    input: input.text,
    expected: expected ?? null,
    actual: best.actual ?? null,
    detail: best.detail || null,
    stderr: best.stderr || null,
    size: size(input),
    sizeBeforeShrinking: size(original.input),
    isFullyShrunk: isComplete,
    naiveSkipped: naiveSkipped ?? null,
  };
  return { verdict, counterexample, cause: (await unlessInterrupted(signal, findCause)) ?? null, sanitizer };
}

/** Returns why `naive` was skipped, if it was. */
function confirmWithNaive(
  problem: Problem,
  court: Court,
  { table, text }: Case,
  expected?: string,
): string | undefined {
  if (!problem.builtIn || !table || expected === undefined || court.target.name === "naive") return undefined;
  const why = whyNaiveIsSkipped(problem, table);
  const outcome = why ? undefined : runSolver(problem, "naive", table);
  if (outcome?.state === "answered" && firstDifference(outcome.output, expected)) {
    throw new BrokenHelper(`the reference ${court.reference?.name} disagrees with naive`, "", text);
  }
  return why;
}
