/** The second part of a hunt: shrinks a failure, has `naive` confirm it, and has it explained. */

import { unlessInterrupted } from "../../foundation/control.js";
import { type Case, describeCase } from "../case.js";
import {
  type ExplainContext,
  type Explanation,
  explain,
  isExplained,
  NO_EXPLANATION,
} from "../explain/explain.js";
import { isLimit, Judge, type Judgement, type Verdict } from "../judge/judge.js";
import { type NaiveCost, naiveCost } from "../judge/naive-budget.js";
import { BrokenHelper, Reference, unlessHelperBreaks } from "../judge/reference.js";
import { type RunRecord, recordOf } from "../judge/run-record.js";
import type { Report } from "../judge/runner.js";
import { solverRunner } from "../judge/solver-runner.js";
import type { Problem } from "../problem.js";
import { minimise, type ShrinkContext, type ShrinkOptions } from "../shrink/minimise.js";

export interface Counterexample extends RunRecord {
  readonly size: string;
  readonly sizeBeforeShrinking: string;
  /** False when shrinking was stopped with candidates left to try. */
  readonly isFullyShrunk: boolean;
  /** Why `naive` did not confirm the expected answer, where there is a `naive` and it did not. */
  readonly naiveSkipped: string | null;
  /** What the user's generator printed, where only that is sure to be valid. It fails too. */
  readonly generated: {
    readonly seed: number | null;
    readonly input: string;
    readonly expected: string | null;
  } | null;
}

export interface Finding extends Explanation {
  readonly verdict: Verdict;
  readonly counterexample: Counterexample;

  readonly sanitizer: Report[];
}

export interface Investigation extends ShrinkContext, ExplainContext {
  /** Only the original is sure to be valid, since a generator made it by rules that we do not know. */
  readonly convictsByOriginal?: boolean;
  /** Throws where something other than the target is at fault. */
  requireTargetAtFault?(failure: Judgement): Promise<void>;
}

export async function investigate(
  problem: Problem | undefined,
  context: Investigation,
  original: Judgement,
  options: ShrinkOptions & { readonly explain?: boolean },
): Promise<Finding> {
  const { judge, format } = context;
  const { signal, onProgress, explain: explains = true } = options;
  onProgress?.({ phase: "shrinking" });
  // Shrinking leaves a core free for the traced build. Whoever needs that build hears of its failure.
  if (explains && format && isExplained(original)) judge.target.tracer?.isReady().catch(() => {});
  const { best, isComplete } = await minimise(context, original, options);

  const convicting = context.convictsByOriginal ? original : best;
  const { isInDoubt } = convicting;
  await unlessInterrupted(signal, async () => context.requireTargetAtFault?.(convicting));

  const { input, verdict } = best;
  const answer = async (): Promise<Buffer | undefined> =>
    judge.parts.reference?.output({ text: input.text, table: input.table, isOrdinary: true });
  // A brute force may well crash on an input that it was never meant for.
  const expected =
    best.expected ??
    input.answer ??
    (await unlessInterrupted(
      signal,
      original.input.isBeyondReference || best !== convicting ? () => unlessHelperBreaks(answer) : answer,
    ));
  const naive = problem && (await confirmWithNaive(problem, judge, input, expected));
  // A bad write can send a program into an endless loop, but is caught long before that.
  const inspect = async (): Promise<Report[] | undefined> =>
    judge.target.inspect?.(input, isLimit(verdict) ? 1 : undefined);
  const sanitizer = (await unlessInterrupted(signal, inspect)) ?? [];

  onProgress?.({ phase: "diagnosing" });
  const explanation =
    isInDoubt || !explains
      ? undefined
      : await unlessInterrupted(signal, () =>
          explain(problem, context, { ...best, expected }, sanitizer, signal),
        );

  const { generatorSeed: seed = null, text } = original.input;
  const counterexample = {
    ...recordOf({ ...best, input, expected }),
    size: describeCase(format, input),
    sizeBeforeShrinking: describeCase(format, original.input),
    isFullyShrunk: isComplete,
    naiveSkipped: naive?.state === "skipped" ? naive.reason : null,
    generated: context.convictsByOriginal
      ? { seed, input: text, expected: recordOf(original).expected }
      : null,
  };
  return {
    verdict: isInDoubt ? "unconfirmed" : verdict,
    counterexample,
    ...(explanation ?? NO_EXPLANATION),
    sanitizer,
  };
}

async function confirmWithNaive(
  problem: Problem,
  { target, parts }: Judge,
  input: Case,
  expected?: Buffer,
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
