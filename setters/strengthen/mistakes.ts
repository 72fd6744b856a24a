/** Small edits of an accepted submission stand for the mistakes that contestants will make. Those that pass every test are hunted. */

import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { inBatches } from "../../foundation/lanes.js";
import type { Case } from "../../generators/case.js";
import { Sampler } from "../../generators/cases/sampler.js";
import type { Tier } from "../../generators/cases/sequence.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, decide } from "../../judge/judge.js";
import { accepts, type Jury } from "../../judge/jury.js";
import type { EditRuns } from "../../programs/editors/edit-runs.js";
import { Editor } from "../../programs/editors/editor.js";
import { type Edit, hunksOf } from "../../programs/edits/edit.js";
import { vocabularyOf } from "../../stress/constants.js";
import { huntingOf } from "../../stress/hunting.js";
import { type ExaminedTest, PATIENT_SECONDS } from "../examiner.js";
import { withAnswers } from "../verify.js";
import type { Strengthening } from "./strengthening.js";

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
const INPUTS: [Tier, number][] = [
  ["tiny", 24],
  ["small", 160],
  ["medium", 40],
];
const MAX_HUNTED_BYTES = 30_000;
/** Every edit runs on an input, so one is left out on which the program as it is takes longer. */
const MAX_SECONDS = 0.1;
/** An edit gets this much more time than the program needs as it is. */
const ALLOWANCE = { factor: 10, seconds: 0.02 };
const BATCH = 16;

/** An input and its right answer. */
interface Trial {
  readonly input: Case;
  readonly seconds: number;
}

export async function killMistakes(
  strengthening: Strengthening,
  isOutOfTime: () => boolean,
): Promise<MistakeStudy | undefined> {
  const { examiner, problem, tests, onProgress } = strengthening;
  onProgress?.({ phase: "building the edits" });
  const jury = await examiner.jury();
  for (const submission of tests.accepted.filter(({ name }) => !tests.dissents.has(name))) {
    const runner = await examiner.runnerOf(submission);
    const runs = await (
      await Editor.of(runner, vocabularyOf(await huntingOf(jury, runner), problem.judgeFormat))
    )?.runs();
    if (!runs) continue;
    const edits = runs.edits.slice(0, MOST_EDITS);
    const mistakes = await new MistakeHunt(strengthening, jury, runs, isOutOfTime).run(edits);
    return { submission: submission.name, edits: edits.length, mistakes };
  }
  return undefined;
}

class MistakeHunt {
  /** An edit that overruns may be endless, or only slower. It is left out, since no test would show which. */
  private readonly overrun = new Set<Edit>();

  constructor(
    private readonly strengthening: Strengthening,
    private readonly jury: Jury,
    private readonly runs: EditRuns,
    private readonly isOutOfTime: () => boolean,
  ) {}

  /** Most edits are either plainly wrong or harmless. So the small tests come first, and the large ones only for those shown to be wrong. */
  async run(edits: readonly Edit[]): Promise<Mistake[]> {
    const { examiner, tests, onProgress } = this.strengthening;
    const distinct = [...new Map(tests.all.map((test) => [test.digest, test])).values()].sort(
      (a, b) => a.bytes - b.bytes,
    );
    const given = await withAnswers(examiner, distinct, tests.accepted);
    const later: ExaminedTest[] = [];
    let alive = edits;
    onProgress?.({ phase: "testing the edits" });
    for (const test of given) {
      const trial = test.bytes <= MAX_HUNTED_BYTES && (await this.trialOf(test.read(), MAX_SECONDS));
      if (trial) alive = this.without(alive, await this.killedBy(trial, alive));
      else later.push(test);
      if (this.isOutOfTime()) return [];
    }

    const killers: Trial[] = [];
    let wrong: readonly Edit[] = [];
    for await (const trial of this.trials()) {
      const killed = await this.killedBy(trial, alive);
      if (killed.length > 0) killers.push(trial);
      [alive, wrong] = [this.without(alive, killed), [...wrong, ...killed]];
    }
    onProgress?.({ phase: "confirming the edits" });
    for (const test of later) {
      const trial = wrong.length > 0 && (await this.trialOf(test.read(), PATIENT_SECONDS));
      if (trial) wrong = this.without(wrong, await this.killedBy(trial, wrong));
    }
    return this.cover(wrong, killers);
  }

