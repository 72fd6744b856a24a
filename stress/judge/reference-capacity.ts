/** Learns how far a brute force can go in each name, by timing it on inputs that are larger and larger. */

import type { IntegerField } from "../../format/items.js";
import { sizeFields } from "../../format/model.js";
import { maxOf, minOf } from "../../format/values/ranges.js";
import { stopAfter } from "../../foundation/control.js";
import type { Capacity } from "../../generators/cases/capacity.js";
import { type CaseSpace, MEDIUM_ROOM } from "../../generators/cases/sequence.js";
import { SMALL_SIZE } from "../../generators/cases/sizes.js";
import type { Case } from "../case.js";
import type { BrokenHelper, Reference } from "./reference.js";
import { ReferenceTimer } from "./reference-timer.js";

/** Steps lie close together at first, where an exponential search gives out. */
const VALUE_STEPS = [5, 10, 15, 20, 25, 30, 40, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e9, 1e12].map(BigInt);
const SIZE_STEPS = [3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100, 200, 500, 2e3, 1e4, 5e4, 2e5, 1e6].map(
  BigInt,
);

/** Beside large sizes, a value that costs time stays this small. */
const MODEST_VALUE = 40n;
/** Beyond the time that it needs to start. Small cases run by the thousand. */
const SMALL_SECONDS = 0.05;
const LARGE_SECONDS = 0.25;
/** For all the timing that the small cases wait for. What is still untried by then is taken to be slow. */
const LEARNING_SECONDS = 5;

/** Names, their steps, what the other names keep to meanwhile, and how long a run may take. */
interface Trial {
  readonly fields: IntegerField[];
  readonly steps: bigint[];
  readonly others: Capacity;
  readonly seconds: number;
}

const capped = (fields: IntegerField[], limit: bigint): Capacity =>
  new Map(fields.map((field) => [field, limit]));
const merged = (...capacities: Capacity[]): Capacity =>
  new Map(capacities.flatMap((capacity) => [...capacity]));

export class CapacityLearner {
  /** For each name that it cannot take whole, the most that it has managed. */
  readonly limits = new Map<IntegerField, bigint>();
  private small?: Promise<Capacity[]>;
  private large?: Promise<Capacity[]>;
  private largest?: Promise<boolean>;
  private medium?: Promise<boolean>;
  private hasLearnedLarge = false;
  private readonly limited = new Map<Capacity, Capacity>();
  private readonly timer: ReferenceTimer;

  constructor(
    private readonly space: CaseSpace,
    reference: Reference,
    accepts: (input: Case) => Promise<boolean>,
  ) {
    this.timer = new ReferenceTimer(space, reference, accepts);
  }

  /** Ways to keep a small case cheap. The first limits the costly names together, and each other favours one. */
  ofSmallCases(): Promise<Capacity[]> {
    this.small ??= this.learnSmall().finally(() => {
      this.timer.isOutOfTime = () => false;
    });
    return this.small;
  }

  /** Most references take these whole, and need not be timed on the largest inputs until those are due. */
  async ofMediumCases(): Promise<Capacity[]> {
    return (await this.managesMedium()) ? this.ofSmallCases() : this.ofLargeCases();
  }

  /** A mutation may start from a sample, or make a size larger, so a slow reference needs its sizes limited too. */
  async ofMutations(capacity: Capacity): Promise<Capacity> {
    if (await this.managesMedium()) return capacity;
    const limited =
      this.limited.get(capacity) ?? merged(capped(sizeFields(this.space.format), SMALL_SIZE), capacity);
    this.limited.set(capacity, limited);
    return limited;
  }

  /** Whether `ofMediumCases` would answer at once. If not, the timing goes on in the background. */
  async isReady(): Promise<boolean> {
    if (await this.managesMedium()) return true;
    // Its failure is heard by the one who asks for the result.
    this.ofLargeCases().catch(() => {});
    return this.hasLearnedLarge;
  }

  ofLargeCases(): Promise<Capacity[]> {
    this.large ??= this.learnLarge().finally(() => {
      this.hasLearnedLarge = true;
    });
    return this.large;
  }

  /** Whether it answers the largest inputs at all, in the time that it is given for any input. */
  managesLargest(): Promise<boolean> {
    // One that is slow on large values alone may still manage them a few times.
    const isOfValues = (capacity: Capacity): boolean =>
      [...capacity.keys()].every(({ role }) => role === "value");
    this.largest ??= this.ofMediumCases().then(
      ([medium]) => isOfValues(medium) && this.timer.isQuick(new Map()),
    );
    return this.largest;
  }

