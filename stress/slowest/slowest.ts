/** Searches for the valid input that takes a program longest. */

import { describeSize } from "../../format/measure.js";
import { requireWithinByteLimit } from "../../format/volume.js";
import { stopAfter, unlessInterrupted } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { freshSeed } from "../../foundation/random.js";
import type { Case } from "../../generators/case.js";
import { guessesIn } from "../../judge/conclusion.js";
import { type Doubt, describeDoubt } from "../../judge/findings/doubts.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import { tryReferenceUntil } from "../../judge/helper-trials.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { doubtOf, gapsOf, type Jury } from "../../judge/jury.js";
import { requireNoneRefused } from "../../judge/known-tests.js";
import { programOf, withJury } from "../../judge/open.js";
import type { JuryOptions } from "../../judge/options.js";
import type { Problem } from "../../judge/problem/problem.js";
import type { Solution } from "../../judge/programs/solution.js";
import type { Limits } from "../../judge/statement.js";
import { type Candidate, climb } from "./climb.js";
import { designOf, inputOf, measuresOf, scaled } from "./design.js";
import { type Growth, measureGrowth } from "./growth.js";
import { StartingPoints } from "./starting-points.js";
import { Stopwatch } from "./stopwatch.js";
import { findReason } from "./why.js";

const SLOWEST_SECONDS = 20;
/** With less than this over a random input's time, the kind of input is no cause. */
const TELLING_GAIN = { share: 0.25, seconds: 0.01 };

/** The climb starts when this much of the time is gone, at the latest. */
const COMBINING_SHARE = 0.7;
/** Unless the user has given a time, the likeliest are run however long that takes, as the shapes are. */
const LEAST_COMBINATIONS = 8;
const ANY_IS_SLOW = "a random input of full size is enough";
const NOT_ISOLATED = "no one part of it was shown to be what makes it slow";
const NONE_STANDS_OUT = "no kind of input stood out: a random one takes about as long";

export interface SlowestOptions extends JuryOptions {
  readonly seed?: number;
  /** How long to search. Without it, every shape is run, however long that takes. */
  readonly seconds?: number;
}

export interface SlowestResult {
  /** As a hunt would have it. */
  readonly verdict: "pass" | "time-limit" | "unconfirmed";
  readonly input: string;
  readonly size: string;
  /** CPU time. With `time-limit`, the time at which it was stopped. */
  readonly seconds: number;
  /** On a random input of full size. Null where it failed on that. */
  readonly randomSeconds: number | null;
  readonly shape: string;
  /** What about the input has been shown to matter. */
  readonly why: string;
  /** Why the verdict is `unconfirmed`, and what would settle it. */
  readonly doubt: string | null;
  /** It passed, within ranges that are no guesses. */
  readonly isEarned: boolean;
  /** The input aims at a library's hash or sort. */
  readonly aimsAtLibrary: boolean;
  readonly growth: Growth | null;
  readonly runs: number;
  readonly seed: number;
  readonly limits: Limits;
  readonly notStated: readonly string[];
  readonly warnings: string[];
  readonly isInterrupted: boolean;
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
  const space = { format, shapes: problem.shapes };
  requireWithinByteLimit(format);
  const stopwatch = new Stopwatch(jury, target);
  const [isTimeToClimb, isOutOfTime] = [COMBINING_SHARE * seconds, seconds].map((time) =>
    stopAfter(time, signal),
  );
  const searching = { space, stopwatch, seed, isOutOfTime, usesAllTime: options.seconds !== undefined };
  const starts = new StartingPoints(searching, onProgress);
  await unlessInterrupted(signal, async () => {
    await starts.timeShapes(options.seconds ? isOutOfTime : () => false);
    await starts.timeCombinations(
      (done) => isTimeToClimb() && (done >= LEAST_COMBINATIONS || Boolean(options.seconds)),
    );
  });
  const { tried, shapes: names } = starts;
  if (tried.length === 0) signal?.throwIfAborted();
  if (tried.length === 0)
    throw new UserError(
      stopwatch.failure
        ? `${target.name} failed on every input of full size, with ${stopwatch.failure}. A hunt will show why`
        : `no valid input of full size was found${stopwatch.refusal ? `. The validator says: ${stopwatch.refusal}` : ""}. State the rule in the format, or narrow the sizes with --range`,
    );