  /** Greedily, the input that kills the most of those that are left. */
  private async cover(wrong: readonly Edit[], killers: Trial[]): Promise<Mistake[]> {
    const { tests } = this.strengthening;
    const kills: { trial: Trial; edits: readonly Edit[] }[] = [];
    for (const trial of killers) kills.push({ trial, edits: await this.killedBy(trial, wrong) });
    const killerOf = new Map<Edit, string>();
    const left = (edits: readonly Edit[]): Edit[] => edits.filter((edit) => !killerOf.has(edit));
    const described = (edit: Edit): Mistake => {
      const [{ line, removed, added }] = hunksOf(edit);
      const [source, edited] = [removed, added].map((lines) => lines.map((text) => text.trim()).join(" "));
      return { line, source, edited, test: killerOf.get(edit) ?? null };
    };
    while (kills.length > 0) {
      const [{ trial, edits }] = kills
        .sort((a, b) => left(b.edits).length - left(a.edits).length)
        .splice(0, 1);
      if (left(edits).length === 0) break;
      const { line, source, edited } = described(left(edits)[0]);
      const purpose = {
        name: `kills-edit-of-line-${line}`,
        text: `An accepted submission fails on it with \`${edited}\` in the place of \`${source}\`, on line ${line}.`,
      };
      if (await tests.add(trial.input.text, purpose))
        for (const edit of left(edits)) killerOf.set(edit, tests.added[tests.added.length - 1].name);
    }
    return wrong.map(described);
  }

  private async *trials(): AsyncGenerator<Trial> {
    const { problem, seed, onProgress } = this.strengthening;
    const sampler = new Sampler({ format: problem.judgeFormat, shapes: problem.shapes }, `${seed}/mistakes`);
    const turns = INPUTS.flatMap(([tier, count]) =>
      Array.from({ length: count }, (_, turn) => ({ tier, turn, order: turn / count })),
    );
    const seen = new Set<string>();
    for (const [done, { tier, turn }] of turns.sort((a, b) => a.order - b.order).entries()) {
      if (this.isOutOfTime()) return;
      onProgress?.({ phase: "hunting the edits", done, total: turns.length });
      const input = sampler.tryToDraw(tier, turn);
      if (!input || input.text.length > MAX_HUNTED_BYTES || seen.has(input.text)) continue;
      seen.add(input.text);
      const trial =
        (await accepts(this.jury, input)) && (await this.trialOf({ text: input.text }, MAX_SECONDS));
      if (trial) yield trial;
    }
  }

  /** An input with no answer gets that of the program as it is. */
  private async trialOf(input: Case, most: number): Promise<Trial | undefined> {
    const [{ output, seconds = most }] = await this.runs.run([undefined], input.text, most);
    return output && { input: { ...input, answer: input.answer ?? output }, seconds };
  }

  private async killedBy({ input, seconds }: Trial, edits: readonly Edit[]): Promise<Edit[]> {
    const killed = new Set<Edit>();
    // Many edits give one and the same output, and a checker is slow to ask.
    const verdicts = new Map<string, Promise<boolean>>();
    const isWrongAnswer = async (output: Buffer): Promise<boolean> => {
      if (input.answer?.equals(output)) return false;
      const key = hash("sha1", output);
      if (!verdicts.has(key))
        verdicts.set(
          key,
          unlessHelperBreaks(() => decide(this.jury, input, answered(output))).then(
            (judgement) => judgement?.verdict !== "pass",
          ),
        );
      return verdicts.get(key) ?? true;
    };
    await inBatches(edits, BATCH, availableParallelism(), async (batch) => {
      const runs = await this.runs.run(batch, input.text, ALLOWANCE.factor * seconds + ALLOWANCE.seconds);
      for (const [at, run] of runs.entries())
        if (run.seconds === undefined) this.overrun.add(batch[at]);
        else if (!run.output || (await isWrongAnswer(run.output))) killed.add(batch[at]);
    });
    return edits.filter((edit) => killed.has(edit));
  }

  private without(edits: readonly Edit[], killed: readonly Edit[]): readonly Edit[] {
    return edits.filter((edit) => !killed.includes(edit) && !this.overrun.has(edit));
  }
}