  private managesMedium(): Promise<boolean> {
    const medium = capped(sizeFields(this.space.format), MEDIUM_ROOM);
    this.medium ??= this.ofSmallCases().then(
      ([small]) => small.size === 0 && this.timer.isQuick(medium, LARGE_SECONDS, { room: MEDIUM_ROOM }),
    );
    return this.medium;
  }

  private async learnSmall(): Promise<Capacity[]> {
    const { format } = this.space;
    const sizes = sizeFields(format);
    const values = format.integers.filter(({ role }) => role === "value");
    const tiny = capped(sizes, SIZE_STEPS[0]);
    const small = capped(sizes, SMALL_SIZE);
    await this.timer.measureStartUp(merged(tiny, capped(values, VALUE_STEPS[0])));
    this.timer.isOutOfTime = stopAfter(LEARNING_SECONDS);
    if (await this.timer.isQuick(small, SMALL_SECONDS)) return [new Map()];

    const byValues = await this.learn({
      fields: values,
      steps: VALUE_STEPS,
      others: tiny,
      seconds: SMALL_SECONDS,
    });
    const steps = SIZE_STEPS.filter((step) => step < SMALL_SIZE);
    const modest = modestly(byValues[0]);
    const [bySizes] = await this.learn({
      fields: sizes,
      steps,
      others: merged(small, modest),
      seconds: SMALL_SECONDS,
    });
    const sizeLimits = new Map(
      [...bySizes].filter(([field, limit]) => field.role === "size" && limit < SMALL_SIZE),
    );
    const costlyValues = byValues.filter((capacity) => capacity.size > tiny.size);
    return [merged(modest, sizeLimits), ...costlyValues];
  }

  private async learnLarge(): Promise<Capacity[]> {
    const [small] = await this.ofSmallCases();

    const fields = sizeFields(this.space.format);
    for (const field of fields) this.limits.delete(field);
    return this.learn({ fields, steps: SIZE_STEPS, others: modestly(small), seconds: LARGE_SECONDS });
  }

  private async learn(trial: Trial): Promise<Capacity[]> {
    const { fields, steps, others, seconds } = trial;
    if (fields.length === 0 || (await this.timer.isQuick(others, seconds))) return [others];
    const together = await this.highestStep(trial);
    let costly = fields;
    // Later names go first: a limit on one may seem to help only because it holds down the name that bounds it.
    for (const field of fields.length > 1 ? fields.toReversed() : []) {
      const rest = costly.filter((other) => other !== field);
      // With time to spare, since the others are at their very edge.
      if (rest.length > 0 && (await this.timer.isQuick(merged(others, capped(rest, together)), 3 * seconds)))
        costly = rest;
    }

    const capacities = [merged(others, capped(costly, together))];
    for (const field of costly) {
      const rest = merged(
        others,
        capped(
          costly.filter((other) => other !== field),
          steps[0],
        ),
      );
      const alone =
        costly.length > 1 ? await this.highestStep({ ...trial, fields: [field], others: rest }) : together;
      if (alone > together) capacities.push(merged(rest, capped([field], alone)));
      this.limits.set(field, maxOf(alone, together));
    }
    return capacities;
  }

  /** By bisection. The first step is taken on trust. It may fail where it is too slow to be asked, but not before. */
  private async highestStep({ fields, steps, others, seconds }: Trial): Promise<bigint> {
    const { ranges } = this.space.format;
    const top = fields.flatMap(({ id }) => [ranges[id].max, -ranges[id].min]).reduce(maxOf);
    let [low, high] = [0, steps.findLastIndex((_, index) => index === 0 || steps[index - 1] < top)];
    const failures = new Map<number, BrokenHelper>();
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      const capacity = merged(others, capped(fields, steps[middle]));
      if (
        await this.timer.isQuick(capacity, seconds, { onFailure: (failure) => failures.set(middle, failure) })
      )
        low = middle;
      else high = middle - 1;
    }
    if (failures.has(low + 1)) throw failures.get(low + 1);
    return steps[low];
  }
}

/** Only its values, and none of them large. */
function modestly(capacity: Capacity): Capacity {
  const values = [...capacity].filter(([{ role }]) => role === "value");
  return new Map(values.map(([field, limit]) => [field, minOf(limit, MODEST_VALUE)]));
}
