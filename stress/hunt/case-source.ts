/** Where a hunt's inputs come from: the samples and saved ones first, then a format or the user's generator. */

import type { Capacity } from "../../generators/cases/capacity.js";
import {
  type CaseSpace,
  generateCase,
  openingLength,
  type Plan,
  planCase,
  TINY_CASES,
} from "../../generators/cases/sequence.js";
import { NoInputFits } from "../../generators/generate.js";
import { InputError, UserError } from "../../problems/errors.js";
import { printInput } from "../../problems/format/io/print.js";
import { readInput } from "../../problems/format/io/read.js";
import { Random } from "../../problems/random.js";
import { toText } from "../../problems/text.js";
import { type Case, readIfValid, TableCase } from "../case.js";
import type { Judge } from "../judge/judge.js";
import { readAnswer } from "../judge/output-text.js";
import { BrokenHelper } from "../judge/reference.js";
import { CapacityLearner } from "../judge/reference-capacity.js";
import { positionsBelow } from "../search.js";
import type { Settings } from "./options.js";

export interface PlannedCase {
  readonly input: Case;
  /** Present when it was made from the format. */
  readonly plan?: Plan;
}

export type Source = "input" | "sample" | "saved" | "generated";

interface Parts {
  readonly space?: CaseSpace;
  readonly samples: readonly string[];
  readonly generator?: (seed: number) => Promise<string>;
  readonly judge: Judge;
}

/** With a reference that cannot take large values, one small case in this many has them anyway. */
const FULL_RANGE_EVERY = 7;
/** The inputs on which helpers are tried, and from which a generator's habits are learned. */
const TRIAL_CASES = 64;

export class CaseSource {
  readonly notes: string[] = [];
  /** What the validator turned away. */
  readonly refused: { position: number; reason?: string }[] = [];
  readonly isReplay: boolean;
  /** The largest cases: how many were planned, and why those that came out smaller did. */
  private readonly largest = { planned: 0, smaller: [] as { line?: number }[] };
  /** The positions for which no input was found. */
  private readonly skipped: number[] = [];
  private readonly samples: number;
  private readonly fixed: Case[];
  /** The generator's seeds that have failed before. */
  private readonly savedSeeds: readonly number[];
  /** Present when cases are made from the format. */
  private readonly space?: CaseSpace;
  private readonly learner?: CapacityLearner;

  constructor(
    private readonly parts: Parts,
    private readonly settings: Pick<
      Settings,
      "seed" | "input" | "answer" | "saved" | "savedSeeds" | "onNote" | "budget"
    >,
  ) {
    const { space, generator, judge } = parts;
    const { input, answer } = settings;
    // A saved input may have been shrunk past a rule that only the generator knows.
    const saved = this.knowsRules ? settings.saved : [];
    this.savedSeeds = generator ? settings.savedSeeds : [];
    const valid = (texts: readonly (string | Uint8Array)[]): Case[] =>
      texts.flatMap((text) => (space && readIfValid(space.format, text)) ?? []);
    const samples = valid(parts.samples);
    this.isReplay = input !== undefined;
    this.samples = samples.length;
    this.fixed =
      input === undefined
        ? [...samples, ...valid(saved)]
        : [this.read(input, { answer: answer === undefined ? undefined : readAnswer(answer) })];
    if (!space || generator || this.isReplay) return;

    this.space = space;
    const { reference } = judge.parts;
    if (reference?.isFast === false)
      this.learner = new CapacityLearner(space, reference, (sample) => judge.accepts(sample));
  }

  /** False with a generator and no validator: an input that we make up may then break a rule. */
  get knowsRules(): boolean {
    return !this.parts.generator || Boolean(this.parts.judge.parts.validator);
  }

  /** The position of the first generated case. */
  get firstGenerated(): number {
    return this.fixed.length;
  }

  /** The position by which every shape has run at the largest size. */
  get endOfOpening(): number {
    return this.fixed.length + (this.space ? openingLength(this.space) : 0);
  }

  /** Present where none of the largest cases could be made at its full size. */
  get shortfall(): { line?: number } | undefined {
    const { planned, smaller } = this.largest;
    return smaller.length >= planned ? smaller[0] : undefined;
  }

  /** The names that the reference cannot take whole. */
  get referenceLimits(): Capacity {
    return this.learner?.limits ?? new Map();
  }

  /** Whether so many cases take a hunt through its opening. */
  hasReachedLargest(cases: number): boolean {
    return !this.space || cases >= this.triedUpTo(this.endOfOpening - 1);
  }

  sourceOf(position: number): Source {
    if (this.isReplay) return "input";
    return position < this.samples
      ? "sample"
      : position < this.fixed.length + this.savedSeeds.length
        ? "saved"
        : "generated";
  }

  /** Lanes run on past a failure, so this goes by position, which is the same for any number of them. */
  triedUpTo(position: number): number {
    const refused = [...this.refused.map((other) => other.position), ...this.skipped].filter(
      (other) => other < position,
    );
    return positionsBelow(position + 1, this.settings.budget.shard) - refused.length;
  }

