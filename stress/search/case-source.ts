/**
 * A hunt's inputs, one after another and none twice: the samples and saved ones first, and then those of a format or of
 * the user's generator. They are made in order, and by counts alone, so a seed gives the same ones on any number of lanes.
 */

import { hash } from "node:crypto";
import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import { InputError, UserError } from "../../foundation/errors.js";
import { Random } from "../../foundation/random.js";
import { toText } from "../../foundation/text.js";
import { type CaseSpace, nextInOpening, openingLength } from "../../generators/cases/sequence.js";
import type { Hints } from "../../generators/edits/mutations/mutation.js";
import { NoInputFits } from "../../generators/generate.js";
import { type Case, caseOfTest, type Test } from "../case.js";
import type { Settings } from "../hunt/options.js";
import type { Judge } from "../judge/judge.js";
import { readAnswer } from "../judge/output-text.js";
import { BrokenHelper } from "../judge/reference.js";
import { CapacityLearner } from "../judge/reference-capacity.js";
import type { UserGenerator } from "../programs/testlib.js";
import { AnswerHints } from "./answer-hints.js";
import { constantsIn } from "./constants.js";
import { FormatCases, type PlannedCase } from "./format-cases.js";

export type Source = "input" | "sample" | "saved" | "generated";

export interface SourcedCase extends PlannedCase {
  readonly source: Source;
}

interface Parts {
  readonly space?: CaseSpace;
  readonly samples: readonly Test[];
  readonly generator?: UserGenerator;
  readonly judge: Judge;
  /** The source of the target and of the reference. */
  readonly programs: string[];
}

/** The inputs on which helpers are tried, and from which a generator's habits are learned. */
const TRIAL_CASES = 64;
/** After so many repeats in a row, there are no new inputs to be had. */
const MAX_REPEATS = 3000;
const MAX_GENERATOR_REPEATS = 200;

export class CaseSource {
  readonly notes: string[] = [];
  /** What the validator turned away. */
  readonly refused: { position: number; reason?: string }[] = [];
  readonly isReplay: boolean;
  /** The samples and the saved inputs, or the one to replay. */
  readonly fixed: SourcedCase[];
  /** Present when cases are made from the format. */
  readonly formatCases?: FormatCases;
  /** It has no more to give. */
  hasEnded = false;
  /** Time is short, so the small cases between the larger ones of the opening are left out. */
  isHurried = false;
  /** The generator's seeds that have failed before. */
  private readonly savedSeeds: readonly number[];
  private readonly seen = new Set<string>();
  private readonly answers = new AnswerHints();
  private last: Promise<unknown> = Promise.resolve();
  private index: number;
  private hasMadeAny = false;

  constructor(
    private readonly parts: Parts,
    private readonly settings: Pick<
      Settings,
      "seed" | "input" | "answer" | "lastFailure" | "saved" | "savedSeeds" | "onNote" | "budget"
    >,
  ) {
    const { space, generator, judge } = parts;
    const { input, answer, seed, budget } = settings;
    const { index = 1, count = 1 } = budget.shard ?? {};
    const valid = (tests: readonly Pick<Test, "input" | "answer">[], source: Source): SourcedCase[] =>
      tests.flatMap((test) => {
        const known = caseOfTest(space?.format, test);
        return known && (space || source === "sample")
          ? { input: { ...known, isSample: source === "sample" }, source }
          : [];
      });
    const saved = (texts: readonly (string | Uint8Array)[]): SourcedCase[] =>
      valid(this.knowsRules ? texts.map((text) => ({ input: text })) : [], "saved");
    // A saved input may have been shrunk past a rule that only the generator knows.
    const known = [
      ...saved(settings.lastFailure === undefined ? [] : [settings.lastFailure]),
      ...valid(parts.samples, "sample"),
      ...saved(settings.saved),
    ];
    this.isReplay = input !== undefined;
    this.savedSeeds = generator ? settings.savedSeeds : [];
    this.index = index - 1;
    this.fixed =
      input === undefined
        ? known.filter((_, at) => at % count === index - 1)
        : [
            {
              input: this.read(input, { answer: answer === undefined ? undefined : readAnswer(answer) }),
              source: "input",
            },
          ];
    for (const other of known) this.isNew(other.input);
    if (!space || generator) return;

    const { reference } = judge.parts;
    const learner =
      reference?.isFast === false
        ? new CapacityLearner(space, reference, (sample) => judge.accepts(sample))
        : undefined;
    this.formatCases = new FormatCases(
      space,
      seed,
      known.map((other) => other.input),
      constantsIn(parts.programs),
      learner,
      budget.shard,
    );
  }

  /** False with a generator and no validator: an input that we make up may then break a rule. */
  get knowsRules(): boolean {
    return !this.parts.generator || Boolean(this.parts.judge.parts.validator);
  }

  /** Whether every shape has been made at the largest size, where there are shapes. */
  get isPastOpening(): boolean {
    return (
      this.isReplay ||
      this.hasEnded ||
      !this.formatCases ||
      (this.index >= openingLength(this.formatCases.space) && this.formatCases.postponed.length === 0)
    );
  }

