/** Mutants of an accepted submission stand for the mistakes that contestants will make. Those that few tests kill are hunted. */

import { sizeFields } from "../../format/model.js";
import type { Hints } from "../../generators/edits/mutations/mutation.js";
import type { Submission } from "../../judge/package.js";
import { hunksOf, type Mutant } from "../../judge/programs/mutations/mutant.js";
import { vocabularyOf } from "../../stress/constants.js";
import { huntingOf } from "../../stress/hunting.js";
import { MutantJudge } from "../../stress/mutants/mutant-judge.js";
import { mutatorOf } from "../../stress/mutants/mutator.js";
import { type Objective, search } from "../../stress/search/search.js";
import {
  combining,
  type Draw,
  drawing,
  inShares,
  mutating,
  type Strategy,
} from "../../stress/search/strategies.js";
import { letsThrough } from "../judge-trials.js";
import { type LoadedTest, smallestFirst } from "../loaded-test.js";
import { CHEAP, KillCounts, MutantTrials } from "./mutant-trials.js";
import { inRounds } from "./sources.js";
import type { Strengthening } from "./strengthening.js";
import type { Purpose } from "./test-set.js";
import type { Timetable } from "./timetable.js";

export interface Mistake {
  readonly line: number;
  readonly source: string;
  readonly edited: string;
  /** The new test that kills it. Null where none could be added. */
  readonly test: string | null;
}

export interface MistakeStudy {
  readonly submission: string;
  readonly edits: number;
  /** Those that pass every test that there was, and are wrong on some input. */
  readonly mistakes: Mistake[];
  /** Time ran out before it was known which are wrong and pass every test, so none is listed. */
  readonly isCut: boolean;
}

const MOST_MUTANTS = 300;
/** The rest of the time is for confirming the mutants on the large tests, and adding what kills them. */
const HUNTING_SHARE = 0.7;
const ROUNDS = 50;
/** In a round with no format. Many variations are not valid. */
const OWN_TURNS = 20;
/** On a large test, where each may run to its allowance, so many run between two looks at the clock. */
const AT_ONCE = 6;
/** A program that starts within this is as quick as any. */
const START_UP = { seconds: 0.003, runs: 3 };
/** A real mistake only resembles a mutant, so a mutant should die on several tests, while fewer than `tests` have been added. */
const SPARE = { kills: 5, tests: 24 };
/** A mutant is hunted until there are so many inputs to choose from. */
const ENOUGH_KILLERS = 8;

/** An input, and the hunted mutants that it kills. */
interface Killer {
  readonly text: string;
  readonly mutants: readonly Mutant[];
}

export async function killMistakes(
  strengthening: Strengthening,
  timetable: Timetable,
  hasSurvivors: boolean,
): Promise<MistakeStudy | undefined> {
  const { packageJudge, sources, onProgress } = strengthening;
  const skipped = hasSurvivors ? undefined : "survivors";
  const [isOver, isHuntOver] = [1, HUNTING_SHARE].map((share) => timetable.start("mistakes", skipped, share));
  if (isOver()) return undefined;
  onProgress?.({ phase: "building the mutants" });
  const [jury, format] = [await packageJudge.jury(), sources.problem?.judgeFormat];
  for (const submission of await quickestFirst(strengthening)) {
    const runner = await packageJudge.runnerOf(submission);
    const hunting = await huntingOf(jury, runner);
    const mutator = await mutatorOf(jury, runner, vocabularyOf(hunting, format), (warning) => {
      strengthening.noMutants = warning;
    });
    const runs = await mutator?.runs();
    if (!runs) continue;
    const mutants = runs.mutants.slice(0, MOST_MUTANTS);
    const trials = new MutantTrials(new MutantJudge(jury, runs), format);
    const hunt = new MistakeHunt(strengthening, trials, isOver, isHuntOver);
    const mistakes = await hunt.run(mutants, hunting.constants);
    return { submission: submission.name, edits: mutants.length, mistakes: mistakes ?? [], isCut: !mistakes };
  }
  return undefined;
}

/** What it costs to start one is paid for every mutant on every input. The cost is a power of four, so that noise seldom changes the order. */
async function quickestFirst({ packageJudge, consensus, tests }: Strengthening): Promise<Submission[]> {
  const smallest = smallestFirst(tests.all)[0].read();
  const costs = new Map<Submission, number>();
  for (const submission of consensus.accepted.filter(({ name }) => !consensus.dissents.has(name))) {
    const runner = await packageJudge.runnerOf(submission);
    let least = CHEAP.seconds;
    for (let run = 0; run < START_UP.runs; run++)
      least = Math.min(least, (await runner.run(smallest)).seconds ?? least);
    costs.set(submission, Math.ceil(Math.log2(Math.max(1, least / START_UP.seconds)) / 2));
  }
  return [...costs].sort((a, b) => a[1] - b[1]).map(([submission]) => submission);
}

class MistakeHunt {
  /** By the package's tests. */
  private readonly kills = new KillCounts();
  private readonly killers: Killer[] = [];

  constructor(
    private readonly strengthening: Strengthening,
    private readonly trials: MutantTrials,
    private readonly isOver: () => boolean,
    private readonly isHuntOver: () => boolean,
  ) {}

