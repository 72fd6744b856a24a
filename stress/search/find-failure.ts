/** The first part of a hunt: searches, and makes sure in ordinary processes of what was found, or not found. */

import { staysDistinct } from "../../format/values/order.js";
import { type Control, stopAfter, unlessInterrupted } from "../../foundation/control.js";
import { positionsBelow, type Shard } from "../../foundation/workers.js";
import { readIfValid } from "../../generators/case.js";
import { TINY_CASES } from "../../generators/cases/sequence.js";
import { isLimit, isWrong, type Judgement, judge, judgeOrdinarily } from "../../judge/judge.js";
import { isReplay } from "../../judge/jury.js";
import type { KnownTest } from "../../judge/known-tests.js";
import { programOf } from "../../judge/open.js";
import type { Hunting } from "../hunting.js";
import { countWithin } from "../profile/profile.js";
import { CaseTrials, type Failure, ORDINARY_RUNS } from "./case-trials.js";
import { Schedule } from "./schedule.js";
import { type Objective, search } from "./search.js";
import { type Draw, fromGenerator, fromTests, inTurns, type Strategies } from "./strategies.js";

/** So many turns in a row without a new input end a stage. */
const PATIENCE = { ofAFormat: 3000, ofAGenerator: 200 };
/** Solvers that wait together share one timer, which costs more than a small case. One that hangs on most inputs has failed on the tiny ones. */
const SOLVER_WORKERS = 64;

/** The known tests and the timing of a brute force cannot be cut short. However long they take, new inputs get this share of the time. */
const LEAST_SHARE = 0.3;
/** A program that is too slow may be wrong as well, and that matters first. So some quick cases follow. */
const QUICK = { seconds: 16, most: 1000, secondsEach: 0.3, overruns: 12 };

const RESEEDED = { seeds: 12, runs: 4000 };

export interface SearchSettings extends Control {
  readonly seed: number;
  readonly cases: number;
  /** For all of the search: making the inputs and timing the brute force too. */
  readonly seconds: number;
  readonly shard?: Shard;
  /** The known tests to try, in this order. */
  readonly tests: readonly KnownTest[];
  readonly savedSeeds: readonly number[];
  /** Hears that the known tests with these names have all passed, under the sanitizers too, while the search goes on. */
  onKnownPass?(names: string[]): void;
}

export interface Searched {
  readonly trials: CaseTrials;
  /** What ended the search. */
  readonly hit?: Failure;
  /** The first case that was too slow for both programs, where a later one is the hit. */
  readonly slow?: Failure;
  /** Every shape has run at the largest size. */
  readonly isPastOpening: boolean;
  /** Every valid input has been drawn. */
  readonly hasEnumerated?: boolean;
}

export async function findFailure(hunting: Hunting, settings: SearchSettings): Promise<Searched> {
  const { jury, target } = hunting;
  const mayFork = jury.shells.allowsForkServers;
  const searched = await searchInStages(hunting, settings);
  const { hit: first, trials } = searched;
  const found = await unlessInterrupted(settings.signal, async (): Promise<Searched> => {
    const isSlow = first?.judgement.verdict === "time-limit" && first.judgement.answer?.state === "too-large";
    const other = isSlow ? await findQuickFailure(hunting, settings, trials, first.cases) : undefined;
    const [hit, slow] = other ? [other, first] : [first];
    if (!mayFork) return { ...searched, hit, slow };
    const failure = hit ?? trials.setAside;
    const judgement = failure && (await judgeOrdinarily(jury, target, failure.judgement));
    // Nothing that ran in a fork server can be believed, so the search starts again in ordinary processes.
    if (judgement && !isWrong(judgement)) return findFailure(hunting, settings);
    if (hit && judgement) return { ...searched, slow, hit: { ...hit, judgement } };
    if (failure?.judgement.doubt) return searched;
    const isSmallSpace = !failure && Boolean(searched.hasEnumerated);
    return { ...searched, hit: await findInReruns(hunting, trials, isSmallSpace) };
  });
  return found ?? searched;
}

