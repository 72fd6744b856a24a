/** The first part of a hunt: the known tests, then tiny cases, and then round after round, until one fails. */

import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { staysDistinct } from "../../format/values/order.js";
import { type Control, stopAfter, unlessInterrupted } from "../../foundation/control.js";
import { firstHit, positionsBelow } from "../../foundation/lanes.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { TINY_CASES } from "../../generators/cases/sequence.js";
import { decide, isWrong, judgeOrdinarily } from "../../judge/judge.js";
import { accepts } from "../../judge/jury.js";
import type { KnownTest } from "../../judge/known-tests.js";
import { programOf } from "../../judge/open.js";
import type { Hunting } from "../hunting.js";
import { countWithin } from "../profile/profile.js";
import { searchInBatches } from "./batch-search.js";
import { CaseTrials, type Failure, ORDINARY_RUNS } from "./case-trials.js";
import { type Searching, type SearchRounds, type Strategy, searchRounds } from "./rounds.js";
import { Schedule } from "./schedule.js";
import { type SearchBudget, SearchClock } from "./search-clock.js";
import { fromGenerator, fromTests } from "./strategies.js";

const PATIENCE = { ofAFormat: 3000, ofAGenerator: 200 };
/** A program that is too slow may be wrong as well, and that matters first. So some quick cases follow. */
const AFTER_A_SLOW_RUN = { seconds: 16, most: 1000, secondsEach: 0.3 };
/** A reference that is held to a capacity takes about this on a small case, however quick it is on a tiny one. */
const AT_CAPACITY_SECONDS = 0.02;

export interface SearchSettings extends Control {
  readonly seed: number;
  readonly budget: SearchBudget;
  /** The known tests to try, in this order. */
  readonly tests: readonly KnownTest[];
  readonly savedSeeds: readonly number[];
  /** The target and the reference are solvers that can run in batches. */
  readonly isBatched: boolean;
}

export interface Searched {
  readonly trials: CaseTrials;
  /** What ended the search. */
  readonly hit?: Failure;
  /** The first that was too slow for both programs, where a later failure is the hit. */
  readonly slow?: Failure;
  /** Every shape has run at the largest size. */
  readonly isPastOpening: boolean;
  readonly hasEnumerated: boolean;
}

export async function findFailure(hunting: Hunting, settings: SearchSettings): Promise<Searched> {
  const { jury, target } = hunting;
  const search = new Search(hunting, settings);
  const searched = await search.run();
  const { hit, trials } = searched;
  const confirmed = await unlessInterrupted(settings.signal, async () => {
    const failure = hit ?? trials.reported ?? trials.doubted;
    const judgement = failure && (await judgeOrdinarily(jury, target, failure.judgement));
    if (judgement && !isWrong(judgement)) return "differs";
    return hit && judgement ? { ...hit, judgement } : search.confirmPasses();
  });
  // Nothing that ran warm can be believed, so the search starts again in ordinary processes.
  return confirmed === "differs" ? findFailure(hunting, settings) : { ...searched, hit: confirmed ?? hit };
}

class Search {
  private readonly trials: CaseTrials;
  private readonly isNew = staysDistinct();
  /** How many positions the earlier stages took. */
  private taken = 0;
  private isPastOpening = true;
  private schedule?: Schedule;
  private clock?: SearchClock;
  private readonly caseSeconds: number[] = [];

  constructor(
    private readonly hunting: Hunting,
    private readonly settings: SearchSettings,
  ) {
    this.trials = new CaseTrials(hunting.jury, hunting.target);
  }

  async run(): Promise<Searched> {
    const { tests, signal } = this.settings;
    const first = await unlessInterrupted(
      signal,
      async () => (await this.stage([Array(tests.length).fill(fromTests(tests))])) ?? this.generated(),
    );
    const isSlow = first?.judgement.verdict === "time-limit" && first.judgement.answer?.state === "too-large";
    const other = isSlow ? await unlessInterrupted(signal, () => this.quickCases(first)) : undefined;
    const hasEnumerated = Boolean(this.schedule?.hasEnumerated);
    return {
      trials: this.trials,
      hit: other ?? first,
      slow: other && first,
      isPastOpening: this.isPastOpening,
      hasEnumerated,
    };
  }

  /** Gives the first of the passes that fails in ordinary processes after all. */
  async confirmPasses(): Promise<Failure | undefined> {
    const { jury, target } = this.hunting;
    const { passed, statistics } = this.trials;
    const hit = await firstHit<Failure>({
      lanes: jury.jobs,
      isOver: (position) => position >= ORDINARY_RUNS || passed.length === 0 || !jury.shells.hasRunWarm,
      async scan([position]) {
        const { draw, judgement: warm } = passed[position % passed.length];
        const judgement = await judgeOrdinarily(jury, target, warm);
        return isWrong(judgement) && !judgement.isInDoubt
          ? { position, found: { draw, judgement, cases: statistics.cases } }
          : undefined;
      },
    });
    return hit?.found;
  }

