/** Small edits of an accepted submission stand for the mistakes that contestants will make. Those that few tests kill are hunted. */

import { largestValue } from "../../format/measure.js";
import { sizeFields } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { type Case, readIfValid } from "../../generators/case.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { MEDIUM_ROOM } from "../../generators/cases/sequence.js";
import type { Hints } from "../../generators/edits/mutations/mutation.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { accepts, type Jury } from "../../judge/jury.js";
import type { Submission } from "../../judge/package.js";
import { type Edit, hunksOf } from "../../judge/programs/mutations/edit.js";
import { vocabularyOf } from "../../stress/constants.js";
import { huntingOf } from "../../stress/hunting.js";
import { Editor } from "../../stress/mutants/editor.js";
import type { Strategy } from "../../stress/search/rounds.js";
import { combining, drawing, mutating } from "../../stress/search/strategies.js";
import { type LoadedTest, PATIENT_SECONDS } from "../package-judge.js";
import { withAnswers } from "../verify.js";
import { EditJudge } from "./edit-judge.js";
import type { Strengthening } from "./strengthening.js";
import type { Purpose } from "./test-set.js";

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
}

const MOST_EDITS = 300;
const ROUNDS = 50;
/** Every edit runs on an input. So one is left out that is larger, or on which the program as it is takes or prints more. */
const CHEAP = { bytes: 30_000, size: MEDIUM_ROOM, seconds: 0.1 };
const ANY_COST = { bytes: Number.POSITIVE_INFINITY, seconds: PATIENT_SECONDS };
/** A program that starts within this is as quick as any. */
const START_UP = { seconds: 0.003, runs: 3 };
/** A real mistake only resembles an edit, so an edit should die on several tests, while the package has fewer than `tests`. */
const SPARE = { kills: 3, tests: 54 };
/** An edit is hunted until there are so many inputs to choose from. */
const ENOUGH_KILLERS = 6;

/** An input, and the hunted edits that it kills. */
interface Killer {
  readonly text: string;
  readonly edits: readonly Edit[];
}

/** The clock is started once the edits are built. */
export async function killMistakes(
  strengthening: Strengthening,
  startClock: () => () => boolean,
  warn: (warning: Warning) => void,
): Promise<MistakeStudy | undefined> {
  const { packageJudge, problem, onProgress } = strengthening;
  onProgress?.({ phase: "building the mutants" });
  const jury = await packageJudge.jury();
  for (const submission of await quickestFirst(strengthening)) {
    const runner = await packageJudge.runnerOf(submission);
    const hunting = await huntingOf(jury, runner);
    const runs = await (await Editor.of(runner, vocabularyOf(hunting, problem.judgeFormat), warn))?.runs();
    if (!runs) continue;
    const edits = runs.edits.slice(0, MOST_EDITS);
    const hunt = new MistakeHunt(strengthening, jury, new EditJudge(jury, runs), edits, startClock());
    return { submission: submission.name, edits: edits.length, mistakes: await hunt.run(hunting.constants) };
  }
  return undefined;
}

/** What it costs to start one is paid for every edit on every input. The cost is a power of four, so that noise seldom changes the order. */
async function quickestFirst({ packageJudge, tests }: Strengthening): Promise<Submission[]> {
  const smallest = tests.all
    .sort((a, b) => a.bytes - b.bytes)
    .at(0)
    ?.read();
  const costs = new Map<Submission, number>();
  for (const submission of tests.accepted.filter(({ name }) => !tests.dissents.has(name))) {
    const runner = await packageJudge.runnerOf(submission);
    let least = CHEAP.seconds;
    for (let run = 0; smallest && run < START_UP.runs; run++)
      least = Math.min(least, (await runner.run(smallest)).seconds ?? least);
    costs.set(submission, Math.ceil(Math.log2(Math.max(1, least / START_UP.seconds)) / 2));
  }
  return [...costs].sort((a, b) => a[1] - b[1]).map(([submission]) => submission);
}

class MistakeHunt {
  /** How many of the package's tests kill each edit. */
  private readonly kills = new Tally();
  private readonly killers: Killer[] = [];
  /** The small tests and the killers. What is near to them is mostly valid, and reaches the same corners. */
  private readonly starts: Table[] = [];

  constructor(
    private readonly strengthening: Strengthening,
    private readonly jury: Jury,
    private readonly judge: EditJudge,
    private readonly edits: readonly Edit[],
    private readonly isOutOfTime: () => boolean,
  ) {}

