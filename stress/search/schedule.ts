/** Which strategies get the turns of each round. It follows from the format and the profile, and from nothing else. */

import { isDeepStrictEqual } from "node:util";
import { sizeFields } from "../../format/model.js";
import { Random } from "../../foundation/random.js";
import { NO_CEILINGS, withinCeilings } from "../../generators/cases/ceilings.js";
import { bitsOfSpace } from "../../generators/cases/enumerate.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { largestPeriod, TINY_CASES, usualShapes } from "../../generators/cases/sequence.js";
import { SMALL_SIZE } from "../../generators/cases/sizes.js";
import { combinationsOf } from "../../generators/combinations/combinations.js";
import type { KnownTest } from "../../judge/known-tests.js";
import { programOf } from "../../judge/open.js";
import type { Hunting } from "../hunting.js";
import { countWithin } from "../profile/profile.js";
import { Answers } from "./answers.js";
import type { CaseTrials } from "./case-trials.js";
import {
  combining,
  drawing,
  enumerating,
  extremes,
  inShares,
  mutating,
  packing,
  type Strategy,
} from "./strategies.js";

/** The small cases of a round, so that a round of slow ones takes about as long as one of quick ones. */
const ROUND = { seconds: 1, most: 60, least: 2 };
/** With the known tests, the small cases of the first round. The extremes then come among the first 100 cases. */
const BEFORE_EXTREMES = 62;
/** Timing a slow reference on large inputs takes seconds, and most bugs show before that is needed. Costly rounds take as long sooner. */
const BEFORE_TIMING = { rounds: 6, seconds: 2 };
/** So many rounds have only a medium case, before the largest ones take their time. */
const MEDIUMS_FIRST = 8;
/** The rounds of the opening are this many times shorter, so that a default hunt gets through every shape. */
const OPENING_HASTE = 2;
/** After the opening, one round in this many has a case that is as large as the reference can take. */
const AT_CEILINGS_EVERY = 16;
/** A space of up to 2^20 inputs gets most of the turns, in the hope of finishing it. */
const SMALL_SPACE_BITS = 20;
/** In a larger one, the simplest inputs soon stop being of interest. */
const ENUMERATING_ROUNDS = 400;
/** A reference that is held to ceilings takes about this on a small case, however quick it is on a tiny one. */
const AT_CEILINGS_SECONDS = 0.02;
/**
 * After the opening, so many rounds each have a combination at full size. Then one round in `every` does, until all have had a turn.
 * A solver needs no process, so its small cases are over far sooner.
 */
const COMBINED = { first: 8, every: 16, everyForSolvers: 256 };
/** Of the largest cases, one in this many is followed by a grown one, if some answer is rare. */
const GROWN_EVERY = 3;
/** Its turns beside the others' 16. And the tests in an input, for a reference that is quick on small ones and for one that is not. */
const PACKED = { share: 1, shareIfCostly: 16, tests: 300n, testsIfLimited: 30n };
/** The least cost of a case, in milliseconds. */
const QUICK_CASE = 16;
const MAX_MUTATED_BYTES = 20_000;

export class Schedule {
  /** Every shape has been drawn at the largest size. */
  isPastOpening = false;
  /** Every valid input has been drawn, or this shard's part of them. */
  hasEnumerated = false;
  readonly answers = new Answers();

  private constructor(
    private readonly hunting: Hunting,
    /** Within what the reference takes of tiny cases, until the rounds begin. */
    private sampler: Sampler,
    private readonly tests: readonly KnownTest[],
  ) {}

  /** There is none where the user's generator makes the inputs. */
  static async of(
    hunting: Hunting,
    key: string,
    tests: readonly KnownTest[],
    isOutOfTime?: () => boolean,
  ): Promise<Schedule | undefined> {
    const { problem, format, generator } = hunting.jury;
    if (!problem || !format || generator) return undefined;
    const program = programOf(hunting.target);
    const crowded = program?.program.language?.isSlowToStart && !(await program.hasForkServer());
    const space = { format, shapes: problem.shapes, crowded, isOutOfTime };
    return new Schedule(hunting, new Sampler(space, key, await hunting.profile.tiny()), tests);
  }

  /** Of a small case, from those that have passed. Start-up and other load only add time, so it is the lower quartile. */
  cost({ passed }: CaseTrials): Promise<number> {
    const { profile } = this.hunting;
    const seconds = passed.map(
      ({ judgement: { outcome, answer } }) => (outcome.seconds ?? 0) + (answer?.seconds ?? 0),
    );
    const quartile = seconds.sort((a, b) => a - b)[seconds.length >> 2] ?? 0;
    return profile.cost("case", () =>
      Math.max(quartile, profile.limits.length > 0 ? AT_CEILINGS_SECONDS : 0),
    );
  }

  tiny(): Strategy[] {
    return inShares([drawing("tiny", this.sampler, "tiny"), TINY_CASES]);
  }