  const random = tried.find(({ design }) => design.shape === names[0] && design.combination.size === 0);
  let best = starts.slowest;
  let why = "";
  const growth = await unlessInterrupted(signal, async () => {
    const least = await stopwatch.time(
      inputOf(space, designOf(names[0]), seed, scaled(measuresOf(format, best.input.table), 0)),
      { isConfirmed: false },
    );
    const startUpSeconds = least ? (await stopwatch.again(least)).seconds : 0;
    const climbing = { ...searching, startUpSeconds };
    onProgress?.({ phase: "climbing" });
    if (!best.isStopped) best = await climb(best, climbing);
    onProgress?.({ phase: "finding what matters" });
    if (!best.isEdited && (!random || standsOut(best, random))) {
      const { plainest, ...reason } = await findReason(best, climbing);

      // The input that is saved must be too slow twice over.
      if (
        plainest !== best &&
        plainest.isStopped &&
        (await stopwatch.time(plainest.input, { isConfirmed: false }))?.isStopped
      )
        best = plainest;
      why =
        reason.why && (plainest === best ? reason.why : `it is about as slow with only this: ${reason.why}`);
    }
    onProgress?.({ phase: "measuring growth" });
    return measureGrowth(best, limits.seconds, climbing);
  });
  const shapesLeft = names.length - starts.shapesRun;

  const isSpecial = !random || standsOut(best, random);
  const aimsAtLibrary = isSpecial && problem.shapes[best.design.shape].defeats === "library";
  const warnings = describeWarnings([
    !best.isStopped && starts.shortfall && { kind: "shortfall", ...starts.shortfall },
    best.seconds <= limits.seconds && guessesIn(jury),
    shapesLeft > 0 && !best.isStopped && { kind: "shapes-left", left: shapesLeft, all: names.length },
    aimsAtLibrary && { kind: "aims-at-library" },
    !growth && best.seconds > limits.seconds && !signal?.aborted && { kind: "no-growth" },
    stopwatch.failure !== undefined && { kind: "failed-elsewhere", failure: stopwatch.failure },
    ...(programOf(target)?.notes ?? []),
  ]);
  const doubt = best.isStopped
    ? await unlessInterrupted(signal, () => doubtAbout(jury, best.input))
    : undefined;
  return {
    verdict: doubt ? "unconfirmed" : best.isStopped ? "time-limit" : "pass",
    isEarned: !best.isStopped && !guessesIn(jury),
    doubt: doubt ? describeDoubt(doubt) : null,
    aimsAtLibrary,
    input: best.input.text,
    size: describeSize(format, best.input.table) || `${best.input.text.length} bytes`,
    seconds: best.seconds,
    randomSeconds: random?.seconds ?? null,
    shape: best.design.shape,
    why: isSpecial ? why || NOT_ISOLATED : best.isStopped ? ANY_IS_SLOW : NONE_STANDS_OUT,
    growth: growth ?? null,
    runs: stopwatch.runs,
    seed,
    limits,
    notStated: gapsOf(jury).flatMap(({ kind, text }) => (kind === "checker" ? [] : text)),
    warnings,
    isInterrupted: Boolean(signal?.aborted),
  };
}

function standsOut({ seconds, isStopped }: Candidate, random: Candidate): boolean {
  if (isStopped) return !random.isStopped;
  return seconds >= random.seconds * (1 + TELLING_GAIN.share) + TELLING_GAIN.seconds;
}

async function doubtAbout(jury: Jury, input: Case): Promise<Doubt | undefined> {
  await tryReferenceUntil(jury, ({ hasSkipped, isFast }) => hasSkipped || isFast);
  const { reference } = jury;
  const answer = reference?.hasSkipped && (await unlessHelperBreaks(() => reference.output(input)));
  return doubtOf(jury, input, Boolean(answer));
}
