/** Says which of a program's mutants an input kills. A fix is a mutant that none kills, and a strong test is one that kills many. */

import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { inBatches } from "../../foundation/workers.js";
import type { Case } from "../../generators/case.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, decide } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import type { Mutant } from "../../judge/programs/mutations/mutant.js";
import type { MutantRuns } from "./mutant-runs.js";

const LEAST_BATCH = 16;

/** An input with its right answer. Only a checker can do without that. */
export interface AnsweredInput {
  readonly input: Case;
  readonly expected?: Buffer;
}

/** One that overruns may be endless, or only slower. */
export type Fates = Record<"survived" | "killed" | "overran", Mutant[]>;

export class MutantJudge {
  /** Many mutants give one and the same output, and a checker is slow to ask. */
  private readonly verdicts = new WeakMap<Case, Map<string, Promise<boolean>>>();

  constructor(
    private readonly jury: Jury,
    readonly runs: MutantRuns,
  ) {}

  /** Keeps their order. A batch may share a process, so in Python one mutant may pass through what another has left in a module. */
  async fatesOn(
    test: AnsweredInput,
    mutants: readonly Mutant[],
    seconds: number,
    batchSize: number,
  ): Promise<Fates> {
    const found = new Map<Mutant, keyof Fates>();
    // A few mutants are split up further, so that no core is idle.
    const share = Math.max(LEAST_BATCH, Math.ceil(mutants.length / availableParallelism()));
    await inBatches(mutants, Math.min(batchSize, share), availableParallelism(), async (batch) => {
      const runs = await this.runs.run(batch, test.input.text, seconds);
      for (const [at, { output, seconds: taken }] of runs.entries()) {
        this.jury.shells.busySeconds += taken ?? seconds;
        const isRight = output && (await this.isRight(test, output));
        found.set(batch[at], isRight ? "survived" : taken === undefined ? "overran" : "killed");
      }
    });
    const having = (fate: keyof Fates): Mutant[] => mutants.filter((mutant) => found.get(mutant) === fate);
    return { survived: having("survived"), killed: having("killed"), overran: having("overran") };
  }

  async isRight({ input, expected }: AnsweredInput, output: Buffer): Promise<boolean> {
    if (expected?.equals(output)) return true;
    const known = this.verdicts.get(input) ?? new Map<string, Promise<boolean>>();
    const key = hash("sha1", output);
    const verdict =
      known.get(key) ??
      unlessHelperBreaks(() =>
        decide(this.jury, input, answered(output), expected && answered(expected)),
      ).then((judgement) => judgement?.verdict === "pass");
    this.verdicts.set(input, known.set(key, verdict));
    return verdict;
  }
}