  /** Most edits are either plainly wrong or harmless. So the small tests come first, and the large ones only for those shown to be wrong. */
  async run(hints: Hints): Promise<Mistake[]> {
    const { packageJudge, tests, onProgress } = this.strengthening;
    const { judge, kills } = this;
    const distinct = [...new Map(tests.all.map((test) => [test.digest, test])).values()];
    const costly: LoadedTest[] = [];
    onProgress?.({ phase: "testing the mutants" });
    for (const test of await withAnswers(
      packageJudge,
      distinct.sort((a, b) => a.bytes - b.bytes),
      tests.accepted,
    )) {
      const killed =
        test.bytes <= CHEAP.bytes && (await this.tryOut(test.read(), kills.below(SPARE.kills, this.edits)));
      if (killed) kills.count(killed);
      else costly.push(test);
      if (this.isOutOfTime()) return [];
    }

    await this.hunt(kills.below(SPARE.kills, this.edits), hints);
    const wrong = this.edits.filter(
      (edit) => !judge.overrun.has(edit) && this.killers.some(({ edits }) => edits.includes(edit)),
    );
    onProgress?.({ phase: "confirming the mutants" });
    for (const test of costly) {
      const alive = kills.below(1, wrong);
      if (alive.length > 0) kills.count((await judge.killedBy(test.read(), alive, ANY_COST)) ?? []);
    }
    const mistakes = kills.below(1, wrong).filter((edit) => !judge.overrun.has(edit));
    const killerOf = await this.cover(mistakes, 1, () => true);
    await this.cover(wrong, SPARE.kills, () => tests.all.length < SPARE.tests);
    return mistakes.map((edit) => ({ ...described(edit), test: killerOf.get(edit) ?? null }));
  }

  /** Gives nothing for an input that is not cheap. */
  private async tryOut(input: Case, edits: readonly Edit[]): Promise<Edit[] | undefined> {
    const { judgeFormat: format } = this.strengthening.problem;
    const table = input.table ?? readIfValid(format, input.text)?.table;
    if (!table || sizeFields(format).some((size) => (largestValue(table, size) ?? 0n) > CHEAP.size))
      return undefined;
    const killed = await this.judge.killedBy(input, edits, CHEAP);
    if (killed?.length) this.starts.push(table);
    return killed;
  }

  private async hunt(edits: readonly Edit[], hints: Hints): Promise<void> {
    const found = new Tally();
    const seen = new Set<string>();
    for await (const input of this.inputs(hints)) {
      if (input.text.length > CHEAP.bytes || seen.size === seen.add(input.text).size) continue;
      const killed =
        (await accepts(this.jury, input)) && (await this.tryOut(input, found.below(ENOUGH_KILLERS, edits)));
      if (!killed || killed.length === 0) continue;
      found.count(killed);
      this.killers.push({ text: input.text, edits: killed });
    }
  }

  private async *inputs(hints: Hints): AsyncGenerator<Case> {
    const { problem, seed, onProgress } = this.strengthening;
    const { judgeFormat: format, shapes } = problem;
    const sampler = new Sampler({ format, shapes }, `${seed}/mistakes`);
    const cheapSizes = new Map(sizeFields(format).map((size) => [size, CHEAP.size]));
    const shares: [Strategy, number][] = [
      [drawing("tiny", sampler, "tiny"), 1],
      [drawing("medium", sampler.fork("medium", [cheapSizes]), "medium"), 1],
      [combining("combined", sampler.fork("combined"), "small"), 1],
      [drawing("small", sampler.fork("small"), "small"), 3],
      [mutating("mutated known", sampler.fork("known"), { hints, starts: this.starts }), 3],
    ];
    for (let done = 0; done < ROUNDS; done++) {
      onProgress?.({ phase: "hunting the mutants", done, total: ROUNDS });
      for (const [strategy, share] of shares)
        for (let turn = done * share; turn < (done + 1) * share; turn++) {
          if (this.isOutOfTime()) return;
          const draw = await strategy.next(turn);
          if (draw) yield draw.input;
        }
    }
  }

  /** Greedily adds the input that does the most for the edits with fewer kills than are wanted. Gives the last new test that kills each. */
  private async cover(
    edits: readonly Edit[],
    wanted: number,
    hasRoom: () => boolean,
  ): Promise<Map<Edit, string>> {
    const { tests } = this.strengthening;
    const { kills, killers } = this;
    const killerOf = new Map<Edit, string>();
    const helped = (killer: Killer): Edit[] =>
      kills.below(wanted, killer.edits).filter((edit) => edits.includes(edit));
    while (killers.length > 0 && hasRoom()) {
      const [best] = killers.sort((a, b) => helped(b).length - helped(a).length);
      const [first] = helped(best);
      if (!first) break;
      killers.shift();
      if (!(await tests.add(best.text, purposeOf(first, wanted === 1)))) continue;
      for (const edit of helped(best)) killerOf.set(edit, tests.added[tests.added.length - 1].name);
      kills.count(best.edits);
    }
    return killerOf;
  }
}

class Tally {
  private readonly counts = new Map<Edit, number>();

  count(edits: readonly Edit[]): void {
    for (const edit of edits) this.counts.set(edit, (this.counts.get(edit) ?? 0) + 1);
  }

  below(count: number, edits: readonly Edit[]): Edit[] {
    return edits.filter((edit) => (this.counts.get(edit) ?? 0) < count);
  }
}

function described(edit: Edit): Omit<Mistake, "test"> {
  const [{ line, removed, added }] = hunksOf(edit);
  const [source, edited] = [removed, added].map((lines) => lines.map((text) => text.trim()).join(" "));
  return { line, source, edited };
}

function purposeOf(edit: Edit, isOnlyKiller: boolean): Purpose {
  const { line, source, edited } = described(edit);
  return {
    name: `${isOnlyKiller ? "kills-edit" : "corner"}-of-line-${line}`,
    text: `An accepted submission fails on it with \`${edited}\` in the place of \`${source}\`, on line ${line}.`,
  };
}
