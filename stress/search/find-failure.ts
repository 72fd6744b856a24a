/** The first part of a hunt: tries case after case until one fails. */

import { availableParallelism } from "node:os";
import { type Case, ordinarily } from "../case.js";
import { type Control, stopAfter, unlessInterrupted } from "../control.js";
import type { Settings } from "../hunt/options.js";
import type { HuntSetup } from "../hunt/setup.js";
import { decide, isLimit, type Judgement } from "../judge/judge.js";
import type { RunOptions } from "../judge/runner.js";
import { withoutStackOverflow } from "../programs/run/sanitizer.js";
import { searchInBatches } from "./batch-search.js";
import type { Source, SourcedCase } from "./case-source.js";
import { CASES_SEARCHED, type Coverage, cover, coverShape, emptyCoverage } from "./coverage.js";
import { type Hit, positionsBelow, search } from "./lanes.js";

/** A sanitized run takes as long as forty warm ones. */
const SANITIZED_EVERY = 307;
const FIRST_SANITIZED = 24;
const LARGEST_SANITIZED = 2;
/** Below this, an input says nothing about memory that a larger one will not. */
const MEASURED_BYTES = 20_000;
/** The share of the time after which the largest cases go before the small ones. */
const HURRY_AFTER = 0.7;
/** A warm copy shares such things as a hash seed with its server, so a pass needs this many ordinary runs too. */
const ORDINARY_RUNS = 20;
const MAX_KEPT_BYTES = 2 ** 26;
/** A program that is too slow may be wrong as well, and that matters first. So quick cases go on for a while. */
const AFTER_TIME_LIMIT = { seconds: 4, secondsEach: 0.3 };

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
    if (!setup.isBatched) searched.hit ??= await caseSearch.run(known, Number.POSITIVE_INFINITY);
    searched.isPastOpening = setup.source.isPastOpening;
    if (!searched.hit && setup.isBatched)
      Object.assign(searched, await searchInBatches(setup, settings, searched.coverage, start));
    if (!searched.slow) searched.hit ??= await caseSearch.crossCheck();
  });
  searched.hit ??= searched.slow;
  return searched;
}

class CaseSearch {
  readonly searched: Searched = { coverage: emptyCoverage(), inputs: [], defeatedBy: [] };
  private readonly start = performance.now();
  private keptBytes = 0;
  private confirming: Promise<unknown> = Promise.resolve();
  private firstConfirmed = Number.POSITIVE_INFINITY;
  /** Small cases that passed, from all through the hunt. */
  private readonly passed: SourcedCase[] = [];
  /** The largest that the reference takes, and those beyond it, each get their share. */
  private readonly largestSanitized = { within: 0, beyond: 0 };
  /** By default, the largest cases do not eat into the small ones' time. */
  private extraMs = 0;
  private isOverAfterSlow?: () => boolean;

  constructor(
    private readonly setup: HuntSetup,
    private readonly settings: SearchSettings,
  ) {}

