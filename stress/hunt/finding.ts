/** The second part of a hunt: shrinks a failure, has `naive` confirm it, and looks for its cause. */

import { describeSize } from "../../problems/format/measure.js";
import { type Case, TableCase } from "../case.js";
import { diagnose } from "../causes/diagnose.js";
import { type Cause, Prober } from "../causes/prober.js";
import { causeOfReport, crashMessage } from "../causes/runtime.js";
import { stopAfter, unlessInterrupted } from "../control.js";
import { isLimit, Judge, type Judgement, type Verdict } from "../judge/judge.js";
import { type NaiveCost, naiveCost } from "../judge/naive-budget.js";
import { BrokenHelper, Reference, unlessHelperBreaks } from "../judge/reference.js";
import type { Report } from "../judge/runner.js";
import { solverRunner } from "../judge/solver-runner.js";
import type { Problem } from "../problem.js";
import { minimise, type ShrinkContext, type ShrinkOptions } from "../shrink/minimise.js";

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

export async function investigate(
  problem: Problem | undefined,
  context: ShrinkContext,
  original: Judgement,
  options: ShrinkOptions,
): Promise<Finding> {
  const { judge, format } = context;
  const { signal, onProgress } = options;
  onProgress?.({ phase: "shrinking" });
  const { best, isComplete } = await minimise(context, original, options);

  const { input, verdict } = best;
  const answer = async (): Promise<string | undefined> =>
    judge.parts.reference?.output({ text: input.text, table: input.table });
  // A brute force may well crash on an input that it was never meant for.
  const expected =
    best.expected ??
    (await unlessInterrupted(
      signal,
      original.input.isBeyondReference ? () => unlessHelperBreaks(answer) : answer,
    ));
  const naive = problem && (await confirmWithNaive(problem, judge, input, expected));
  // A bad write can send a program into an endless loop, but is caught long before that.
  const inspect = async (): Promise<Report[] | undefined> =>
    judge.target.inspect?.(input, isLimit(verdict) ? 1 : undefined);
  const sanitizer = (await unlessInterrupted(signal, inspect)) ?? [];

  onProgress?.({ phase: "diagnosing" });
  const findCause = async (): Promise<Cause | undefined> => {
    if (verdict === "undefined-behaviour") return sanitizer.map(causeOfReport).find(Boolean);
    if (isLimit(verdict)) return undefined;
    if (!problem || !format || !input.table) return crashMessage(best);
    const failure = { ...best, expected, input: new TableCase(format, input.table) };
    return diagnose(
      new Prober(problem, format, judge, failure, sanitizer, stopAfter(DIAGNOSIS_SECONDS, signal)),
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
    naiveSkipped: naive?.state === "skipped" ? naive.reason : null,
  };
  return { verdict, counterexample, cause: (await unlessInterrupted(signal, findCause)) ?? null, sanitizer };
}

async function confirmWithNaive(
  problem: Problem,
  { target, parts }: Judge,
  input: Case,
  expected?: string,
): Promise<NaiveCost | undefined> {
  if (!problem.naiveUpdates || !input.table || expected === undefined || target.name === "naive")
    return undefined;
  const cost = naiveCost(problem, input.table);
  const naive = new Judge(solverRunner(problem, "naive"), { reference: Reference.knowing(expected) });
  if (cost.state === "affordable" && (await naive.run(input)).verdict === "wrong-answer") {
    throw new BrokenHelper(`the reference ${parts.reference?.name} disagrees with naive`, "", input.text);
  }
  return cost;
}
