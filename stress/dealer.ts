/** Where a hunt's inputs come from: the samples and saved ones first, then a format or the user's generator. */
import {
  type CaseSpace,
  generateCase,
  openingLength,
  type Plan,
  planCase,
  TINY_CASES,
} from "../generators/cases.js";
import { Random } from "../generators/random.js";
import { InputError, UserError } from "../problems/errors.js";
import { readInput } from "../problems/format/read.js";
import { toText } from "../problems/text.js";
import { type Case, readIfValid, TableCase } from "./case.js";
import type { HuntOptions } from "./options.js";
import { type LearnedReach, ReachLearner } from "./reach.js";
import { BrokenHelper } from "./reference.js";
import { positionsBelow } from "./search.js";
import type { Stage } from "./stage.js";

export interface Dealt {
  readonly input: Case;
  /** Present when it was made from the format. */
  readonly plan?: Plan;
  /** Too large for the reference. */
  readonly skipsAnswer?: boolean;
}

export type Source = "input" | "sample" | "saved" | "generated";

/** With a reference that cannot take large values, one small case in this many has them anyway. */
const FULL_RANGE_EVERY = 7;

export class Dealer {
  readonly notes: string[] = [];
  /** The positions that the validator turned away. */
  readonly refused: number[] = [];
  /** What it said about the first of them. */
  objection?: string;
  private readonly samples: number;
  private readonly fixed: Case[];
  private readonly space?: CaseSpace;
  private readonly learner?: ReachLearner;

  constructor(
    private readonly stage: Stage,
    private readonly seed: number,
    private readonly options: HuntOptions,
  ) {
    const { problem, format, court, program, generator } = stage;
    const { input, saved } = options;
    const valid = (texts: readonly (string | Uint8Array)[] = []): Case[] =>
      texts.flatMap((text) => (format && readIfValid(format, text)) ?? []);
    const samples = valid(problem?.samples);
    this.samples = samples.length;
    this.fixed = input === undefined ? [...samples, ...valid(saved)] : [this.read(input)];
    if (!problem || !format || generator || input !== undefined) return;

    const isSlowToStart = program?.program.language?.isSlowToStart;
    this.space = { format, shapes: problem.shapes, crowded: isSlowToStart };
    if (court.reference?.isTrusted === false)
      this.learner = new ReachLearner(this.space, court.reference, court.accepts);
  }

  /** The position of the first generated case. */
  get firstGenerated(): number {
    return this.fixed.length;
  }

  /** The position by which every shape has run at the largest size. */
  get endOfOpening(): number {
    return this.fixed.length + (this.space ? openingLength(this.space) : 0);
  }

  get reach(): LearnedReach | undefined {
    return this.learner?.known;
  }

  /** Whether so many cases take a hunt through its opening. */
  hasReachedLargest(cases: number): boolean {
    return !this.space || cases >= this.triedUpTo(this.endOfOpening - 1);
  }

  sourceOf(position: number): Source {
    if (this.options.input !== undefined) return "input";
    return position < this.samples ? "sample" : position < this.fixed.length ? "saved" : "generated";
  }

  /** Lanes run on past a failure, so this goes by position, which is the same for any number of them. */
  triedUpTo(position: number): number {
    const shard = this.options.input === undefined ? this.options.shard : undefined;
    return positionsBelow(position + 1, shard) - this.refused.filter((other) => other < position).length;
  }

  async deal(position: number): Promise<Dealt | undefined> {
    const index = position - this.fixed.length;
    if (index >= 0 && !this.space) return { input: await this.fromGenerator(index) };
    const dealt =
      this.space && index >= 0 ? await this.fromFormat(this.space, index) : { input: this.fixed[position] };
    const objection = await this.stage.objection(dealt.input);
    if (objection === undefined) return dealt;
    if (this.options.input !== undefined)
      throw new UserError(`the validator refuses this input\n${objection}`);
    this.refused.push(position);
    this.objection ??= objection;
    return undefined;
  }

  /** A generator that ignores its seed either repeats itself, or cannot be replayed. */
  async testGenerator(): Promise<void> {
    const { generator } = this.stage;
    if (!generator || this.options.input !== undefined) return;
    const [first, again, ...others] = await Promise.all([1, 1, 2, 3, 4, 5, 6, 7].map(generator));
    if (first !== again) {
      this.notes.push(
        "the generator ignores its seed, its first argument: one seed gave two different inputs",
      );
    } else if (others.every((text) => text === first)) {
      this.notes.push(
        "the generator ignores its seed, its first argument: seven seeds gave one and the same input",
      );
    }
  }

  private async fromFormat(space: CaseSpace, index: number): Promise<Dealt> {
    const plan = planCase(space, index);
    const reach = await (index < TINY_CASES ? this.learner?.ofValues() : this.learner?.ofSizes());
    const deal = (from: Plan, within?: LearnedReach, skipsAnswer?: boolean): Dealt => {
      return {
        input: new TableCase(space.format, generateCase(space, this.seed, from, within)),
        plan: from,
        skipsAnswer,
      };
    };
    if (!reach?.size && !reach?.value) return deal(plan);
    const isOpening = index < openingLength(space);
    if (plan.tier === "largest" || (reach.value && !isOpening && index % FULL_RANGE_EVERY === 0)) {
      return deal(plan, undefined, true);
    }
    // The largest that the reference can answer take the place of the medium cases of the opening.
    return deal(isOpening && plan.tier === "medium" ? { ...plan, tier: "largest" } : plan, reach);
  }

  private async fromGenerator(index: number): Promise<Case> {
    const seed = new Random(`${this.seed}/${index}`).below(2 ** 31);
    const text = (await this.stage.generator?.(seed)) ?? "";
    const invalid = (why: string): BrokenHelper =>
      new BrokenHelper(`the generator's input for seed ${seed} is not valid: ${why}`, "", text);
    try {
      const input = this.read(text);
      const objection = await this.stage.objection(input);
      if (objection !== undefined) throw invalid(objection || "the validator refuses it");
      return input;
    } catch (error) {
      throw error instanceof InputError ? invalid(error.message) : error;
    }
  }

  private read(source: string | Uint8Array): Case {
    const { format } = this.stage;
    if (!format) return { text: toText(source).replace(/\r\n?/g, "\n") };
    const onNote = (note: string): void => this.options.onNote?.(note);
    return new TableCase(format, readInput(format, source, onNote));
  }
}
