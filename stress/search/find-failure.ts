/** The first part of a hunt: searches, and makes sure in ordinary processes of what was found, or not found. */

import { unlessInterrupted } from "../../foundation/control.js";
import { readIfValid } from "../../generators/case.js";
import { BRIEF_SECONDS } from "../../judge/helpers/reference.js";
import {
  isLimit,
  isWrong,
  type Judgement,
  type JudgingOptions,
  judge,
  judgeOrdinarily,
} from "../../judge/judge.js";
import { programOf } from "../../judge/open.js";
import type { Hunting } from "../hunting.js";
import { countWithin } from "../profile/profile.js";
import { type CaseTrials, type Failure, ORDINARY_RUNS } from "./case-trials.js";
import { Schedule } from "./schedule.js";
import { search } from "./search.js";
import { type Searched, type SearchSettings, searchInStages } from "./stages.js";
import { type Draw, fromTests, inTurns } from "./strategies.js";

/** A program that is too slow may be wrong as well, and that matters first. So some quick cases follow. */
const QUICK = { seconds: 16, most: 1000, secondsEach: 0.3, overruns: 12 };

const RESEEDED = { seeds: 12, runs: 4000 };

export interface Found extends Searched {
  /** The first case that was too slow for both programs, where a later one is the hit. */
  readonly slow?: Failure;
}

export async function findFailure(hunting: Hunting, settings: SearchSettings): Promise<Found> {
  const { jury, target } = hunting;
  const mayFork = jury.shells.allowsForkServers;
  const searched = await searchInStages(hunting, settings);
  const { hit: first, trials } = searched;
  const found = await unlessInterrupted(settings.signal, async (): Promise<Found> => {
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
    return {
      ...searched,
      hit: await findInReruns(hunting, trials, !failure && Boolean(searched.hasEnumerated)),
    };
  });
  return found ?? searched;
}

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
  function* reruns(): Generator<(Draw & { forked?: Judgement }) | undefined> {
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
  const hit = await search(
    reruns(),
    async (draw, position) => {
      const forked = draw.forked ?? (await judge(jury, target, draw.input));
      const hashSeed = draw.forked?.outcome.hashSeed && 1000 + position;
      const judgement =
        draw.forked || isWrong(forked) ? await judgeOrdinarily(jury, target, forked, hashSeed) : forked;
      return failsForSure(judgement) && { draw, judgement, cases: statistics.cases };
    },
    { workers: jury.jobs, isNew: () => true },
  );
  return hit?.found;
}

const failsForSure = (judgement: Judgement): boolean =>
  isWrong(judgement) && judgement.doubt !== "undeclined";

/** Any other failure than a limit, among the known tests and small cases of its own. They are numbered on from `after`. */
async function findQuickFailure(
  hunting: Hunting,
  { seed, budget, tests }: SearchSettings,
  trials: CaseTrials,
  after: number,
): Promise<Failure | undefined> {
  const { jury, target } = hunting;
  const schedule = after < budget.cases && (await Schedule.of(hunting, `${seed}/quick`, tests));
  if (!schedule) return undefined;
  const cases = countWithin(
    QUICK.seconds,
    await schedule.cost(trials),
    Math.min(QUICK.most, budget.cases - after),
  );
  const strategies = (async function* () {
    yield* [...fromTests(tests), ...schedule.tiny()];
    yield* schedule.rounds(trials, true);
  })();
  const ask: JudgingOptions["ask"] = async (input) => jury.reference?.answer(input, BRIEF_SECONDS);
  let overruns = 0;
  const hit = await search(
    inTurns(strategies),
    async (draw, position) => {
      if (draw.input.isBeyondReference) return undefined;
      const judgement = await judge(jury, target, draw.input, { seconds: QUICK.secondsEach, ask });
      if (isLimit(judgement.verdict)) return void overruns++;
      return failsForSure(judgement) && { draw, judgement, cases: after + position + 1 };
    },
    { cases, isOver: () => overruns >= QUICK.overruns, patience: QUICK.most, workers: jury.jobs + 1 },
  );
  return hit?.found;
}