  /** There is none where the validator refuses it, or where the rules have left no room this once. */
  async at(position: number): Promise<PlannedCase | undefined> {
    const index = position - this.fixed.length;
    if (index >= 0 && !this.space) return { input: await this.fromGenerator(index) };
    let planned: PlannedCase;
    try {
      planned =
        this.space && index >= 0 ? await this.fromFormat(this.space, index) : { input: this.fixed[position] };
    } catch (error) {
      if (!(error instanceof NoInputFits) || index === 0) throw error;
      this.skipped.push(position);
      return undefined;
    }
    const decision = await this.parts.judge.parts.validator?.(planned.input);
    if (decision?.state !== "rejected") return planned;
    if (this.isReplay) throw new UserError(`the validator refuses this input\n${decision.reason}`);
    if (position < this.samples)
      throw new BrokenHelper("the validator refuses a sample", decision.reason, planned.input.text);
    this.refused.push({ position, reason: decision.reason });
    return undefined;
  }

  /** Valid inputs, small ones where there is a choice, that do not count as cases of the hunt. */
  async *trialInputs(): AsyncGenerator<Case> {
    const { space, generator, judge } = this.parts;
    if (this.isReplay) yield this.fixed[0];
    for (let index = 0; index < TRIAL_CASES && (generator || space); index++) {
      const input = space && !generator ? await this.tinyCase(space, index) : await this.fromGenerator(index);
      if (generator || (await judge.accepts(input))) yield input;
    }
  }

  /** A generator that ignores its seed either repeats itself, or cannot be replayed. */
  async testGenerator(): Promise<void> {
    const { generator } = this.parts;
    if (!generator || this.isReplay) return;
    const [first, again, ...others] = await Promise.all([1, 1, 2, 3, 4, 5, 6, 7].map(generator));
    const ignores = "the generator ignores its seed, its first argument";
    if (first !== again) this.notes.push(`${ignores}: one seed gave two different inputs`);
    else if (others.every((text) => text === first))
      this.notes.push(`${ignores}: seven seeds gave one and the same input`);
  }

  private async tinyCase(space: CaseSpace, index: number): Promise<Case> {
    const [capacity] = (await this.learner?.ofSmallCases()) ?? [];
    return new TableCase(
      space.format,
      generateCase(space, index, planCase(space, index % TINY_CASES), { capacity }),
    );
  }

  private async fromFormat(space: CaseSpace, index: number): Promise<PlannedCase> {
    const { learner } = this;
    const plan = planCase(space, index);
    if (plan.tier === "largest") this.largest.planned++;
    const onSmaller = (line?: number): void => {
      if (plan.tier === "largest") this.largest.smaller.push({ line });
    };
    const make = (from: Plan, capacity?: Capacity, isBeyond?: boolean): PlannedCase => ({
      input: new TableCase(
        space.format,
        generateCase(space, this.settings.seed, from, { capacity, onSmaller }),
        isBeyond,
      ),
      plan: from,
    });
    if (!learner) return make(plan);
    if (plan.tier === "largest") return make(plan, undefined, !(await learner.managesLargest()));

    const capacities = await (plan.tier === "medium" ? learner.ofLargeCases() : learner.ofSmallCases());
    const capacity = capacities[index % capacities.length];
    const isOpening = index < openingLength(space);
    const limitsValues = [...capacity.keys()].some(({ role }) => role === "value");
    if (limitsValues && !isOpening && index % FULL_RANGE_EVERY === 0) return make(plan, undefined, true);
    // The largest that the reference can answer take the place of the medium cases of the opening.
    return make(
      isOpening && plan.tier === "medium" && capacity.size > 0 ? { ...plan, tier: "largest" } : plan,
      capacity,
    );
  }

  private async fromGenerator(index: number): Promise<Case> {
    const seed = this.savedSeeds[index] ?? new Random(`${this.settings.seed}/${index}`).below(2 ** 31);
    const text = (await this.parts.generator?.(seed)) ?? "";
    const invalid = (why: string): BrokenHelper =>
      new BrokenHelper(`the generator's input for seed ${seed} is not valid: ${why}`, "", text);
    try {
      const input = this.read(text, { generatorSeed: seed });
      const decision = await this.parts.judge.parts.validator?.(input);
      if (decision?.state === "rejected") throw invalid(decision.reason || "the validator refuses it");
      return input;
    } catch (error) {
      throw error instanceof InputError ? invalid(error.message) : error;
    }
  }

  private read(source: string | Uint8Array, origin: Pick<Case, "answer" | "generatorSeed">): Case {
    const format = this.parts.space?.format;
    if (!format) return { ...origin, text: toText(source).replace(/\r\n?/g, "\n") };
    const table = readInput(format, source, this.settings.onNote);
    return { ...origin, table, text: printInput(format, table) };
  }
}
