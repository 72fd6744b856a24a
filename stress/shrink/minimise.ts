/** Finds the smallest input that draws the same verdict. */

import type { Format } from "../../format/model.js";
import { type Control, stopAfter, unlessInterrupted } from "../../foundation/control.js";
import { type Case, ordinarily } from "../case.js";
import { isLimit, type Judge, type Judgement } from "../judge/judge.js";
import { unlessHelperBreaks } from "../judge/reference.js";
import { shrink } from "./shrink.js";

export interface ShrinkOptions extends Control {
  readonly shrinkSeconds: number;
}

export interface ShrinkContext {
  readonly format?: Format;
  readonly judge: Judge;
  /** How long a run may take. */
  readonly seconds?: number;
  /** Stands in for shrinking where there is no format: more inputs, of which the smaller are tried. */
  readonly alternatives?: () => AsyncIterable<Case>;
  /** Hears that what failed warm passes in ordinary processes. From then on, none may be warm. */
  onDifference?(): void;
}

/** A smaller input must be this much slower than a verdict needs, so that it still fails on a quieter machine. */
const TIME_MARGIN = 1.5;

const SPARE_SECONDS = 0.3;
const SLOWDOWN = 4;

type Minimised = { best: Judgement; isComplete: boolean };

/** Candidates may run warm, but the result must fail in ordinary processes. */
export async function minimise(
  context: ShrinkContext,
  original: Judgement,
  options: ShrinkOptions,
): Promise<Minimised> {
  const shrunk = await shrinkFailure(context, original, options);
  const { best } = shrunk;
  if (best === original || isLimit(best.verdict) || !context.onDifference) return shrunk;
  const again = await unlessInterrupted(options.signal, () =>
    unlessHelperBreaks(() => retry(context.judge, ordinarily(best.input), original)),
  );
  if (options.signal?.aborted) return shrunk;
  if (again?.verdict === best.verdict) return { ...shrunk, best: again };
  context.onDifference();
  return shrinkFailure(context, original, options);
}

async function shrinkFailure(
  { format, judge, alternatives, seconds }: ShrinkContext,
  original: Judgement,
  { shrinkSeconds, signal }: ShrinkOptions,
): Promise<Minimised> {
  const shouldStop = stopAfter(shrinkSeconds, signal);
  let [best, runnerUp] = [original, original];
  const allowed = await unlessInterrupted(signal, () => secondsForCandidates(judge, original, seconds));
  const stillFails = async (input: Case): Promise<boolean> => {
    const judgement = await unlessHelperBreaks(() => retry(judge, input, original, allowed));
    if (judgement?.verdict !== original.verdict || (judgement.isInDoubt && !best.isInDoubt)) return false;
    [best, runnerUp] = [judgement, best];
    return true;
  };

  const search = async (): Promise<boolean> => {
    const { table } = original.input;
    // An answer that came with the input says nothing of any other.
    if (
      original.verdict === "wrong-answer" &&
      original.expected &&
      !judge.parts.reference &&
      !judge.parts.checker
    )
      return true;
    if (format && table) return (await shrink(format, table, stillFails, shouldStop)).isComplete;
    for await (const input of alternatives?.() ?? []) {
      if (shouldStop()) break;
      if (input.text.length < best.input.text.length) await stillFails(input);
    }
    return true;
  };
  const isComplete = (await unlessInterrupted(signal, search)) ?? false;

  // Shrinking ends at the very edge of a limit, where a replay could pass. So the input must fail twice.
  for (const judgement of isLimit(original.verdict) ? [best, runnerUp] : []) {
    const holds =
      judgement === original ||
      (await unlessInterrupted(signal, () => stillFails(judgement.input))) !== false;
    best = holds ? judgement : original;
    if (holds) break;
  }
  return { best, isComplete };
}

/** A candidate that runs far longer than the original most likely loops for ever, which is another verdict. */
async function secondsForCandidates(
  { target }: Judge,
  { verdict, input }: Judgement,
  limit?: number,
): Promise<number | undefined> {
  if (verdict === "time-limit") return limit && TIME_MARGIN * limit;
  if (verdict !== "wrong-answer" || !limit) return undefined;
  const { seconds = limit } = await target.run(input);
  return Math.min(limit, SPARE_SECONDS + SLOWDOWN * seconds);
}

/** Does only as much as the verdict in question needs. */
async function retry(
  judge: Judge,
  input: Case,
  { verdict, reportedAt, isChecked, isInDoubt }: Judgement,
  seconds?: number,
): Promise<Judgement | undefined> {
  if (!(await judge.accepts(input))) return undefined;
  if (verdict === "wrong-answer") return judge.run(input, { seconds });
  if (verdict !== "undefined-behaviour")
    return judge.runUnchecked(input, { measure: verdict === "memory-limit", seconds });
  const reports = await judge.target.inspect?.(input);
  if (!reports?.some(({ where }) => where === reportedAt)) return undefined;
  const judgement = await (isChecked || isInDoubt ? judge.run(input) : judge.runUnchecked(input));
  return judgement.verdict === "pass" && !judgement.isDeclined ? { ...judgement, verdict } : judgement;
}