/** The known tests, then tiny cases, and then round after round, until one fails. */
async function searchInStages(hunting: Hunting, settings: SearchSettings): Promise<Searched> {
  const { jury, target } = hunting;
  const { tests, seconds, shard, seed, savedSeeds, signal, onProgress } = settings;
  const trials = new CaseTrials(jury, target);
  const cases = positionsBelow(settings.cases, shard);
  const isNew = staysDistinct();
  const isSharingTimers = target.kind !== "program" && Boolean(jury.reference?.isFast);
  const isPastDeadline = stopAfter(seconds);
  let hasHadLeastTime = (): boolean => false;
  const isOutOfTime = (): boolean => isPastDeadline() && hasHadLeastTime();
  let schedule: Schedule | undefined;
  let tried = 0;

  /** Each stage ends before the next is drawn, so that a failure never waits for what the next has to measure. */
  const stage = async (strategies: Strategies): Promise<Failure | undefined> => {
    const before = tried;
    const fails: Objective<Draw, Failure> = async (draw, position) => {
      // A case that Ctrl-C cuts short must not hide a failure that another worker has found.
      const judging = unlessInterrupted(signal, () => trials.tryCase(draw, tried++));
      schedule?.answers.started.push(judging);
      const judgement = await judging;
      onProgress?.({ phase: "hunting", done: trials.statistics.cases });
      return judgement && isWrong(judgement) && { draw, judgement, cases: before + position + 1 };
    };
    const hit = await search(inTurns(strategies, shard), fails, {
      cases: cases - before,
      isOver: (position) =>
        !trials.isWorthTrying(before + position) || Boolean(signal?.aborted || (tried > 0 && isOutOfTime())),
      patience: jury.generator ? PATIENCE.ofAGenerator : PATIENCE.ofAFormat,
      isNew,
      // The pool keeps the runs to `jobs`. One worker more has the next case ready, and waiting for its turn.
      workers: isSharingTimers && tried >= TINY_CASES ? SOLVER_WORKERS : jury.jobs + 1,
    });
    return hit?.found;
  };

  const searched = await unlessInterrupted(signal, async (): Promise<Omit<Searched, "trials">> => {
    const known = await stage(fromTests(tests));
    if (known || tried >= cases) return { hit: known, isPastOpening: isReplay(jury) };
    const hasPassedAll =
      tests.length > 0 && trials.statistics.cases - trials.statistics.declined === tests.length;
    if (hasPassedAll)
      trials.onceInspected(() => signal?.aborted || settings.onKnownPass?.(tests.map(({ name }) => name)));
    schedule = await Schedule.of(hunting, String(seed), tests, isOutOfTime);
    hasHadLeastTime = stopAfter(LEAST_SHARE * seconds);
    if (!schedule) return { hit: await stage(fromGenerator(jury, seed, savedSeeds)), isPastOpening: true };
    const hit = (await stage(schedule.tiny())) ?? (await stage(schedule.rounds(trials)));
    // A search that has neither failed nor been stopped has run out of new inputs.
    const hasRunOut = tried < cases && trials.isWorthTrying(tried) && !signal?.aborted && !isOutOfTime();
    return { hit, isPastOpening: schedule.isPastOpening || hasRunOut, hasEnumerated: schedule.hasEnumerated };
  });
  await unlessInterrupted(signal, () => trials.finishInspecting(!searched?.hit));
  return { trials, isPastOpening: false, ...searched };
}

type Rerun = Draw & { readonly forked?: Judgement };

/**
 * The first of the passes that fails when it is run again: in an ordinary process, or under another hash seed. A small space
 * is gone through under a seed or two, so where the order of a set could matter, all of it is tried under more.
 */
async function findInReruns(
  { jury, target }: Hunting,
  { passed, inputs, statistics }: CaseTrials,
  isSmallSpace: boolean,
): Promise<Failure | undefined> {
  const { format } = jury;
  const program = programOf(target);
  const reseeded =
    isSmallSpace && program?.hashSeed ? Math.min(RESEEDED.runs, RESEEDED.seeds * inputs.length) : 0;
  function* reruns(): Generator<Rerun | undefined> {
    for (let turn = 0; format && turn < reseeded; turn++) {
      if (turn % inputs.length === 0) program?.reseed(100 + turn / inputs.length);
      const input = readIfValid(format, inputs[turn % inputs.length]);
      yield input && { input, source: "generated", strategy: "reseeded" };
    }
    for (let turn = 0; passed.length > 0 && turn < ORDINARY_RUNS; turn++) {
      const { draw, judgement } = passed[turn % passed.length];
      yield { ...draw, forked: judgement };
    }
  }
  const fails: Objective<Rerun, Failure> = async (draw, position) => {
    const forked = draw.forked ?? (await judge(jury, target, draw.input));
    const hashSeed = draw.forked?.outcome.hashSeed && 1000 + position;
    const judgement =
      draw.forked || isWrong(forked) ? await judgeOrdinarily(jury, target, forked, hashSeed) : forked;
    return failsForSure(judgement) && { draw, judgement, cases: statistics.cases };
  };
  return (await search(reruns(), fails, { workers: jury.jobs, isNew: () => true }))?.found;
}

const failsForSure = (judgement: Judgement): boolean =>
  isWrong(judgement) && judgement.doubt !== "undeclined";

/** Any other failure than a limit, among the known tests and small cases of its own. They are numbered on from `after`. */
async function findQuickFailure(
  hunting: Hunting,
  { seed, cases: allCases, tests }: SearchSettings,
  trials: CaseTrials,
  after: number,
): Promise<Failure | undefined> {
  const { jury, target } = hunting;
  const schedule = after < allCases && (await Schedule.of(hunting, `${seed}/quick`, tests));
  if (!schedule) return undefined;
  const most = Math.min(QUICK.most, allCases - after);
  const cases = countWithin(QUICK.seconds, await schedule.cost(trials), most);
  const strategies = (async function* () {
    yield* [...fromTests(tests), ...schedule.tiny()];
    yield* schedule.rounds(trials, true);
  })();
  let overruns = 0;
  const fails: Objective<Draw, Failure> = async (draw, position) => {
    if (draw.input.isBeyondReference) return undefined;
    const judgement = await judge(jury, target, draw.input, { seconds: QUICK.secondsEach, isHurried: true });
    if (isLimit(judgement.verdict)) return void overruns++;
    return failsForSure(judgement) && { draw, judgement, cases: after + position + 1 };
  };
  const isOver = (): boolean => overruns >= QUICK.overruns;
  const budget = { cases, isOver, patience: QUICK.most, workers: jury.jobs + 1 };
  return (await search(inTurns(strategies), fails, budget))?.found;
}
