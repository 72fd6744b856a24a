/** What follows once the slowest shape is known. */

import { unlessInterrupted } from "../../foundation/control.js";
import type { Judgement } from "../../judge/judge.js";
import { type Candidate, type Climbing, climb } from "./climb.js";
import { type Growth, measureGrowth } from "./growth.js";
import { type HotLine, hotLinesOf } from "./hot-lines.js";
import { findReason } from "./why.js";

/** With less than this over a random input's time, the kind of input is no cause. */
const TELLING_GAIN = { share: 0.25, seconds: 0.01 };
const ANY_IS_SLOW = "a random input of full size is enough";
const NOT_ISOLATED = "no one part of it was shown to be what makes it slow";
const NONE_STANDS_OUT = "no kind of input stood out: a random one takes about as long";

const FAILED_ON_THE_WAY = "the search for a slow input came upon this failure. The replay below shrinks it";
const SLOW_ALREADY = "this known test is too slow already, and the search found no other that is";

interface Study {
  readonly best?: Candidate;
  readonly why: string;
  readonly growth?: Growth;
  readonly hotLines: HotLine[];
}

/** For a failure that the search did not aim at. It has no shape to grow, but its time can be traced to a line. */
export async function asFound(
  failure: Judgement | undefined,
  climbing: Climbing,
  explains = true,
): Promise<Study> {
  if (failure?.verdict !== "time-limit") return { why: FAILED_ON_THE_WAY, hotLines: [] };
  const slow = { input: failure.input, seconds: climbing.stopwatch.jury.limits.seconds };
  const hotLines = explains && (await unlessInterrupted(climbing.signal, () => hotLinesOf(slow, climbing)));
  return { why: SLOW_ALREADY, hotLines: hotLines || [] };
}

/** Climbs from the slowest shape, and finds what makes the result slow, and how that grows. Ctrl-C keeps what is known by then. */
export async function study(
  start: Candidate,
  random: Candidate | undefined,
  climbing: Climbing,
  explains = true,
): Promise<Study> {
  const { stopwatch, onProgress, signal } = climbing;
  let [best, why] = [start, ""];
  let hotLines: HotLine[] = [];
  const growth = await unlessInterrupted(signal, async () => {
    onProgress?.({ phase: "climbing" });
    if (!best.isStopped) best = await climb(best, climbing);
    if (!explains) return undefined;
    onProgress?.({ phase: "finding what matters" });
    if (!best.isMutated && standsOut(best, random)) {
      const { plainest, ...reason } = await findReason(best, climbing);
      // The input that is saved must be too slow twice over.
      const isOther = plainest !== best && plainest.isStopped;
      if (isOther && (await stopwatch.time(plainest, { isDecisive: false }))?.isStopped) best = plainest;
      why =
        reason.why && (plainest === best ? reason.why : `it is about as slow with only this: ${reason.why}`);
    }
    onProgress?.({ phase: "profiling" });
    if (!climbing.isOver.growth()) hotLines = await hotLinesOf(best, climbing);
    onProgress?.({ phase: "measuring growth" });
    return measureGrowth(best, stopwatch.jury.limits.seconds, climbing);
  });
  const otherwise = best.isStopped ? ANY_IS_SLOW : NONE_STANDS_OUT;
  return { best, growth, hotLines, why: standsOut(best, random) ? why || NOT_ISOLATED : otherwise };
}

export function standsOut({ seconds, isStopped }: Candidate, random?: Candidate): boolean {
  if (!random) return true;
  if (isStopped) return !random.isStopped;
  return seconds >= random.seconds * (1 + TELLING_GAIN.share) + TELLING_GAIN.seconds;
}
