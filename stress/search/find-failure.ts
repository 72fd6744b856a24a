/** The first part of a hunt: tries case after case until one fails. */

import { availableParallelism } from "node:os";
import { type Control, unlessInterrupted } from "../../foundation/control.js";
import { type Hit, positionsBelow, search } from "../../foundation/lanes.js";
import type { Settings } from "../hunt/options.js";
import type { HuntSetup } from "../hunt/setup.js";
import { isLimit, type Judgement } from "../judge/judge.js";
import { withoutStackOverflow } from "../programs/run/sanitizer.js";
import { searchInBatches } from "./batch-search.js";
import type { Source, SourcedCase } from "./case-source.js";
import { Confirmer } from "./confirmer.js";
import { CASES_SEARCHED, type Coverage, cover, coverShape, emptyCoverage } from "./coverage.js";
import { SanitizerSchedule } from "./sanitizer-schedule.js";
import { SearchClock } from "./search-clock.js";
import { SignWatch } from "./sign-watch.js";

/** Below this, an input says nothing about memory that a larger one will not. */
const MEASURED_BYTES = 20_000;
const MAX_KEPT_BYTES = 2 ** 26;
/** For each of the cases that go on after a run was too slow. */
const QUICK_SECONDS = 0.3;

export interface Failure {
  readonly judgement: Judgement;
  readonly source: Source;
  /** How many cases had been tried by then, this one included. */
  readonly cases: number;
}

export interface Searched {
  readonly coverage: Coverage;
  /** Those that passed, as far as there was room for them, where the target's lines can be traced. */
  readonly inputs: string[];
  /** The first case that failed. */
  hit?: Failure;
  /** The first that drew a sanitizer's report, or that failed but may not be valid. The search goes on past it. */
  reported?: Failure;
  /** The shapes that aim at a library's hash or sort, and took it past the limit. */
  readonly defeatedBy: string[];
  readonly signs: SignWatch;
  /** The first that was too slow for both programs. */
  slow?: Failure;
  /** Every shape has run at the largest size. */
  isPastOpening?: boolean;
}

export type SearchSettings = Pick<Settings, "seed" | "budget"> & Control;

export async function findFailure(setup: HuntSetup, settings: SearchSettings): Promise<Searched> {
  const caseSearch = new CaseSearch(setup, settings);
  const { searched } = caseSearch;
  await unlessInterrupted(settings.signal, async () => {
    const start = performance.now();
    // Making the first case may take long, so a failure on a known input does not wait for that.
    const known = setup.source.fixed.length;
    searched.hit = await caseSearch.run(0, known);
    if (!setup.isBatched) searched.hit ??= await caseSearch.runGenerated(known);
    searched.isPastOpening = setup.source.isPastOpening;
    if (!searched.hit && setup.isBatched)
      Object.assign(searched, await searchInBatches(setup, settings, searched.coverage, start));
    if (!searched.slow) searched.hit ??= await caseSearch.crossCheck();
  });
  searched.hit ??= searched.slow;
  return searched;
}

class CaseSearch {
  readonly searched: Searched;
  private readonly clock: SearchClock;
  private readonly confirmer: Confirmer;
  private readonly sanitized: SanitizerSchedule;
  private keptBytes = 0;

  constructor(
    private readonly setup: HuntSetup,
    private readonly settings: SearchSettings,
  ) {
    this.searched = {
      coverage: emptyCoverage(),
      inputs: [],
      defeatedBy: [],
      signs: new SignWatch(setup.format),
    };
    this.clock = new SearchClock(settings.budget);
    this.confirmer = new Confirmer(setup);
    this.sanitized = new SanitizerSchedule(setup.source.fixed.length);
  }

  /** Timing a slow brute force can take seconds, which must not come out of the time for cases. */
  async runGenerated(from: number): Promise<Failure | undefined> {
    const { source } = this.setup;
    const { cases, shard } = this.settings.budget;
    if (source.isReplay || from >= positionsBelow(cases, shard)) return undefined;
    await source.formatCases?.learner?.ofSmallCases();
    this.clock.restart();
    return this.run(from, Number.POSITIVE_INFINITY);
  }

  async run(from: number, end: number): Promise<Failure | undefined> {
    const { source, jobs } = this.setup;
    const { budget, signal, onProgress } = this.settings;
    const cases = Math.min(end, positionsBelow(budget.cases, budget.shard));
    const isOver = (position: number): boolean => {
      source.isHurried = this.clock.mustHurry;
      const isLate = position > 0 && this.clock.isOver(source.isPastOpening);
      return position >= cases || source.hasEnded || isLate || Boolean(signal?.aborted);
    };
    const scan = async ([position]: number[]): Promise<Hit<Failure> | undefined> => {
      let answer: Buffer | undefined;
      try {
        const sourced = await source.at(position);
        const judgement =
          sourced && (await source.admits(position, sourced))
            ? await this.tryCase(position, sourced)
            : undefined;
        answer = judgement?.expected;
        onProgress?.({ phase: "hunting", done: this.searched.coverage.cases });
        const isHit = sourced && judgement && judgement.verdict !== "pass" && !judgement.isInDoubt;
        return isHit ? { position, found: this.failureAt(position, sourced, judgement) } : undefined;
      } finally {
        source.noteOutcome(position, answer);
      }
    };
    // The pool keeps the runs to `jobs`. One lane more has the next case ready, and waiting for its turn.
    const hit = await search({ from, lanes: jobs + 1, isOver, batchEnd: (position) => position + 1, scan });
    // Lanes run on past a failure, so the count goes by position, which is the same for any number of them.
    return (
      hit && {
        ...hit.found,
        cases: hit.position + 1 - source.refused.filter(({ position }) => position < hit.position).length,
      }
    );
  }

