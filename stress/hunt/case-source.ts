/** Where a hunt's inputs come from: the samples and saved ones first, then a format or the user's generator. */

import {
  type Capacity,
  type CaseSpace,
  generateCase,
  openingLength,
  type Plan,
  planCase,
  TINY_CASES,
} from "../../generators/cases/sequence.js";
import { InputError, UserError } from "../../problems/errors.js";
import { readInput } from "../../problems/format/io/read.js";
import { Random } from "../../problems/random.js";
import { toText } from "../../problems/text.js";
import { type Case, readIfValid, TableCase } from "../case.js";
import type { Judge } from "../judge/judge.js";
import { BrokenHelper } from "../judge/reference.js";
import { CapacityLearner, type LearnedCapacity } from "../judge/reference-capacity.js";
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

export class CaseSource {
  readonly notes: string[] = [];
  /** What the validator turned away. */
  readonly refused: { position: number; reason?: string }[] = [];
  readonly isReplay: boolean;
  private readonly samples: number;
  private readonly fixed: Case[];
  /** Present when cases are made from the format. */
  private readonly space?: CaseSpace;
  private readonly learner?: CapacityLearner;

  constructor(
    private readonly parts: Parts,
    private readonly settings: Pick<Settings, "seed" | "input" | "saved" | "onNote" | "budget">,
  ) {
    const { space, generator, judge } = parts;
    const { input, saved } = settings;
    const valid = (texts: readonly (string | Uint8Array)[]): Case[] =>
      texts.flatMap((text) => (space && readIfValid(space.format, text)) ?? []);
    const samples = valid(parts.samples);
    this.isReplay = input !== undefined;
    this.samples = samples.length;
    this.fixed = input === undefined ? [...samples, ...valid(saved)] : [this.read(input)];
    if (!space || generator || this.isReplay) return;

    this.space = space;
    const { reference } = judge.parts;
    if (reference?.isFast === false)
      this.learner = new CapacityLearner(space, reference, (sample) => judge.accepts(sample));
  }

  /** The position of the first generated case. */
  get firstGenerated(): number {
    return this.fixed.length;
  }

  /** The position by which every shape has run at the largest size. */
  get endOfOpening(): number {
    return this.fixed.length + (this.space ? openingLength(this.space) : 0);
  }

  get capacity(): LearnedCapacity | undefined {
    return this.learner?.known;
  }

  /** Whether so many cases take a hunt through its opening. */
  hasReachedLargest(cases: number): boolean {
    return !this.space || cases >= this.triedUpTo(this.endOfOpening - 1);
  }

  sourceOf(position: number): Source {
    if (this.isReplay) return "input";
    return position < this.samples ? "sample" : position < this.fixed.length ? "saved" : "generated";
  }

  /** Lanes run on past a failure, so this goes by position, which is the same for any number of them. */
  triedUpTo(position: number): number {
    const refused = this.refused.filter((other) => other.position < position);
    return positionsBelow(position + 1, this.settings.budget.shard) - refused.length;
  }

  /** There is none where the validator refuses it. */
  async at(position: number): Promise<PlannedCase | undefined> {
    const index = position - this.fixed.length;
    if (index >= 0 && !this.space) return { input: await this.fromGenerator(index) };
    const planned =
      this.space && index >= 0 ? await this.fromFormat(this.space, index) : { input: this.fixed[position] };
    const decision = await this.parts.judge.parts.validator?.(planned.input);
    if (decision?.state !== "rejected") return planned;
    if (this.isReplay) throw new UserError(`the validator refuses this input\n${decision.reason}`);
    this.refused.push({ position, reason: decision.reason });
    return undefined;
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

  private async fromFormat(space: CaseSpace, index: number): Promise<PlannedCase> {
    const plan = planCase(space, index);
    const capacity = await (index < TINY_CASES ? this.learner?.ofValues() : this.learner?.ofSizes());
    const make = (from: Plan, within?: Capacity, isBeyond?: boolean): PlannedCase => ({
      input: new TableCase(space.format, generateCase(space, this.settings.seed, from, within), isBeyond),
      plan: from,
    });
    if (!capacity?.size && !capacity?.value) return make(plan);
    const isOpening = index < openingLength(space);
    if (plan.tier === "largest" || (capacity.value && !isOpening && index % FULL_RANGE_EVERY === 0)) {
      return make(plan, undefined, true);
    }
    // The largest that the reference can answer take the place of the medium cases of the opening.
    return make(isOpening && plan.tier === "medium" ? { ...plan, tier: "largest" } : plan, capacity);
  }

  private async fromGenerator(index: number): Promise<Case> {
    const seed = new Random(`${this.settings.seed}/${index}`).below(2 ** 31);
    const text = (await this.parts.generator?.(seed)) ?? "";
    const invalid = (why: string): BrokenHelper =>
      new BrokenHelper(`the generator's input for seed ${seed} is not valid: ${why}`, "", text);
    try {
      const input = this.read(text);
      const decision = await this.parts.judge.parts.validator?.(input);
      if (decision?.state === "rejected") throw invalid(decision.reason || "the validator refuses it");
      return input;
    } catch (error) {
      throw error instanceof InputError ? invalid(error.message) : error;
    }
  }

  private read(source: string | Uint8Array): Case {
    const format = this.parts.space?.format;
    if (!format) return { text: toText(source).replace(/\r\n?/g, "\n") };
    return new TableCase(format, readInput(format, source, this.settings.onNote));
  }
}
