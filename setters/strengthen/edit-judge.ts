/** Says which edits of an accepted submission an input kills. */

import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { inBatches } from "../../foundation/workers.js";
import type { Case } from "../../generators/case.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, decide } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import type { Edit } from "../../judge/programs/mutations/edit.js";
import type { EditRuns } from "../../stress/mutants/edit-runs.js";

/** An edit gets this much more time than the program needs as it is. */
const ALLOWANCE = { factor: 10, seconds: 0.02 };
const BATCH = 16;

export class EditJudge {
  /** An edit that overruns may be endless, or only slower. It is run no more, since no test would show which. */
  readonly overrun = new Set<Edit>();

  constructor(
    private readonly jury: Jury,
    private readonly runs: EditRuns,
  ) {}

  /** Gives nothing where the program as it is fails, or takes or prints more than `most`. An input with no answer gets the program's. */
  async killedBy(
    input: Case,
    edits: readonly Edit[],
    most: { seconds: number; bytes: number },
  ): Promise<Edit[] | undefined> {
    const [{ output, seconds = most.seconds }] = await this.runs.run([undefined], input.text, most.seconds);
    if (!output || output.length > most.bytes) return undefined;
    const isWrongAnswer = this.checkerFor({ ...input, text: input.text, answer: input.answer ?? output });
    const killed = new Set<Edit>();
    const running = edits.filter((edit) => !this.overrun.has(edit));
    await inBatches(running, BATCH, availableParallelism(), async (batch) => {
      const runs = await this.runs.run(batch, input.text, ALLOWANCE.factor * seconds + ALLOWANCE.seconds);
      for (const [at, run] of runs.entries())
        if (run.seconds === undefined) this.overrun.add(batch[at]);
        else if (!run.output || (await isWrongAnswer(run.output))) killed.add(batch[at]);
    });
    return edits.filter((edit) => killed.has(edit));
  }

  /** Many edits give one and the same output, and a checker is slow to ask. */
  private checkerFor(input: Case): (output: Buffer) => Promise<boolean> {
    const verdicts = new Map<string, Promise<boolean>>();
    const ask = async (output: Buffer): Promise<boolean> =>
      (await unlessHelperBreaks(() => decide(this.jury, input, answered(output))))?.verdict !== "pass";
    return async (output) => {
      if (input.answer?.equals(output)) return false;
      const key = hash("sha1", output);
      const verdict = verdicts.get(key) ?? ask(output);
      verdicts.set(key, verdict);
      return verdict;
    };
  }
}