  private async generated(): Promise<Failure | undefined> {
    const { jury, target } = this.hunting;
    const { budget, seed, savedSeeds, isBatched } = this.settings;
    if (this.taken >= positionsBelow(budget.cases, budget.shard)) return undefined;
    // Timing a slow brute force can take seconds, which must not come out of the time for cases.
    this.schedule = jury.generator || isBatched ? undefined : await this.newSchedule(String(seed));
    this.clock = new SearchClock(budget);
    if (isBatched) {
      const { hit, isPastOpening } = await searchInBatches(
        jury,
        target,
        this.settings,
        this.trials.statistics,
        this.clock,
      );
      this.isPastOpening = isPastOpening;
      return hit;
    }
    if (!this.schedule) return this.stage(endless(fromGenerator(jury, seed, savedSeeds)));
    this.isPastOpening = false;
    return (
      (await this.stage(this.schedule.tiny())) ??
      this.stage(this.schedule.rounds(await this.caseCost()), true)
    );
  }

  private async newSchedule(key: string): Promise<Schedule | undefined> {
    const { jury, target, profile, constants } = this.hunting;
    const { problem, format } = jury;
    const program = programOf(target);
    const crowded = program?.program.language?.isSlowToStart && !(await program.canRunWarm());
    const sampler =
      problem &&
      format &&
      new Sampler({ format, shapes: problem.shapes, crowded }, key, await profile.small());
    return (
      sampler &&
      new Schedule(
        sampler,
        profile,
        this.settings.tests.map(({ input }) => input),
        constants,
      )
    );
  }

  /** From the cases so far. Start-up and other load only ever add time, so it goes by the lower quartile. */
  private caseCost(): Promise<number> {
    const { profile } = this.hunting;
    const sorted = this.caseSeconds.toSorted((a, b) => a - b);
    return profile.cost("case", () => {
      const isHeld = profile.limits.length > 0;
      return Math.max(sorted[sorted.length >> 2] ?? 0, isHeld ? AT_CAPACITY_SECONDS : 0);
    });
  }

  /** One search of some rounds. The cases are numbered on from those of the stages before. */
  private async stage(rounds: SearchRounds, isLast = false): Promise<Failure | undefined> {
    const { trials, taken, clock, schedule } = this;
    const { jury } = this.hunting;
    const { budget, signal, onProgress } = this.settings;
    const cases = positionsBelow(budget.cases, budget.shard);
    const isPastOpening = (): boolean => !schedule || schedule.isPastOpening;
    const { hit, isExhausted } = await searchRounds(rounds, {
      ...this.searching(this.isNew),
      shard: budget.shard,
      isOver: (position) =>
        taken + position >= cases ||
        Boolean(signal?.aborted || (taken + position > 0 && clock?.isOver(isPastOpening()))),
      tryCase: async (draw, position) => {
        this.taken++;
        const start = performance.now();
        const judgement = await trials.tryCase(draw, taken + position);
        if (draw.isLargest && !isPastOpening())
          clock?.excuse((performance.now() - start) / 1000 / Math.min(jury.jobs, availableParallelism()));
        if (judgement && !isLast)
          this.caseSeconds.push((judgement.outcome.seconds ?? 0) + (judgement.answer?.seconds ?? 0));
        onProgress?.({ phase: "hunting", done: trials.statistics.cases });
        return judgement;
      },
    });
    if (isLast) this.isPastOpening = isExhausted || isPastOpening();
    return hit && { ...hit.found, cases: taken + hit.position + 1 };
  }

  /** Looks for any other failure than a limit, among small cases of its own. */
  private async quickCases(slow: Failure): Promise<Failure | undefined> {
    const { jury, target } = this.hunting;
    const { seed, signal, budget, tests } = this.settings;
    const schedule =
      jury.generator || budget.cases === 1 ? undefined : await this.newSchedule(`${seed}/quick`);
    if (!schedule) return undefined;
    const cost = await this.caseCost();
    const count = countWithin(
      AFTER_A_SLOW_RUN.seconds,
      cost,
      Math.min(AFTER_A_SLOW_RUN.most, budget.cases - slow.cases),
    );
    const isOutOfTime = stopAfter(Math.min(AFTER_A_SLOW_RUN.seconds / 2, budget.seconds), signal);
    async function* rounds(from: Schedule): AsyncGenerator<readonly Strategy[]> {
      yield Array(tests.length).fill(fromTests(tests));
      yield* from.tiny();
      yield* from.rounds(cost, true);
    }
    const { hit } = await searchRounds(rounds(schedule), {
      ...this.searching(staysDistinct()),
      isOver: (position) => position >= count || isOutOfTime(),
      async tryCase({ input }) {
        if (input.isBeyondReference || !(await accepts(jury, input))) return undefined;
        const outcome = await target.run(input, { seconds: AFTER_A_SLOW_RUN.secondsEach });
        const judgement = outcome.state.endsWith("-limit") ? undefined : await decide(jury, input, outcome);
        return judgement?.isInDoubt ? undefined : judgement;
      },
    });
    return hit && { ...hit.found, cases: slow.cases + hit.position + 1 };
  }

  private searching(isNew: (key: string) => boolean): Pick<Searching, "lanes" | "patience" | "isNew"> {
    const { jobs, generator } = this.hunting.jury;
    return {
      // The pool keeps the runs to `jobs`. One lane more has the next case ready, and waiting for its turn.
      lanes: jobs + 1,
      patience: generator ? PATIENCE.ofAGenerator : PATIENCE.ofAFormat,
      isNew: ({ text }) => isNew(text.length < 28 ? text : hash("sha1", text, "base64")),
    };
  }
}

function* endless(strategy: Strategy): Generator<Strategy[]> {
  for (;;) yield Array(TINY_CASES).fill(strategy);
}
