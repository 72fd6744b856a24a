/** Reruns a counterexample, to see whether its answer depends on more than the input: on chance, or on what memory was filled with. */

import { isDeepStrictEqual } from "node:util";
import { ordinarily } from "../../../generators/case.js";
import type { Cause } from "../../../judge/findings/causes.js";
import type { Answer } from "../../../judge/helpers/reference.js";
import { answered, differenceOf, isWrong, type Judgement, judge } from "../../../judge/judge.js";
import { programOf } from "../../../judge/open.js";
import type { Report, Variant } from "../../../judge/programs/solution.js";
import type { Hunting } from "../../hunting.js";
import { countWithin } from "../../profile/profile.js";

const RERUNS = { most: 24, ifSlowToStart: 6, least: 2, seconds: 1 };
const TRACE_SECONDS = 2;
/** So many that a program which answers at random does not follow the fill by chance. */
const FILLED_RERUNS = 12;

type Failed = Hunting & { readonly failure: Judgement; readonly reports: Report[] };
export type Variation = Extract<Cause, { kind: "nondeterministic" }>;

/** A saved input that passes when it is replayed would be a riddle. `cost` is that of one run, in milliseconds. */
export async function findVariation(
  { jury, target, failure }: Failed,
  cost: number,
): Promise<Variation | undefined> {
  const { expected, verdict } = failure;
  const input = { ...ordinarily(failure.input), isGiven: true };
  const most = programOf(target)?.program.language?.isSlowToStart ? RERUNS.ifSlowToStart : RERUNS.most;
  const length = Math.max(RERUNS.least, countWithin(RERUNS.seconds, cost, most));
  const ask = async (): Promise<Answer | undefined> => expected && answered(expected);
  const rerun = (_: unknown, turn: number): Promise<Judgement> =>
    judge(jury, target, input, { hashSeed: 2000 + turn, ask });
  const runs = await Promise.all(Array.from({ length }, rerun));
  // Under a checker, a program may well choose among answers at random. And what varies after the first wrong token, such
  // as a timing, is not what made that one wrong.
  const differs = (run: Judgement): boolean =>
    run.verdict !== verdict ||
    (!jury.checker && !isDeepStrictEqual(differenceOf(run), differenceOf(failure)));
  const [others, passes] = [runs.filter(differs).length, runs.filter((run) => !isWrong(run)).length];
  return others > 0 ? { kind: "nondeterministic", passes, others, runs: runs.length } : undefined;
}

export async function uninitialised(of: Failed): Promise<Cause | undefined> {
  const { target, failure, reports } = of;
  // What lies past an array's end, or in freed memory, follows the fill too.
  if (!target.runVariant || reports.some(({ isFatal, bug }) => isFatal || bug === "out-of-bounds"))
    return undefined;
  const outputs = (variants: Variant[]): Promise<(Buffer | undefined)[]> =>
    Promise.all(variants.map(async (variant) => (await target.runVariant?.(failure.input, variant))?.stdout));
  const follows = async (fills: Variant[]): Promise<boolean> => {
    const [zero, other] = await outputs(fills);
    if (!zero || !other || zero.equals(other)) return false;
    const again = await outputs(Array.from({ length: FILLED_RERUNS }, () => fills).flat());
    return again.every((output, at) => output?.equals(at % 2 ? other : zero));
  };
  if (await follows(["zeroed-heap", "patterned-heap"])) return { kind: "uninitialised", isHeap: true };
  // Two more builds are worth their time only if the traced one, which has a pattern, answers differently.
  const traced = await target.tracer?.run(failure.input.text, TRACE_SECONDS);
  if (!traced || failure.actual?.equals(traced) || !(await follows(["zeroed-stack", "patterned-stack"])))
    return undefined;
  return { kind: "uninitialised", isHeap: false };
}