  /** Rounds of small cases, each ending in a larger one or two, unless only small ones are wanted. */
  async *rounds(trials: CaseTrials, isSmallOnly = false): AsyncGenerator<Strategy> {
    this.sampler = this.sampler.within(await this.hunting.profile.small());
    const { space, ceilingSets } = this.sampler;
    const within = withinCeilings(space.format, ceilingSets[0]);
    const [enumerated, enumeration] = enumerating(space.format, within);
    const isSmallSpace = bitsOfSpace(space.format) <= SMALL_SPACE_BITS;
    const cost = await this.cost(trials);
    const others = [...this.smallStrategies(), ...this.packed(cost)];
    const all = [...others, ...inShares([enumerated, isSmallSpace ? 3 * others.length : 2])];
    const length = Math.max(ROUND.least, countWithin(ROUND.seconds, cost, ROUND.most));
    const roundsBeforeTiming =
      cost > QUICK_CASE
        ? countWithin(BEFORE_TIMING.seconds, cost * length, BEFORE_TIMING.rounds)
        : BEFORE_TIMING.rounds;
    const larger = this.largerCases();
    const random = new Random("schedule");
    for (let round = 0; !this.hasEnumerated; round++) {
      const mixture = isSmallSpace || round < ENUMERATING_ROUNDS ? all : others;
      const isOpening = !this.isPastOpening && !isSmallOnly && round >= roundsBeforeTiming;
      const usual = isOpening ? Math.ceil(length / OPENING_HASTE) : length;
      const turns = round > 0 ? usual : Math.min(length, BEFORE_EXTREMES - this.tests.length);
      for (let turn = 0; turn < turns; turn++) yield random.pick(mixture);
      this.hasEnumerated = enumeration.isComplete && isDeepStrictEqual(within.ranges, space.format.ranges);
      if (isSmallOnly || this.hasEnumerated) continue;
      if (round === 0) yield* extremes(this.sampler.fork("extreme", [NO_CEILINGS]), ceilingSets[0].size > 0);
      if (ceilingSets[0].size === 0 || round >= roundsBeforeTiming) yield* (await larger.next()).value;
    }
  }

  private smallStrategies(): Strategy[] {
    const { sampler } = this;
    const hints = this.hunting.constants;
    const starts = this.tests.flatMap(({ input: { table, text } }) =>
      table && text.length <= MAX_MUTATED_BYTES ? table : [],
    );
    const fresh = (strategy: Strategy, key: string): Strategy =>
      this.hunting.jury.validator
        ? this.answers.orNearValid(strategy, sampler.fork(`valid ${key}`), { hints, starts })
        : strategy;
    return inShares(
      [fresh(drawing("small", sampler.fork("small"), "small"), "small"), 7],
      [fresh(combining("combined", sampler.fork("combined"), "small"), "combined"), 2],
      [fresh(mutating("mutated", sampler.fork("mutated"), { hints }), "mutated"), starts.length > 0 ? 3 : 5],
      [mutating("mutated known", sampler.fork("known"), { hints, starts }), starts.length > 0 ? 2 : 0],
      [this.answers.holdingAnswers(sampler.fork("answers")), 2],
      [this.answers.nearRare(sampler.fork("rare"), hints), 4],
    );
  }

  private packed(cost: number): Strategy[] {
    const { space, ceilingSets } = this.sampler;
    const tests = space.format.root.body.find((item) => item.kind === "repeat" && item.areTests);
    const [count] = tests?.kind === "repeat" ? tests.count.variables : [];
    if (!count) return [];
    const isLimited = [...ceilingSets[0].values()].some((limit) => limit !== SMALL_SIZE);
    const isCostly = space.crowded || (cost > QUICK_CASE && !isLimited);
    const most = isLimited ? PACKED.testsIfLimited : PACKED.tests;
    const strategy = packing(this.sampler.fork("packed"), count, most);
    return inShares([strategy, isCostly ? PACKED.shareIfCostly : PACKED.share]);
  }

  /** The opening has every shape at the largest size, and beside each one within the reference's reach. */
  private async *largerCases(): AsyncGenerator<Strategy[], never> {
    const { sampler } = this;
    const { profile } = this.hunting;
    const { format, shapes } = sampler.space;
    const isSlow = sampler.ceilingSets[0].size > 0;
    const mediums = sampler.fork("medium", isSlow ? await profile.large() : undefined);
    const medium = drawing("medium", mediums, "medium");
    // With no size, a medium case is only another small one.
    for (let turn = 0; turn < MEDIUMS_FIRST && !isSlow && sizeFields(format).length > 0; turn++)
      yield [medium];

    const isBeyondReference = !(await profile.takesLargest());
    const limited = isBeyondReference ? sampler.fork("capacity", await profile.large()) : undefined;
    const full = limited && drawing("at capacity", limited, "largest");
    const unlimited = sampler.fork("largest", [NO_CEILINGS]);
    const largest = drawing("largest", unlimited, "largest", { isBeyondReference });
    const grown = [
      this.answers.growingRare(unlimited, isBeyondReference),
      ...(limited ? [this.answers.growingRare(limited)] : []),
    ];
    for (const at of Object.keys(shapes).keys()) {
      const within = full && at < usualShapes(shapes).length ? [full] : [];
      yield [medium, ...within, largest, ...(at % GROWN_EVERY === 0 ? grown : [])];
    }
    this.isPastOpening = true;

    const largestEvery = Math.ceil(largestPeriod(format) / ROUND.most);
    const combinedMedium = combining("combined medium", mediums.fork("combined"), "medium");
    const forCombined = sampler.fork("combined largest", [NO_CEILINGS]);
    const combinedLargest = combining("combined largest", forCombined, "largest", { isBeyondReference });
    const combinedEvery = programOf(this.hunting.target) ? COMBINED.every : COMBINED.everyForSolvers;
    for (let round = 1, left = combinationsOf(format).length; ; round++) {
      const isCombined = (round <= COMBINED.first || round % combinedEvery === 1) && left-- > 0;
      yield [
        full && round % AT_CEILINGS_EVERY === 0 ? full : round % 2 ? combinedMedium : medium,
        ...(isCombined ? [combinedLargest] : []),
        ...(round % largestEvery === 0 ? [largest] : []),
        ...(round % (GROWN_EVERY * combinedEvery) === 2 ? grown : []),
      ];
    }
  }
}
