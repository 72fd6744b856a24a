/** Keeps warm runs from deciding a verdict: each failure, and some of the passes, run again in ordinary processes. */

import { search } from "../../foundation/lanes.js";
import { type Case, ordinarily } from "../case.js";
import type { HuntSetup } from "../hunt/setup.js";
import { decide, isLimit, type Judgement } from "../judge/judge.js";
import type { RunOptions } from "../judge/runner.js";
import type { Source, SourcedCase } from "./case-source.js";

/** A warm copy shares such things as a hash seed with its server, so a pass needs this many ordinary runs too. */
const ORDINARY_RUNS = 20;

export class Confirmer {
  private confirming: Promise<unknown> = Promise.resolve();
  private firstConfirmed = Number.POSITIVE_INFINITY;
  /** Small cases that passed, from all through the hunt. */
  private readonly passed: SourcedCase[] = [];

  constructor(private readonly setup: Pick<HuntSetup, "judge" | "shells" | "jobs">) {}

  async judge(position: number, input: Case, options: RunOptions): Promise<Judgement> {
    const { judge, shells } = this.setup;
    const judgement = await judge.run(input, options);
    if (judgement.verdict === "pass" || isLimit(judgement.verdict) || !shells.hasRunWarm) return judgement;
    // One at a time, since any failure that comes after a confirmed one is dropped anyway.
    const confirming = this.confirming.then(async () => {
      if (position > this.firstConfirmed && !judgement.isInDoubt) return judgement;
      const ordinary = await judge.run(ordinarily(input), options);
      if (ordinary.verdict !== judgement.verdict) shells.stopWarmRuns();
      if (ordinary.verdict !== "pass" && !ordinary.isInDoubt)
        this.firstConfirmed = Math.min(this.firstConfirmed, position);
      return ordinary;
    });
    this.confirming = confirming.catch(() => {});
    return confirming;
  }

  /** Keeps the first few, and later ones less and less often. */
  notePass(position: number, sourced: SourcedCase): void {
    const { passed } = this;
    if (passed.length < ORDINARY_RUNS) passed.push(sourced);
    else if (Number.isInteger(Math.sqrt(position))) passed[Math.sqrt(position) % ORDINARY_RUNS] = sourced;
  }

  /** Gives the first of the passes that fails after all. */
  async crossCheck(signal?: AbortSignal): Promise<{ judgement: Judgement; source: Source } | undefined> {
    const { judge, shells, jobs } = this.setup;
    const { passed } = this;
    if (!shells.hasRunWarm || passed.length === 0) return undefined;
    const hit = await search({
      lanes: jobs,
      isOver: (position) => position >= ORDINARY_RUNS || Boolean(signal?.aborted),
      batchEnd: (position) => position + 1,
      async scan([position]) {
        const { input, source } = passed[position % passed.length];
        const outcome = await judge.target.run(ordinarily(input), { confirm: true });
        // The helpers may stay warm for as long as they agree.
        if ((await decide(input, outcome, judge.parts)).verdict === "pass") return undefined;
        shells.stopWarmRuns();
        const judgement = await decide(ordinarily(input), outcome, judge.parts);
        if (judgement.verdict === "pass" || judgement.isInDoubt) return undefined;
        return { position, found: { judgement, source } };
      },
    });
    return hit?.found;
  }
}