  /** Most mutants are either plainly wrong or harmless. So the small tests come first, and the large ones only for those shown to be wrong. */
  async run(mutants: readonly Mutant[], hints: Hints): Promise<Mistake[] | undefined> {
    const { packageJudge, consensus, tests, onProgress } = this.strengthening;
    const { kills, trials } = this;
    const distinct = smallestFirst([...new Map(tests.all.map((test) => [test.digest, test])).values()]);
    const costly: LoadedTest[] = [];
    onProgress?.({ phase: "testing the mutants" });
    for (const test of await packageJudge.withAnswers(distinct, consensus.accepted)) {
      const hunted = kills.below(SPARE.kills, mutants);
      const killed = test.bytes <= CHEAP.bytes && (await trials.killedCheaplyBy(test.read(), hunted));
      if (killed) kills.add(killed);
      else costly.push(test);
      if (this.isOver()) return undefined;
    }

    const isHuntWhole = await this.hunt(kills.below(SPARE.kills, mutants), hints);
    const wrong = trials
      .stillRun(mutants)
      .filter((one) => this.killers.some((own) => own.mutants.includes(one)));
    const isConfirmed = await this.confirm(wrong, costly);
    const mistakes = trials.stillRun(kills.below(1, wrong));
    const killerOf = await this.cover(mistakes, 1, () => true);
    const hasRoom = (): boolean => tests.purposesIn(tests.setting.secret).length < SPARE.tests;
    await this.cover(wrong, SPARE.kills, () => hasRoom() && !this.isOver());
    // One that a large test may still kill is not called a mistake that the tests miss.
    if (!isConfirmed) return undefined;
    // Finding none shows nothing where the search was cut short.
    if (mistakes.length === 0 && !isHuntWhole) return undefined;
    return mistakes.map((mutant) => ({ ...described(mutant), test: killerOf.get(mutant) ?? null }));
  }

  /** Says whether it got through all its rounds. */
  private async hunt(mutants: readonly Mutant[], hints: Hints): Promise<boolean> {
    const { packageJudge, tests, onProgress } = this.strengthening;
    const round = this.strategies(hints);
    const found = new KillCounts();
    const kill: Objective<Draw, never> = async ({ input }, done) => {
      onProgress?.({ phase: "hunting the mutants", done, total: ROUNDS * round.length });
      const { text, table } = input;
      if (text.length > CHEAP.bytes) return;
      if (!(await (table ? letsThrough(packageJudge, { text }) : tests.ifValid(text)))) return;
      const killed = (await this.trials.killedCheaplyBy(input, found.below(ENOUGH_KILLERS, mutants))) ?? [];
      found.add(killed);
      if (killed.length > 0) this.killers.push({ text, mutants: killed });
    };
    await search(inRounds(ROUNDS, round), kill, { isOver: this.isHuntOver });
    return !this.isHuntOver();
  }

  private strategies(hints: Hints): Strategy[] {
    const [{ sources }, { starts }] = [this.strengthening, this.trials];
    const own = sources.goesBeyondFormat ? sources.ownStrategies("mistakes", starts) : [];
    const sampler = sources.sampler("mistakes", this.isHuntOver);
    if (!sampler) return Array(OWN_TURNS).fill(own).flat();
    const cheapSizes = new Map(sizeFields(sampler.space.format).map((size) => [size, CHEAP.size]));
    const drawn = inShares(
      [drawing("tiny", sampler, "tiny"), 1],
      [drawing("medium", sampler.fork("medium", [cheapSizes]), "medium"), 1],
      [combining("combined", sampler.fork("combined"), "small"), 1],
      [drawing("small", sampler.fork("small"), "small"), 3],
      [mutating("mutated known", sampler.fork("known"), { hints, starts: this.trials.tables }), 3],
    );
    return [...drawn, ...own];
  }

  /** Runs the mutants that no test has killed yet on the costly tests. Says whether it got through them all. */
  private async confirm(mutants: readonly Mutant[], costly: readonly LoadedTest[]): Promise<boolean> {
    const { consensus, onProgress } = this.strengthening;
    onProgress?.({ phase: "confirming the mutants" });
    for (const test of costly) {
      const alive = this.trials.stillRun(this.kills.below(1, mutants));
      for (let at = 0; at < alive.length; at += AT_ONCE) {
        const some = alive.slice(at, at + AT_ONCE);
        const killed = !this.isOver() && (await this.trials.killedBy(test.read(), some, consensus.allowance));
        if (!killed) return false;
        this.kills.add(killed);
      }
    }
    return true;
  }

  /** Greedily adds the input that does the most for the mutants with fewer kills than are wanted. Gives the last new test that kills each. */
  private async cover(
    mutants: readonly Mutant[],
    wanted: number,
    hasRoom: () => boolean,
  ): Promise<Map<Mutant, string>> {
    const { tests } = this.strengthening;
    const { kills, killers } = this;
    const killerOf = new Map<Mutant, string>();
    const helped = (killer: Killer): Mutant[] =>
      kills.below(wanted, killer.mutants).filter((mutant) => mutants.includes(mutant));
    while (killers.length > 0 && hasRoom()) {
      const [best] = killers.sort((a, b) => helped(b).length - helped(a).length);
      const [first] = helped(best);
      if (!first) break;
      killers.shift();
      if (!(await tests.add(best.text, purposeOf(first, wanted === 1)))) continue;
      for (const mutant of helped(best)) killerOf.set(mutant, tests.added[tests.added.length - 1].name);
      kills.add(best.mutants);
    }
    return killerOf;
  }
}

function described(mutant: Mutant): Omit<Mistake, "test"> {
  const [{ line, removed, added }] = hunksOf(mutant);
  const [source, edited] = [removed, added].map((lines) => lines.map((text) => text.trim()).join(" "));
  return { line, source, edited };
}

function purposeOf(mutant: Mutant, isOnlyKiller: boolean): Purpose {
  const { line, source, edited } = described(mutant);
  return {
    name: `${isOnlyKiller ? "kills-edit" : "corner"}-of-line-${line}`,
    text: `It kills a mutant of an accepted submission, which has \`${edited}\` instead of \`${source}\`, on line ${line}.`,
  };
}