  async run(from: number, end: number): Promise<Failure | undefined> {
    const { source, jobs } = this.setup;
    const { budget, signal, onProgress } = this.settings;
    const { start } = this;
    const cases = Math.min(end, positionsBelow(budget.cases, budget.shard));
    const isOver = (position: number): boolean => {
      const elapsed = (performance.now() - start - this.extraMs) / (1000 * budget.seconds);
      source.isHurried = elapsed > HURRY_AFTER && !this.searched.slow;
      const isSpent = position > 0 && elapsed > 1;
      const isLate = budget.finishesOpening
        ? (this.isOverAfterSlow?.() ?? (isSpent && source.isPastOpening))
        : isSpent || this.isOverAfterSlow?.();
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

  /** Runs some of the cases that passed again, in ordinary processes. */
  async crossCheck(): Promise<Failure | undefined> {
    const { judge, shells, jobs } = this.setup;
    const { passed } = this;
    if (!shells.hasRunWarm || passed.length === 0) return undefined;
    const scan = async ([position]: number[]): Promise<Hit<Failure> | undefined> => {
      const sourced = passed[position % passed.length];
      const input = ordinarily(sourced.input);
      const outcome = await judge.target.run(input, { confirm: true });
      // The helpers may stay warm for as long as they agree.
      if ((await decide(sourced.input, outcome, judge.parts)).verdict === "pass") return undefined;
      shells.stopWarmRuns();
      const judgement = await decide(input, outcome, judge.parts);
      if (judgement.verdict === "pass" || judgement.isInDoubt) return undefined;
      return { position, found: { judgement, source: sourced.source, cases: this.searched.coverage.cases } };
    };
    const isOver = (position: number): boolean =>
      position >= ORDINARY_RUNS || Boolean(this.settings.signal?.aborted);
    return (await search({ lanes: jobs, isOver, batchEnd: (position) => position + 1, scan }))?.found;
  }

  private failureAt(position: number, { source }: SourcedCase, judgement: Judgement): Failure {
    return { judgement, source, cases: position + 1 };
  }

  private async tryCase(position: number, sourced: SourcedCase): Promise<Judgement | undefined> {
    const { judge, format, program, jobs } = this.setup;
    const { coverage, reported } = this.searched;
    const { input, plan } = sourced;
    if (input.isBeyondReference && reported?.judgement.isInDoubt) return undefined;
    if (this.searched.slow) return this.tryQuickly(position, sourced);
    const start = performance.now();
    const isLarge = plan?.tier === "largest" || (!plan && input.text.length > MEASURED_BYTES);
    const isMeasured = isLarge && (!this.setup.source.isPastOpening || input.text.length > MEASURED_BYTES);
    if (plan && (await this.isDefeatedBy(plan.shape, input))) return undefined;
    const judgement = await this.confirmed(position, input, {
      measure: program && (isMeasured || sourced.source === "input"),
      confirm: true,
    });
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

    const isInspected =
      this.isSanitized(position, input, isLarge) && this.comesFirst(position + 1, judgement);
    const [first] = withoutStackOverflow(isInspected ? await judge.target.inspect?.(input) : []);
    if (first)
      this.report(
        this.failureAt(position, sourced, {
          ...judgement,
          verdict: "undefined-behaviour",
          reportedAt: first.where,
        }),
      );
    if (plan?.tier === "largest" && this.settings.budget.finishesOpening && !this.setup.source.isPastOpening)
      this.extraMs += (performance.now() - start) / Math.min(jobs, availableParallelism());
    return judgement;
  }

  /** Many judges have no such input, so it earns only a warning. */
  private async isDefeatedBy(shape: string, input: Case): Promise<boolean> {
    const { problem, judge, limits } = this.setup;
    if (problem?.shapes[shape].defeats !== "library") return false;
    const outcome = await judge.target.run(ordinarily(input), { seconds: limits.seconds });
    const isSlow = outcome.state === "time-limit" || (outcome.seconds ?? 0) > limits.seconds;
    if (isSlow) this.searched.defeatedBy.push(shape);
    return isSlow;
  }

  private noteSlow(failure: Failure): void {
    if (failure.cases < (this.searched.slow?.cases ?? Number.POSITIVE_INFINITY)) this.searched.slow = failure;
    this.isOverAfterSlow ??= stopAfter(AFTER_TIME_LIMIT.seconds);
  }

  private async tryQuickly(position: number, { input, plan }: SourcedCase): Promise<Judgement | undefined> {
    if (input.isBeyondReference || plan?.tier === "largest") return undefined;
    const { secondsEach: seconds } = AFTER_TIME_LIMIT;
    const { verdict } = await this.setup.judge.runUnchecked(input, { seconds });
    const judgement = isLimit(verdict) ? undefined : await this.confirmed(position, input, {});
    return judgement && !isLimit(judgement.verdict) ? judgement : undefined;
  }

  /** A failure counts only in ordinary processes. */
  private async confirmed(position: number, input: Case, options: RunOptions): Promise<Judgement> {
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

  /** The first few, and later ones less and less often. */
  private keep(sourced: SourcedCase, position: number): void {
    const { passed } = this;
    const { text } = sourced.input;
    if (this.setup.judge.target.tracer && this.keptBytes + text.length < MAX_KEPT_BYTES) {
      this.searched.inputs.push(text);
      this.keptBytes += text.length;
    }
    if (text.length > MEASURED_BYTES) return;
    if (passed.length < ORDINARY_RUNS) passed.push(sourced);
    else if (Number.isInteger(Math.sqrt(position))) passed[Math.sqrt(position) % ORDINARY_RUNS] = sourced;
  }

  private isSanitized(position: number, { isBeyondReference }: Case, isLarge: boolean): boolean {
    if (position < this.setup.source.fixed.length + FIRST_SANITIZED) return true;
    return isLarge
      ? this.largestSanitized[isBeyondReference ? "beyond" : "within"]++ < LARGEST_SANITIZED
      : position % SANITIZED_EVERY === 0;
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
