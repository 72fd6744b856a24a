/** The cases that a hunt makes from a format: drawn by a shape, enumerated, or mutated from known inputs and hints. */

import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import type { Shard } from "../../foundation/lanes.js";
import { Random } from "../../foundation/random.js";
import { type Capacity, withinCapacity } from "../../generators/cases/capacity.js";
import { bitsOfSpace, Enumerator } from "../../generators/cases/enumerate.js";
import {
  type CaseSpace,
  generateCase,
  nextInOpening,
  openingLength,
  type Plan,
  planCase,
  TINY_CASES,
} from "../../generators/cases/sequence.js";
import { mutate } from "../../generators/edits/mutations/mutate.js";
import { type Hints, NO_HINTS } from "../../generators/edits/mutations/mutation.js";
import { NoInputFits } from "../../generators/generate.js";
import { type Case, TableCase } from "../case.js";
import type { CapacityLearner } from "../judge/reference-capacity.js";

export interface PlannedCase {
  readonly input: Case;
  /** Present when it was made from the format. */
  readonly plan?: Plan;
}

/** With a reference that cannot take large values, one small case in this many has them anyway. */
const FULL_RANGE_EVERY = 7;
/** With one that cannot take the largest sizes, one medium case in this many is as large as it can take. */
const FULL_CAPACITY_EVERY = 16;
/** A space of up to 2^20 inputs gets most of the cases, in the hope of finishing it. */
const SMALL_SPACE_BITS = 20;
const ENUMERATED_VALUES = 64;
const ENUMERATION_STEPS = 100;
const ENUMERATED_OF_A_LARGE_SPACE = 3000;
const MAX_KNOWN_BYTES = 20_000;

export class FormatCases {
  /** The largest cases: how many were planned, and why those that came out smaller did. */
  readonly largest = { planned: 0, smaller: [] as { line?: number }[] };
  private enumeration?: { enumerator: Enumerator; isWhole: boolean; count: number };
  /** The larger cases of the opening that wait for a slow reference to be timed, while small ones go on. */
  readonly postponed: Plan[] = [];
  private readonly known: Table[];
  private readonly isSmallSpace: boolean;

  constructor(
    readonly space: CaseSpace,
    private readonly seed: number,
    known: Case[],
    readonly constants: Hints,
    readonly learner?: CapacityLearner,
    private readonly shard: Shard = { index: 1, count: 1 },
  ) {
    this.known = known.flatMap(({ table, text }) => (table && text.length <= MAX_KNOWN_BYTES ? table : []));
    this.isSmallSpace = bitsOfSpace(space.format) <= SMALL_SPACE_BITS;
  }

  /** Every valid input has been made, or this shard's part of them. */
  get isExhausted(): boolean {
    return Boolean(this.enumeration?.isWhole && this.enumeration.enumerator.isComplete);
  }

  /** It must be asked for rising indices. `answers` are hints from the reference's answers so far. */
  async at(index: number, answers: Hints, mayPostpone: boolean): Promise<PlannedCase> {
    const plan = planCase(this.space, index);
    const isLarger = plan.tier === "medium" || plan.tier === "largest";
    if (!isLarger && this.postponed.length === 0) return this.small(plan, answers);
    const isReady = !mayPostpone || !this.learner || (await this.learner.isReady());
    if (isLarger && (isReady || index < openingLength(this.space))) this.postponed.push(plan);
    const due = isReady ? this.postponed.shift() : undefined;
    return due ? this.larger(due) : this.small({ ...plan, tier: "small" }, answers);
  }

