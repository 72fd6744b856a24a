/** The first part of a hunt: searches, and makes sure in ordinary processes of what was found, or not found. */

import { staysDistinct } from "../../format/values/order.js";
import { unlessInterrupted } from "../../foundation/control.js";
import { firstHit } from "../../foundation/workers.js";
import { readIfValid } from "../../generators/case.js";
import { decide, isLimit, isWrong, type Judgement, judge, judgeOrdinarily } from "../../judge/judge.js";
import { accepts } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import type { Hunting } from "../hunting.js";
import { countWithin } from "../profile/profile.js";
import { type CaseTrials, type Failure, ORDINARY_RUNS } from "./case-trials.js";
import { searchRounds, type Tried } from "./rounds.js";
import { Schedule } from "./schedule.js";
import { type Searched, type SearchSettings, searchInStages } from "./stages.js";
import { fromTests } from "./strategies.js";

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
    const reseeded =
      !failure && searched.hasEnumerated ? await findReseededFailure(hunting, trials) : undefined;
    return {
      ...searched,
      hit: reseeded ?? (failure?.judgement.doubt ? undefined : await findOrdinaryFailure(hunting, trials)),
    };
  });
  return found ?? searched;
}

/** A small space is gone through under a hash seed or two. So where the order of a set could matter, it is tried under more. */
async function findReseededFailure(
  { jury, target }: Hunting,
  { inputs, statistics }: CaseTrials,
): Promise<Failure | undefined> {
  const program = programOf(target);
  const runs = program?.hashSeed && jury.format ? Math.min(RESEEDED.runs, RESEEDED.seeds * inputs.length) : 0;
  const hit = await firstHit<Judgement>({
    workers: jury.jobs,
    isOver: (position) => position >= runs,
    async scan([position]) {
      if (position % inputs.length === 0) program?.reseed(100 + position / inputs.length);
      const input = jury.format && readIfValid(jury.format, inputs[position % inputs.length]);
      const warm = input && (await judge(jury, target, input));
      const found = warm && isWrong(warm) && (await judgeOrdinarily(jury, target, warm));
      return found && isWrong(found) ? { position, found } : undefined;
    },
  });
  return (
    hit && {
      draw: { input: hit.found.input, source: "generated", strategy: "reseeded" },
      judgement: hit.found,
      cases: statistics.cases,
    }
  );
}

/** The first of the passes that fails in ordinary processes after all. */
async function findOrdinaryFailure(
  { jury, target }: Hunting,
  { passed, statistics }: CaseTrials,
): Promise<Failure | undefined> {
  const hit = await firstHit<Tried>({
    workers: jury.jobs,
    isOver: (position) => position >= ORDINARY_RUNS || passed.length === 0,
    async scan([position]) {
      const { draw, judgement: warm } = passed[position % passed.length];
      const judgement = await judgeOrdinarily(jury, target, warm, warm.outcome.hashSeed && 1000 + position);
      return isWrong(judgement) && judgement.doubt !== "undeclined"
        ? { position, found: { draw, judgement } }
        : undefined;
    },
  });
  return hit && { ...hit.found, cases: statistics.cases };
}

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
  const most = Math.min(QUICK.most, budget.cases - after);
  const count = countWithin(QUICK.seconds, await schedule.cost(trials), most);
  const rounds = (async function* () {
    yield* [...fromTests(tests), ...schedule.tiny()];
    yield* schedule.rounds(trials, true);
  })();
  let overruns = 0;
  const hit = await searchRounds(jury, rounds, {
    isNew: staysDistinct(),
    isOver: (position) => position >= count || overruns >= QUICK.overruns,
    async tryCase({ input }) {
      if (input.isBeyondReference || !(await accepts(jury, input))) return undefined;
      const outcome = await target.run(input, { seconds: QUICK.secondsEach });
      if (outcome.state !== "answered" && isLimit(outcome.state)) return void overruns++;
      const judgement = await decide(jury, input, outcome);
      return judgement.doubt === "undeclined" ? undefined : judgement;
    },
  });
  return hit && { ...hit.found, cases: after + hit.position + 1 };
}
