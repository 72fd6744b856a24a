/** Times each shape at full size, and then climbs from the slowest, keeping each change that makes it slower twice running. */

import { type Control, unlessInterrupted } from "../../foundation/control.js";
import { Random } from "../../foundation/random.js";
import { TableCase } from "../../generators/case.js";
import { measuresOf, NO_CEILINGS } from "../../generators/cases/ceilings.js";
import type { Sampler } from "../../generators/cases/sampler.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import { partsOf } from "../../generators/combinations/parts.js";
import { mutate } from "../../generators/edits/mutations/mutate.js";
import { NO_HINTS, pickAny } from "../../generators/edits/mutations/mutation.js";
import { countValues } from "../../generators/edits/repairs.js";
import { atFullSize, type Shaped, type ShapedDraw, untilTaken } from "../search/full-size.js";
import { type Objective, search } from "../search/search.js";
import type { Stopwatch, Timed } from "./stopwatch.js";

export interface Candidate extends ShapedDraw, Omit<Timed, "input"> {
  /** Its values have been changed one by one since it was made. */
  readonly isMutated?: boolean;
}

export interface Climbing extends Control {
  readonly sampler: Sampler;
  readonly stopwatch: Stopwatch;
  readonly seed: number;
  /** What the program takes on the least input. */
  readonly startUpSeconds: number;
  /** Whether the time for each step is up. */
  readonly isOver: Record<"shapes" | "climb" | "reason" | "growth", () => boolean>;
  /** It goes on even when nothing has gained for long. */
  readonly usesAllTime?: boolean;
}

/** For an input that a helper refuses. */
const RETRIES = [1, 1, 1];
/** Long enough to measure, and short enough for many runs. */
const CHEAP_SECONDS = 0.08;
const LEAST_GAIN = { share: 0.1, seconds: 0.005 };
/** After so many changes in a row that gain nothing, the top has been reached. */
const PATIENCE = 150;
/** In an input of up to so many values, one of them can matter. */
const MAX_MUTATED_VALUES = 500;

export const drawsOf = (
  shaped: Shaped,
  { sampler, stopwatch }: Climbing,
): Generator<ShapedDraw | undefined> =>
  untilTaken(sampler, shaped, RETRIES, (input) => stopwatch.refused.has(input));

/** Gives each that was slower than all before it, and how many were started. It ends at one that had to be stopped. */
export async function timeShapes(
  starts: readonly Shaped[],
  climbing: Climbing,
  isOver: (started: number) => boolean,
): Promise<{ records: Candidate[]; started: number }> {
  const { stopwatch, signal, onProgress } = climbing;
  const records: Candidate[] = [];
  let started = 0;
  function* source(): Generator<ShapedDraw | undefined> {
    // Until one has been timed, every whole shape gets its turn.
    const isNeeded = ({ parts }: Shaped): boolean => records.length === 0 && parts.length === 0;
    while (started < starts.length && (isNeeded(starts[started]) || !isOver(started))) {
      onProgress?.({ phase: "timing each shape", done: started, total: starts.length });
      yield* drawsOf(starts[started++], climbing);
    }
  }
  const isStopped: Objective<ShapedDraw, true> = async (draw) => {
    const timed = await stopwatch.time(draw);
    const isRecord = (run: Timed): boolean => run.isStopped || run.seconds > (records.at(-1)?.seconds ?? -1);
    const confirmed = timed && isRecord(timed) && (await stopwatch.again(timed));
    if (confirmed && isRecord(confirmed)) records.push(confirmed);
    return timed?.isStopped;
  };
  await unlessInterrupted(signal, () =>
    search(source(), isStopped, { isOver: () => Boolean(signal?.aborted) }),
  );
  return { records, started };
}

/** A slow input is changed at a smaller size, where runs are cheap. It is its shape that changes, so a gain holds at full size. */
export async function climb(start: Candidate, climbing: Climbing): Promise<Candidate> {
  const { sampler, stopwatch, seed, startUpSeconds, isOver, usesAllTime } = climbing;
  if (isOver.climb()) return start;
  const { format } = sampler.space;
  const random = new Random(`${seed}/climb`);
  const isSmall = countValues(start.input.table) <= MAX_MUTATED_VALUES;
  let [best, small, ceilings] = [start, start, NO_CEILINGS];
  const isCostly = (): boolean => !isSmall && small.seconds - startUpSeconds > 2 * CHEAP_SECONDS;
  for (let share = 0.5; isCostly() && share > 0.01; share /= 2) {
    ceilings = measuresOf(format, start.input.table, share);
    small = (await stopwatch.time(atFullSize(sampler, start, ceilings), { isDecisive: false })) ?? small;
  }

  function* neighbours(): Generator<ShapedDraw | undefined> {
    for (;;) {
      const table =
        isSmall && !random.oneIn(3) && mutate(best.input.table, true, { format, random, hints: NO_HINTS });
      const mutated = table && { ...best, input: new TableCase(format, table), isMutated: true };
      yield mutated || atFullSize(sampler, varied(sampler.space, best, random), ceilings);
    }
  }
  const slowerThan = async (
    { seconds }: Timed,
    draw: ShapedDraw | undefined,
    isDecisive: boolean,
  ): Promise<Candidate | undefined> => {
    const bar = seconds + Math.max(LEAST_GAIN.seconds, LEAST_GAIN.share * (seconds - startUpSeconds));
    const first = await stopwatch.time(draw, { isDecisive });
    const confirmed = first && first.seconds > bar ? await stopwatch.again(first) : first;
    return confirmed && (confirmed.seconds > bar || confirmed.isStopped) ? confirmed : undefined;
  };
  const patience = PATIENCE * (isSmall ? 4 : 1);
  let lastGain = 0;
  await search(
    neighbours(),
    async (draw, position) => {
      const slower = await slowerThan(small, draw, ceilings.size === 0);
      const whole =
        slower && ceilings.size > 0 ? await slowerThan(best, atFullSize(sampler, draw), true) : slower;
      if (slower && whole) [best, small, lastGain] = [whole, slower, position];
      return best.isStopped;
    },
    { patience, isOver: (position) => isOver.climb() || (!usesAllTime && position >= lastGain + patience) },
  );
  return best;
}

/** With one of its choices made anew. */
function varied({ format, shapes }: CaseSpace, shaped: Shaped, random: Random): Shaped {
  const redrawn = { ...shaped, turn: random.below(2 ** 30) };
  const part = pickAny(random, partsOf(format));
  if (!part || random.oneIn(6)) return redrawn;
  // A shape that was quick by itself may be slow with the choices made since.
  const names = Object.keys(shapes).filter((name) => shapes[name].defeats !== "library");
  if (shaped.parts.length > 0 && random.oneIn(5)) return { ...shaped, shape: random.pick(names) };
  return { ...redrawn, parts: [...shaped.parts.filter((other) => !part.includes(other)), random.pick(part)] };
}