  private async small(plan: Plan, answers: Hints): Promise<PlannedCase> {
    const { index } = plan;
    const capacities = (await this.learner?.ofSmallCases()) ?? [undefined];
    const random = new Random(`${this.seed}/aim/${index}`);
    const capacity = random.pick(capacities);
    if (plan.tier === "tiny") return this.drawn(plan, capacity);

    const roll = random.below(16);
    const enumerated = roll < (this.isSmallSpace ? 12 : 2) && this.enumerated(capacities[0]);
    if (enumerated) return { input: new TableCase(this.space.format, enumerated) };
    const limitsValues = [...(capacity?.keys() ?? [])].some(({ role }) => role === "value");
    if (limitsValues && random.oneIn(FULL_RANGE_EVERY)) return this.drawn(plan, undefined, true);

    const drawn = this.drawn(plan, capacity);
    const other = drawn.input.table;
    if (!other || random.oneIn(2)) return drawn;
    const known = this.known.length > 0 && random.oneIn(3) ? random.pick(this.known) : undefined;
    const hints =
      answers.numbers.length + answers.words.length > 0 && random.oneIn(3) ? answers : this.constants;
    const format = await this.roomFor(capacity);
    const mutated = mutate(known ?? other, Boolean(known), { format, random, hints, other });
    return mutated ? { input: new TableCase(this.space.format, mutated) } : drawn;
  }

  /** A small input that the reference can answer. It is no case of the hunt. */
  async fresh(index: number): Promise<Table | undefined> {
    const plan = planCase({ ...this.space, spacing: 1 }, index + openingLength(this.space));
    try {
      const { input } = await this.small({ ...plan, tier: "small" }, NO_HINTS);
      return input.isBeyondReference ? undefined : input.table;
    } catch (error) {
      if (error instanceof NoInputFits) return undefined;
      throw error;
    }
  }

  /** A few small changes away from an input, with pieces of another. */
  async neighbour(start: Table, other: Table, random: Random): Promise<Table | undefined> {
    const [capacity] = (await this.learner?.ofSmallCases()) ?? [];
    return mutate(start, true, {
      format: await this.roomFor(capacity),
      random,
      hints: this.constants,
      other,
    });
  }

  private async roomFor(capacity?: Capacity): Promise<Format> {
    const room = capacity && (await this.learner?.ofMutations(capacity));
    return room ? withinCapacity(this.space.format, room) : this.space.format;
  }

  /** For trying helpers. It is no case of the hunt. */
  async tiny(index: number): Promise<Case> {
    const { space } = this;
    const [capacity] = (await this.learner?.ofSmallCases()) ?? [];
    return new TableCase(
      space.format,
      generateCase(space, index, planCase(space, index % TINY_CASES), { capacity }),
    );
  }

  private async larger(plan: Plan): Promise<PlannedCase> {
    const { learner } = this;
    if (plan.tier === "largest") this.largest.planned++;
    if (!learner) return this.drawn(plan);
    if (plan.tier === "largest") return this.drawn(plan, undefined, !(await learner.managesLargest()));

    const isOpening = plan.index < openingLength(this.space);
    const isFull = !isOpening && plan.index % FULL_CAPACITY_EVERY === 0 && !(await learner.managesLargest());
    const capacities = await (isFull ? learner.ofLargeCases() : learner.ofMediumCases());
    const capacity = capacities[plan.index % capacities.length];
    const isPlannedSlot = isOpening && nextInOpening(this.space, plan.index) === plan.index;
    return this.drawn(
      (isFull || isPlannedSlot) && capacity.size > 0 ? { ...plan, tier: "largest" } : plan,
      capacity,
    );
  }

  private drawn(plan: Plan, capacity?: Capacity, isBeyondReference?: boolean): PlannedCase {
    const { space, seed } = this;
    const onSmaller = (line?: number): void => {
      if (plan.tier === "largest" && !capacity) this.largest.smaller.push({ line });
    };
    return {
      input: new TableCase(
        space.format,
        generateCase(space, seed, plan, { capacity, onSmaller }),
        isBeyondReference,
      ),
      plan,
    };
  }

  private enumerated(capacity?: Capacity): Table | undefined {
    const format = capacity ? withinCapacity(this.space.format, capacity) : this.space.format;
    this.enumeration ??= {
      enumerator: new Enumerator(format, { maxValues: ENUMERATED_VALUES }),
      isWhole: !capacity?.size,
      count: 0,
    };
    const { enumeration, shard } = this;
    while (this.isSmallSpace || enumeration.count < ENUMERATED_OF_A_LARGE_SPACE) {
      const table = enumeration.enumerator.next(ENUMERATION_STEPS);
      if (!table || enumeration.count++ % shard.count === shard.index - 1) return table;
    }
    return undefined;
  }
}
