/** Searches for the valid input that takes a program longest. */

import { UserError } from "../../problems/errors.js";
import { describeSize } from "../../problems/format/measure.js";
import { requireWithinByteLimit } from "../../problems/format/volume.js";
import type { Limits } from "../../problems/statement.js";
import { stopAfter, unlessInterrupted } from "../../stress/control.js";
import { type HuntOptions, resolveOptions } from "../../stress/hunt/options.js";
import { setUpHunt } from "../../stress/hunt/setup.js";
import type { Problem } from "../../stress/problem.js";
import { type Candidate, climb } from "./climb.js";
import { describeDesign, designOf, inputOf, measuresOf, scaled } from "./design.js";
import { type Growth, measureGrowth } from "./growth.js";
import { Stopwatch } from "./stopwatch.js";

const SLOWEST_SECONDS = 20;

export interface SlowestOptions
  extends Pick<HuntOptions, "seed" | "limits" | "flags" | "ranges" | "validator" | "signal" | "onProgress"> {
  /** How long to search. Without it, every shape is run, however long that takes. */
  readonly seconds?: number;
}

export interface SlowestResult {
  /** As a hunt would have it. */
  readonly verdict: "pass" | "time-limit";
  readonly input: string;
  readonly size: string;
  /** CPU time. With `time-limit`, the time at which it was stopped. */
  readonly seconds: number;
  /** On a random input of full size. Null where it failed on that. */
  readonly randomSeconds: number | null;
  readonly shape: string;
  /** What kind of input it is. */
  readonly why: string;
  readonly growth: Growth | null;
  readonly runs: number;
  readonly seed: number;
  readonly limits: Limits;
  readonly notStated: readonly string[];
  readonly warnings: string[];
  readonly isInterrupted: boolean;
}

export async function slowest(
  problem: Problem,
  target: string,
  options: SlowestOptions = {},
): Promise<SlowestResult> {
  const settings = resolveOptions({ ...options, jobs: 1, sanitize: false });
  const { seed, signal, onProgress } = settings;
  onProgress?.({ phase: "building" });
  const setup = await setUpHunt(problem, target, settings);
  try {
    const { format = problem.judgeFormat, limits } = setup;
    const space = { format, shapes: problem.shapes };
    requireWithinByteLimit(format);
    const stopwatch = new Stopwatch(setup);
    const isOutOfTime = stopAfter(options.seconds ?? SLOWEST_SECONDS, signal);
    const names = Object.keys(problem.shapes);
    // What hurts common code comes early, and what aims at a library last, since few judges have that.
    const rank = (name: string): number =>
      name === names[0] ? 0 : { code: 1, usual: 2, library: 3 }[problem.shapes[name].defeats ?? "usual"];
    const tried: Candidate[] = [];
    let shapesLeft = names.length;
    await unlessInterrupted(signal, async () => {
      for (const design of names.toSorted((a, b) => rank(a) - rank(b)).map(designOf)) {
        if (tried.at(-1)?.isStopped || (options.seconds && tried.length > 0 && isOutOfTime())) break;
        onProgress?.({ phase: "timing each shape", done: names.length - shapesLeft--, total: names.length });
        const timed = await stopwatch.time(inputOf(space, design, seed));
        const isAhead = timed && tried.every(({ seconds }) => seconds < timed.seconds);
        if (timed) tried.push({ ...(isAhead ? await stopwatch.again(timed) : timed), design });
      }
    });
    if (tried.length === 0) signal?.throwIfAborted();
    if (tried.length === 0)
      throw new UserError(
        stopwatch.failure
          ? `${target} failed on every input, with ${stopwatch.failure}. A hunt will show why`
          : "no valid input of full size was found",
      );

    let best = tried.reduce((a, b) => (b.seconds > a.seconds || b.isStopped ? b : a));
    const growth = await unlessInterrupted(signal, async () => {
      const least = await stopwatch.time(
        inputOf(space, designOf(names[0]), seed, scaled(measuresOf(format, best.input.table), 0)),
        { isConfirmed: false },
      );
      const startUpSeconds = least ? (await stopwatch.again(least)).seconds : 0;
      const climbing = { space, stopwatch, seed, startUpSeconds, isOutOfTime };
      onProgress?.({ phase: "climbing" });
      if (!best.isStopped) best = await climb(best, climbing);
      onProgress?.({ phase: "measuring growth" });
      return measureGrowth(best, limits.seconds, climbing);
    });
    const warnings = [
      shapesLeft > 0 &&
        !best.isStopped &&
        `time ran out before ${shapesLeft} of the ${names.length} shapes had run`,
      problem.shapes[best.design.shape].defeats === "library" &&
        "this input aims at a library's hash or sort, and many judges have none",
      stopwatch.failure && `it failed on some input, with ${stopwatch.failure}. A hunt will show why`,
      ...(setup.program?.notes ?? []),
    ];
    return {
      verdict: best.isStopped ? "time-limit" : "pass",
      input: best.input.text,
      size: describeSize(format, best.input.table) || `${best.input.text.length} bytes`,
      seconds: best.seconds,
      randomSeconds: tried.find(({ design }) => design.shape === names[0])?.seconds ?? null,
      shape: best.design.shape,
      why:
        describeDesign(best.design, problem.shapes) +
        (best.isEdited ? ", and then changed a value at a time" : ""),
      growth: growth ?? null,
      runs: stopwatch.runs,
      seed,
      limits,
      notStated: format.notStated,
      warnings: warnings.filter((warning) => typeof warning === "string"),
      isInterrupted: Boolean(signal?.aborted),
    };
  } finally {
    setup.shells.close();
  }
}
