/** Sorts out, cheaply, the edits that are wrong on inputs whose right answers are known. */

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { answered } from "../../judge/judge.js";
import type { Edit } from "../../judge/programs/mutations/edit.js";
import type { EditRuns } from "../mutants/edit-runs.js";
import type { Probe, Probing } from "../probes/probes.js";
import { countWithin } from "../profile/profile.js";
import { isRightOn } from "./fix-trial.js";

const MAX_BATCH = 48;
const BATCH_SECONDS = 0.1;
const UNEDITED_SECONDS = 2;
/** The first runs of a server are slow. */
const TIMED_RUNS = 4;
/** Many edits loop for ever, so on the counterexample a run gets little more than the program needs as it is. */
const SPARE_SECONDS = 0.001;
const SLOWDOWN = { onCounterexample: 3, elsewhere: 30 };

export class Screening {
  /** Many edits give one and the same output, and a checker is slow to ask. */
  private readonly verdicts = new Map<Probe, Map<string, Promise<boolean>>>();

  private constructor(
    readonly runs: EditRuns,
    private readonly probing: Probing,
    /** What one run takes, in milliseconds. */
    readonly cost: number,
    /** How many edits are run at a time. */
    readonly batch: number,
  ) {}

  /** There is none where the program, as it is, does not fail in such a run, since any edit would then seem to fix it. */
  static async of(runs: EditRuns, probing: Probing): Promise<Screening | undefined> {
    const { jury, failure, profile } = probing;
    const count = Math.max(2, countWithin(BATCH_SECONDS, probing.cost, TIMED_RUNS));
    const unedited = await runs.run(Array(count).fill(undefined), failure.input.text, UNEDITED_SECONDS);
    const [{ output, seconds }, again] = unedited;
    if (seconds === undefined || (output && (await isRightOn(jury, failure, answered(output)))))
      return undefined;
    // A program that starts a thread, or writes its answer to a file, can run only once in a process. Each run then costs what the first does.
    const canRunAgain = isDeepStrictEqual(output, again.output);
    const cost = await profile.cost("edit", () =>
      canRunAgain ? Math.min(...unedited.flatMap((run) => run.seconds ?? [])) : seconds,
    );
    return new Screening(runs, probing, cost, canRunAgain ? countWithin(BATCH_SECONDS, cost, MAX_BATCH) : 1);
  }

  /** An edit can fix an input only if that input's run comes to it. */
  async reachedByAll(edits: readonly Edit[], failing: readonly Probe[]): Promise<readonly Edit[]> {
    let left = edits;
    for (const { input } of failing)
      left = left.filter(await this.runs.reachedOn(input.text, UNEDITED_SECONDS));
    return left;
  }

  /** Those of a batch that are right on these probes. In Python, one edit may pass through what another has left in a module. */
  async passing(edits: readonly Edit[], probes: readonly Probe[]): Promise<readonly Edit[]> {
    let left = edits;
    for (const probe of probes) {
      const slowdown = probe === this.probing.failure ? SLOWDOWN.onCounterexample : SLOWDOWN.elsewhere;
      const runs = await this.runs.run(left, probe.input.text, slowdown * (SPARE_SECONDS + this.cost / 1000));
      const verdicts = await Promise.all(runs.map(({ output }) => output && this.isRight(probe, output)));
      left = left.filter((_, at) => verdicts[at]);
    }
    return left;
  }

  private isRight(probe: Probe, output: Buffer): Promise<boolean> {
    const known = this.verdicts.get(probe) ?? new Map<string, Promise<boolean>>();
    const key = hash("sha1", output);
    const verdict = known.get(key) ?? isRightOn(this.probing.jury, probe, answered(output));
    this.verdicts.set(probe, known.set(key, verdict));
    return verdict;
  }
}