  async crossCheck(): Promise<Failure | undefined> {
    const found = await this.confirmer.crossCheck(this.settings.signal);
    return found && { ...found, cases: this.searched.coverage.cases };
  }

  private failureAt(position: number, { source }: SourcedCase, judgement: Judgement): Failure {
    return { judgement, source, cases: position + 1 };
  }

  private async tryCase(position: number, sourced: SourcedCase): Promise<Judgement | undefined> {
    const { judge, problem, format, program, limits, jobs } = this.setup;
    const { coverage, reported } = this.searched;
    const { input, plan } = sourced;
    if (input.isBeyondReference && reported?.judgement.isInDoubt) return undefined;
    if (this.searched.slow) return this.tryQuickly(position, sourced);
    const start = performance.now();
    const isLarge = plan?.tier === "largest" || (!plan && input.text.length > MEASURED_BYTES);
    const isMeasured = isLarge && (!this.setup.source.isPastOpening || input.text.length > MEASURED_BYTES);
    // Many judges have no input that aims at a library, so being slow on one earns only a warning.
    const aimsAtLibrary = plan && problem?.shapes[plan.shape].defeats === "library";
    const judgement = await this.confirmer.judge(position, input, {
      seconds: aimsAtLibrary ? limits.seconds : undefined,
      measure: program && (isMeasured || sourced.source === "input"),
      confirm: true,
    });
    if (aimsAtLibrary && judgement.verdict === "time-limit") {
      this.searched.defeatedBy.push(plan.shape);
      return undefined;
    }
    if (judgement.verdict === "time-limit" && judgement.isBeyondReference && !judgement.isInDoubt) {
      this.noteSlow(this.failureAt(position, sourced, judgement));
      return undefined;
    }
    if (judgement.verdict !== "pass") {
      if (judgement.isInDoubt) this.report(this.failureAt(position, sourced, judgement));
      return judgement;
    }

    coverage.cases++;
    if (!judgement.isChecked) coverage.unchecked++;
    if (judgement.isDeclined) {
      coverage.declined++;
      return judgement;
    }
    if (format && input.table)
      cover(coverage, format, input.table, position < CASES_SEARCHED && !input.isBeyondReference);
    if (plan) coverShape(coverage, plan.shape);
    this.keep(sourced, position);
    this.searched.signs.note(judgement);

    const isInspected =
      this.sanitized.includes(position, input, isLarge) && this.comesFirst(position + 1, judgement);
    const [first] = withoutStackOverflow(isInspected ? await judge.target.inspect?.(input) : []);
    if (first)
      this.report(
        this.failureAt(position, sourced, {
          ...judgement,
          verdict: "undefined-behaviour",
          reportedAt: first.where,
        }),
      );
    if (plan?.tier === "largest" && !this.setup.source.isPastOpening)
      this.clock.excuse((performance.now() - start) / 1000 / Math.min(jobs, availableParallelism()));
    return judgement;
  }

  private noteSlow(failure: Failure): void {
    if (failure.cases < (this.searched.slow?.cases ?? Number.POSITIVE_INFINITY)) this.searched.slow = failure;
    this.clock.noteSlowRun();
  }

  private async tryQuickly(position: number, { input, plan }: SourcedCase): Promise<Judgement | undefined> {
    if (input.isBeyondReference || plan?.tier === "largest") return undefined;
    const { verdict } = await this.setup.judge.runUnchecked(input, { seconds: QUICK_SECONDS });
    const judgement = isLimit(verdict) ? undefined : await this.confirmer.judge(position, input, {});
    return judgement && !isLimit(judgement.verdict) ? judgement : undefined;
  }

  private keep(sourced: SourcedCase, position: number): void {
    const { text } = sourced.input;
    if (this.setup.judge.target.tracer && this.keptBytes + text.length < MAX_KEPT_BYTES) {
      this.searched.inputs.push(text);
      this.keptBytes += text.length;
    }
    if (text.length <= MEASURED_BYTES) this.confirmer.notePass(position, sourced);
  }

  /** A failure on an input that is known to be valid comes before any that is in doubt. */
  private comesFirst(cases: number, { isInDoubt = false }: Judgement): boolean {
    const { reported } = this.searched;
    return (
      !reported || (Boolean(reported.judgement.isInDoubt) === isInDoubt ? cases < reported.cases : !isInDoubt)
    );
  }

  private report(failure: Failure): void {
    if (this.comesFirst(failure.cases, failure.judgement)) this.searched.reported = failure;
  }
}