  /** It must be asked for each position in turn, and be told how each one went. There is none past the end. */
  at(position: number): Promise<SourcedCase | undefined> {
    this.answers.expect(position);
    const made = this.last.then(() => this.fixed[position] ?? this.next(position));
    this.last = made.catch(() => {});
    return made;
  }

  noteOutcome(position: number, answer?: Buffer): void {
    this.answers.note(position, answer);
  }

  /** Whether the validator, if there is one, lets a case through. */
  async admits(position: number, { input, source }: SourcedCase): Promise<boolean> {
    const decision = await this.parts.judge.parts.validator?.(input);
    if (decision?.state !== "rejected") return true;
    if (source === "input") throw new UserError(`the validator refuses this input\n${decision.reason}`);
    if (source === "sample")
      throw new BrokenHelper("the validator refuses a sample", decision.reason, input.text);
    if (input.generatorSeed !== undefined)
      throw invalid(input.generatorSeed, input.text, decision.reason || "the validator refuses it");
    this.refused.push({ position, reason: decision.reason });
    return false;
  }

  /** Valid inputs, small ones where there is a choice, that do not count as cases of the hunt. */
  async *trialInputs(count = TRIAL_CASES): AsyncGenerator<Case, void> {
    const { generator, judge } = this.parts;
    if (this.isReplay) yield this.fixed[0].input;
    for (let index = 0; index < count && (generator || this.formatCases); index++) {
      const input = await (this.formatCases?.tiny(index) ?? this.fromGenerator(index));
      if (await judge.accepts(input)) yield input;
    }
  }

  /** A generator that ignores its seed either repeats itself, or cannot be replayed. */
  async testGenerator(): Promise<void> {
    const { generator } = this.parts;
    if (!generator || this.isReplay) return;
    const [first, again, ...others] = await Promise.all(
      [1, 1, 2, 3, 4, 5, 6, 7].map((seed, at) => generator(seed, at === 0)),
    );
    const ignores = "the generator ignores the seed that it is given as an argument";
    if (first !== again) this.notes.push(`${ignores}: one seed gave two different inputs`);
    else if (others.every((text) => text === first))
      this.notes.push(`${ignores}: seven seeds gave one and the same input`);
  }

  private async next(position: number): Promise<SourcedCase | undefined> {
    const { formatCases } = this;
    const answers = await this.answers.at(position);
    const step = this.settings.budget.shard?.count ?? 1;
    for (let repeats = 0; !this.hasEnded && !this.isReplay; repeats++) {
      const isSkipped =
        this.isHurried && formatCases && nextInOpening(formatCases.space, this.index) !== this.index;
      const { index } = this;
      this.index += step;
      const made = isSkipped ? undefined : await this.make(index, answers);
      this.hasEnded =
        Boolean(formatCases?.isExhausted) || repeats > (formatCases ? MAX_REPEATS : MAX_GENERATOR_REPEATS);
      if (made && this.isNew(made.input))
        return { ...made, source: index < this.savedSeeds.length ? "saved" : "generated" };
    }
    this.hasEnded = true;
    return undefined;
  }

  private async make(index: number, answers: Hints): Promise<PlannedCase | undefined> {
    try {
      // A count of cases could run out before the postponed ones came. A time that the user gave does not wait for them.
      const { cases, finishesOpening } = this.settings.budget;
      const mayPostpone = !(this.isHurried && finishesOpening) && !Number.isFinite(cases);
      const made = (await this.formatCases?.at(index, answers, mayPostpone)) ?? {
        input: await this.fromGenerator(index),
      };
      this.hasMadeAny = true;
      return made;
    } catch (error) {
      // The rules may leave no room just this once.
      if (error instanceof NoInputFits && this.hasMadeAny) return undefined;
      throw error;
    }
  }

  private isNew({ text }: Case): boolean {
    return this.seen.size < this.seen.add(text.length < 28 ? text : hash("sha1", text, "base64")).size;
  }

  private async fromGenerator(index: number): Promise<Case> {
    const seed = this.savedSeeds[index] ?? new Random(`${this.settings.seed}/${index}`).below(2 ** 31);
    const text = (await this.parts.generator?.(seed)) ?? "";
    try {
      return this.read(text, { generatorSeed: seed });
    } catch (error) {
      throw error instanceof InputError ? invalid(seed, text, error.message) : error;
    }
  }

  private read(source: string | Uint8Array, origin: Pick<Case, "answer" | "generatorSeed">): Case {
    const format = this.parts.space?.format;
    if (!format) return { ...origin, text: toText(source).replace(/\r\n?/g, "\n") };
    const table = readInput(format, source, this.settings.onNote);
    return { ...origin, table, text: printInput(format, table) };
  }
}

function invalid(seed: number, text: string, why: string): BrokenHelper {
  return new BrokenHelper(`the generator's input for seed ${seed} is not valid: ${why}`, "", text);
}
