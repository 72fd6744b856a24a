/** Climbs from a slow input to a slower one, keeping each change that makes it slower twice running. */

import { Random } from "../../foundation/random.js";
import { TableCase } from "../../generators/case.js";
import type { Capacity } from "../../generators/cases/capacity.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import { mutate } from "../../generators/edits/mutations/mutate.js";
import { NO_HINTS } from "../../generators/edits/mutations/mutation.js";
import { countValues } from "../../generators/edits/repairs.js";
import { type Design, inputOf, measuresOf, mutated, scaled } from "./design.js";
import type { Stopwatch, Timed } from "./stopwatch.js";

export interface Candidate extends Timed {
  readonly design: Design;
  /** Its values have been changed one by one since it was made. */
  readonly isEdited?: boolean;
}

export interface Climbing {
  readonly space: CaseSpace;
  readonly stopwatch: Stopwatch;
  readonly seed: number;
  /** What the program takes on the least input. */
  readonly startUpSeconds: number;
  isOutOfTime(): boolean;
  /** It goes on even when nothing has gained for long. */
  readonly usesAllTime?: boolean;
}

/** Long enough to measure, and short enough for many runs. */
const CHEAP_SECONDS = 0.08;
const LEAST_GAIN = { share: 0.1, seconds: 0.005 };
/** After so many changes in a row that gain nothing, the top has been reached. */
const PATIENCE = 150;
/** In an input of up to so many values, one of them can matter. */
const MAX_EDITED_VALUES = 500;

export async function climb(start: Candidate, climbing: Climbing): Promise<Candidate> {
  const { space, stopwatch, seed, startUpSeconds, isOutOfTime } = climbing;
  const random = new Random(`${seed}/climb`);
  const improves = async (next: Timed | undefined, best: Timed): Promise<Timed | undefined> => {
    const bar =
      best.seconds + Math.max(LEAST_GAIN.seconds, LEAST_GAIN.share * (best.seconds - startUpSeconds));
    const confirmed = next && next.seconds > bar ? await stopwatch.again(next) : undefined;
    return confirmed && (confirmed.seconds > bar || confirmed.isStopped) ? confirmed : undefined;
  };

  const isSmall = countValues(start.input.table) <= MAX_EDITED_VALUES;
  let [best, small, ceilings] = [start, start as Timed, new Map() as Capacity];
  for (
    let share = 0.5;
    !isSmall && small.seconds - startUpSeconds > 2 * CHEAP_SECONDS && share > 0.01;
    share /= 2
  ) {
    ceilings = scaled(measuresOf(space.format, start.input.table), share);
    small = (await stopwatch.time(inputOf(space, start.design, seed, ceilings))) ?? small;
  }

  const patience = climbing.usesAllTime ? Number.POSITIVE_INFINITY : PATIENCE * (isSmall ? 4 : 1);
  for (let misses = 0; misses < patience && !best.isStopped && !isOutOfTime(); misses++) {
    const design = mutated(space, best.design, random);
    const made = inputOf(space, design, seed, ceilings);
    const context = { format: space.format, random, hints: NO_HINTS };
    const edited = isSmall && !random.oneIn(3) ? mutate(best.input.table, true, context) : undefined;
    const slower = await improves(
      await stopwatch.time(edited ? new TableCase(space.format, edited) : made),
      small,
    );
    const whole =
      slower && ceilings.size > 0
        ? await improves(await stopwatch.time(inputOf(space, design, seed)), best)
        : slower;
    if (!slower || !whole) continue;
    best = edited ? { ...whole, design: best.design, isEdited: true } : { ...whole, design };
    [small, misses] = [slower, 0];
  }
  return best;
}
