/** Tries edits of the target on probes whose right answers are known. */

import { availableParallelism } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { firstHit } from "../../../foundation/lanes.js";
import { unlessHelperBreaks } from "../../../judge/helpers/reference.js";
import { answered, decide } from "../../../judge/judge.js";
import type { Jury } from "../../../judge/jury.js";
import type { LineEdit, LineEditor } from "../../../programs/runner.js";
import type { Probe, Probing } from "../../probes/probes.js";
import { countWithin } from "../../profile/profile.js";

const MAX_BATCH = 64;
const BATCH_SECONDS = 0.1;
const UNEDITED_SECONDS = 2;
/** Many edits loop for ever, so on the counterexample a run gets little more than the program needs as it is. */
const SPARE_SECONDS = 0.001;
const SLOWDOWN = { onCounterexample: 3, elsewhere: 60 };

export class EditTrials {
  private constructor(
    private readonly editor: LineEditor,
    private readonly probing: Probing,
    /** What one run takes, in milliseconds. */
    readonly cost: number,
    /** How many runs share a process. */
    readonly batch: number,
  ) {}

  /** There are none where the program, as it is, does not fail in such a run, since any edit would then seem to mend it. */
  static async of(editor: LineEditor, probing: Probing, unedited: LineEdit): Promise<EditTrials | undefined> {
    const { jury, failure, profile } = probing;
    const [first, again] = await editor.run([unedited, unedited], failure.input.text, UNEDITED_SECONDS);
    if (first.seconds === undefined || (await isRight(jury, failure, first.output))) return undefined;
    const cost = await profile.cost("edit", () =>
      Math.min(first.seconds ?? 0, again.seconds ?? Number.POSITIVE_INFINITY),
    );
    // A program that starts a thread, or writes its answer to a file, can run only once in a process.
    const canRunAgain = isDeepStrictEqual(first.output, again.output);
    const batch = canRunAgain ? countWithin(BATCH_SECONDS, cost, MAX_BATCH) : 1;
    return new EditTrials(editor, probing, cost, batch);
  }

  /** Those of a batch that are right on these probes. One edit may pass through what another has left in a module. */
  async screen(edits: LineEdit[], probes: Probe[]): Promise<LineEdit[]> {
    const { jury, failure } = this.probing;
    let left = edits;
    for (const probe of probes) {
      const slowdown = probe.input === failure.input ? SLOWDOWN.onCounterexample : SLOWDOWN.elsewhere;
      const seconds = slowdown * (SPARE_SECONDS + this.cost / 1000);
      const runs = await this.editor.run(left, probe.input.text, seconds);
      const verdicts = await Promise.all(runs.map(({ output }) => isRight(jury, probe, output)));
      left = left.filter((_, at) => verdicts[at]);
    }
    return left;
  }

  /** With each run in a process of its own. */
  async mends(edit: LineEdit, probes: Probe[]): Promise<boolean> {
    const miss = await firstHit({
      lanes: availableParallelism(),
      isOver: (position) => position >= probes.length,
      scan: async ([position]) =>
        (await this.screen([edit], [probes[position]])).length === 0 ? { position, found: edit } : undefined,
    });
    return !miss;
  }
}

async function isRight(jury: Jury, { input, expected }: Probe, output?: Buffer): Promise<boolean> {
  if (!output || !expected) return false;
  const judgement = await unlessHelperBreaks(() => decide(jury, input, answered(output), answered(expected)));
  return judgement?.verdict === "pass";
}
