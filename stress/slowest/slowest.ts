/** Searches for the valid input that takes a program longest. */

import { requireWithinByteLimit } from "../../format/volume.js";
import { stopAfter } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { freshSeed } from "../../foundation/random.js";
import { describeCase } from "../../generators/case.js";
import { measuredFields } from "../../generators/cases/ceilings.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { combinationsOf } from "../../generators/combinations/combinations.js";
import { conclude } from "../../judge/conclusion.js";
import { describeDoubt } from "../../judge/findings/doubts.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import { gapsOf, type Jury } from "../../judge/jury.js";
import { requireNoneRefused } from "../../judge/known-tests.js";
import { programOf, withJury } from "../../judge/open.js";
import type { JuryOptions } from "../../judge/options.js";
import type { Problem } from "../../judge/problem/problem.js";
import { type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { HuntResult } from "../hunt/hunt.js";
import { atFullSize, likeliestShapes, named } from "../search/full-size.js";
import { search } from "../search/search.js";
import { type Climbing, timeShapes } from "./climb.js";
import type { Growth } from "./growth.js";
import type { HotLine } from "./hot-lines.js";
import { Stopwatch } from "./stopwatch.js";
import { asFound, standsOut, study } from "./study.js";

const SLOWEST_SECONDS = 30;
/** When each step ends, as a share of the time. A step that has no more to try leaves its time to the next. */
const ENDS = { shapes: 0.45, climb: 0.6, reason: 0.75, growth: 1 };
/** Like the shapes, these go on into the time for the climb. */
const LIKELIEST_COMBINATIONS = 8;

export interface SlowestOptions extends JuryOptions {
  /** For all of it. With one, the search goes on even when nothing has gained for long. */
  readonly seconds?: number;
  /** False gives the input alone: no reason, no growth and no line. */
  readonly explain?: boolean;
}

type Judged = Pick<HuntResult, "verdict" | "doubt" | "conclusion" | "isEarned" | "isInterrupted">;

export interface SlowestResult
  extends Judged,
    Pick<HuntResult, "seed" | "limits" | "notStated" | "warnings"> {
  /** How it failed, where that was not by time. */
  readonly detail: string | null;
  readonly input: string;
  readonly size: string;
  /** CPU time. With `time-limit`, the time at which it was stopped. */
  readonly seconds: number;
  /** On a random input of full size. Null where it failed on that. */
  readonly randomSeconds: number | null;
  /** Null for an input that it failed on the way, such as a known test. */
  readonly shape: string | null;
  /** What about the input has been shown to matter. */
  readonly why: string;
  /** The input aims at a library's hash or sort. */
  readonly aimsAtLibrary: boolean;
  readonly growth: Growth | null;
  /** Where it spends most of its time on that input. */
  readonly hotLines: HotLine[];
  readonly runs: number;
}

export function slowest(
  problem: Problem,
  name: string,
  options: SlowestOptions = {},
): Promise<SlowestResult> {
  return withJury(problem, name, { ...options, jobs: 1 }, (jury, target) =>
    slowestBefore(problem, jury, target, options),
  );
}

async function slowestBefore(
  problem: Problem,
  jury: Jury,
  target: Solution,
  options: SlowestOptions,
): Promise<SlowestResult> {
  const { seed = freshSeed(), seconds = SLOWEST_SECONDS, signal, onProgress } = options;
  const { format = problem.judgeFormat, limits } = jury;
  requireNoneRefused(jury.tests);
  requireWithinByteLimit(format);
  const clocks = Object.entries(ENDS).map(([step, share]) => [step, stopAfter(share * seconds, signal)]);
  const isOver: Climbing["isOver"] = Object.fromEntries(clocks);
  let hasTimedOne = false;
  const isOutOfTime = (): boolean => hasTimedOne && isOver.growth();
  const sampler = new Sampler({ format, shapes: problem.shapes, isOutOfTime }, `${seed}/slowest`);
  const stopwatch = new Stopwatch(jury, target);
  const names = likeliestShapes(sampler.space);
  const [plain] = names;

  const tests = jury.tests.filter(({ refusal }) => !refusal);
  await search(tests, async (test) => (await stopwatch.time(test))?.isStopped);
  const leastSizes = new Map(measuredFields(format).map((field) => [field, 0n]));
  const least = await stopwatch.time(atFullSize(sampler, named(plain), leastSizes));
  const startUpSeconds = least && !least.isStopped ? (await stopwatch.again(least)).seconds : 0;

  const usesAllTime = options.seconds !== undefined;
  const climbing = { sampler, stopwatch, seed, startUpSeconds, isOver, usesAllTime, signal, onProgress };
  const starts = [
    ...names.map((name) => named(name)),
    ...combinationsOf(format).map((parts) => named(plain, parts)),
  ];
  const likely = Math.min(starts.length, names.length + LIKELIEST_COMBINATIONS);
  const { records, started } = await timeShapes(starts, climbing, (done) => {
    hasTimedOne = true;
    return done < likely ? isOver.climb() : isOver.shapes();
  });
  const random = records.find(({ shape, parts }) => shape === plain && parts.length === 0);
  const start = records.at(-1);
  const studied = start && (await study(start, random, climbing, options.explain));

  // A full-size input that is too slow says the most. Any other failure comes before a pass, or one that is in doubt.
  const { failure, scorecard, refusal } = stopwatch;
  const isShown = !failure || (studied?.best?.isStopped && (failure.doubt || !studied.best.judgement.doubt));
  const shown = (isShown && studied) || (await asFound(failure, climbing, options.explain));
  const { best, why, growth = null, hotLines } = shown;

  const judgement = best?.judgement ?? failure;
  if (!judgement) {
    signal?.throwIfAborted();
    throw new UserError(
      `no valid input of full size was found${refusal ? `. The validator says: ${refusal}` : ""}. State the rule in the format, or narrow the sizes with --range`,
    );
  }

  const { conclusion, reasons } = await conclude({
    jury,
    solutions: [target],
    scorecard,
    claim: "speed",
    // Their answers were not looked at.
    tried: [],
    reservations: [],
    signal,
  });
  const { verdict, input, outcome, detail } = judgement;
  const isPass = verdict === "pass";
  const doubt = isPass ? undefined : judgement.doubt;
  const aimsAtLibrary = Boolean(
    best && standsOut(best, random) && problem.shapes[best.shape].defeats === "library",
  );
  const left = likely - started;
  return {
    verdict: doubt ? "unconfirmed" : verdict,
    conclusion,
    isEarned: conclusion === "passed",
    doubt: doubt ? describeDoubt(doubt) : null,
    detail: isPass || verdict === "time-limit" ? null : `${verdictInWords(verdict)}: ${detail}`,
    aimsAtLibrary,
    input: input.text,
    size: describeCase(format, input),
    seconds: verdict === "time-limit" ? TIME_ALLOWANCE * limits.seconds : (outcome.seconds ?? 0),
    randomSeconds: random?.seconds ?? null,
    shape: best?.shape ?? null,
    why,
    growth,
    hotLines,
    runs: scorecard.ran - scorecard.skipped,
    seed,
    limits,
    notStated: gapsOf(jury).flatMap(({ kind, text }) => (kind === "checker" ? [] : text)),
    warnings: describeWarnings([
      ...reasons,
      isPass && random?.shortfall && { kind: "shortfall", ...random.shortfall },
      isPass && left > 0 && { kind: "shapes-left", left, all: likely },
      aimsAtLibrary && { kind: "aims-at-library" },
      best &&
        !growth &&
        best.seconds > limits.seconds &&
        !signal?.aborted && { kind: "no-growth", isCut: isOver.growth() },
      ...(programOf(target)?.notes ?? []),
    ]),
    isInterrupted: Boolean(signal?.aborted),
  };
}
