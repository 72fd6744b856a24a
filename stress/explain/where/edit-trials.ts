/** Tries edits of the target on probes whose right answers are known. */

import { availableParallelism } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { search } from "../../../foundation/lanes.js";
import type { Probe, Prober } from "../../causes/prober.js";
import { decide, type Judge } from "../../judge/judge.js";
import { unlessHelperBreaks } from "../../judge/reference.js";
import type { LineEdit, LineEditor } from "../../judge/runner.js";

const MAX_BATCH = 64;
const BATCH_SECONDS = 0.1;
const UNEDITED_SECONDS = 2;
/** Many edits loop for ever, so on the counterexample a run gets little more than the program needs as it is. */
const SPARE_SECONDS = 0.001;
const SLOWDOWN = { onCounterexample: 3, elsewhere: 60 };

export class EditTrials {
  private constructor(
    private readonly editor: LineEditor,
    private readonly prober: Prober,
    /** What one run takes. */
    readonly seconds: number,
    /** How many runs share a process. */
    readonly batch: number,
  ) {}

  /** There are none where the program, as it is, does not fail in such a run, since any edit would then seem to mend it. */
  static async of(editor: LineEditor, prober: Prober, unedited: LineEdit): Promise<EditTrials | undefined> {
    const { judge, failure } = prober;
    const [first, again] = await editor.run([unedited, unedited], failure.input.text, UNEDITED_SECONDS);
    if (first.seconds === undefined || (await isRight(judge, failure, first.output))) return undefined;
    const seconds = Math.min(first.seconds, again.seconds ?? first.seconds);
    // A program that starts a thread, or writes its answer to a file, can run only once in a process.
    const canRunAgain = isDeepStrictEqual(first.output, again.output);
    const batch = canRunAgain ? Math.min(MAX_BATCH, Math.ceil(BATCH_SECONDS / seconds)) : 1;
    return new EditTrials(editor, prober, seconds, batch);
  }

  /** Those of a batch that are right on these probes. One edit may pass through what another has left in a module. */
  async screen(edits: LineEdit[], probes: Probe[]): Promise<LineEdit[]> {
    const { judge, failure } = this.prober;
    let left = edits;
    for (const probe of probes) {
      const slowdown = probe.input === failure.input ? SLOWDOWN.onCounterexample : SLOWDOWN.elsewhere;
      const runs = await this.editor.run(left, probe.input.text, slowdown * (SPARE_SECONDS + this.seconds));
      const verdicts = await Promise.all(runs.map(({ output }) => isRight(judge, probe, output)));
      left = left.filter((_, at) => verdicts[at]);
    }
    return left;
  }

  /** With each run in a process of its own. */
  async mends(edit: LineEdit, probes: Probe[]): Promise<boolean> {
    const miss = await search({
      lanes: availableParallelism(),
      isOver: (position) => position >= probes.length,
      batchEnd: (position) => position + 1,
      scan: async ([position]) =>
        (await this.screen([edit], [probes[position]])).length === 0 ? { position, found: edit } : undefined,
    });
    return !miss;
  }
}

async function isRight({ parts }: Judge, { input, expected }: Probe, output?: Buffer): Promise<boolean> {
  if (!output || !expected) return false;
  const judgement = await unlessHelperBreaks(() =>
    decide(input, { state: "answered", output }, parts, { state: "answered", output: expected }),
  );
  return judgement?.verdict === "pass";
}
