/** The ways in which a search comes by its inputs. No strategy knows another, or the time. */

import type { IntegerField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import type { Shard } from "../../foundation/workers.js";
import { type Case, TableCase } from "../../generators/case.js";
import { scaledDown } from "../../generators/cases/ceilings.js";
import { Enumerator } from "../../generators/cases/enumerate.js";
import type { MutationAim, Sampler, Sampling } from "../../generators/cases/sampler.js";
import { planOf, type Tier } from "../../generators/cases/sequence.js";
import { type SizeChooser, smallSizes } from "../../generators/cases/sizes.js";
import { combinationsOf } from "../../generators/combinations/combinations.js";
import { generatedCase, generatorSeed, type Jury } from "../../judge/jury.js";
import type { KnownTest } from "../../judge/known-tests.js";

const PACKED_SCALES = [3n, 6n, 12n, 50n];
const ENUMERATION = { maxValues: 64, steps: 100 };

export interface Draw {
  readonly input: Case;
  readonly source: KnownTest["source"] | "generated";
  /** The name of the strategy that made it. */
  readonly strategy: string;
  readonly shape?: string;
  readonly isLargest?: boolean;
  /** The brute force gets only a moment, since a case like it comes again once that has been timed. */
  readonly isHurried?: boolean;
  /** The rules left no room for the size that was planned. */
  readonly shortfall?: { readonly line?: number };
  /** The seed for which the user's generator printed it. */
  readonly seed?: number;
}

/** Its turns are numbered from 0. It may pass one. */
export type Strategy = (turn: number) => Draw | undefined | Promise<Draw | undefined>;
export type Strategies = Iterable<Strategy> | AsyncIterable<Strategy>;

/** A source in which each strategy that is listed takes its next turn. A shard gets every n-th turn of each. */
export async function* inTurns(strategies: Strategies, shard?: Shard): AsyncGenerator<Draw | undefined> {
  const turns = new Map<Strategy, number>();
  for await (const strategy of strategies) {
    const turn = turns.get(strategy) ?? 0;
    turns.set(strategy, turn + 1);
    if (!shard || turn % shard.count === shard.index - 1) yield strategy(turn);
  }
}

/** Lists each as often as its share of the turns. */
export const inShares = (...shares: [Strategy, number][]): Strategy[] =>
  shares.flatMap(([strategy, share]) => Array(share).fill(strategy));

export function fromTests(tests: readonly KnownTest[]): Strategy[] {
  const draws = tests.map(({ input, source }) => ({ input, source, strategy: "known" }));
  return inShares([(turn) => draws[turn], tests.length]);
}

/** Without end. The seeds that have failed before come first. */
export function* fromGenerator(jury: Jury, key: number, savedSeeds: readonly number[]): Generator<Strategy> {
  const generator: Strategy = async (turn) => {
    const seed = savedSeeds[turn] ?? generatorSeed(key, turn);
    const source = turn < savedSeeds.length ? "saved" : "generated";
    return { input: await generatedCase(jury, seed), source, strategy: "generator", seed };
  };
  for (;;) yield generator;
}

export function generated(strategy: string, input?: Case, facts?: Partial<Draw>): Draw | undefined {
  return input && { input, source: "generated", strategy, ...facts };
}

/** Each shape in turn, at one size. */
export function drawing(strategy: string, sampler: Sampler, tier: Tier, sampling: Sampling = {}): Strategy {
  return (turn) => {
    let shortfall: Draw["shortfall"];
    const onSmaller = (line?: number): void => {
      shortfall = { line };
    };
    // The rules may leave no room just this once. If they leave none for the very first case, the user must hear of it.
    const draw = tier === "tiny" && turn === 0 ? "draw" : "tryToDraw";
    const input = sampler[draw](tier, turn, { ...sampling, layers: [{ onSmaller }] });
    const { shape } = planOf(sampler.space, tier, turn);
    return generated(strategy, input, { shape, isLargest: tier === "largest", shortfall });
  };
}

/** Each combination of the parts' shapes in turn, at one size. Their sizes count only at the largest. */
export function combining(strategy: string, sampler: Sampler, tier: Tier, sampling: Sampling = {}): Strategy {
  const { format, shapes } = sampler.space;
  const [[shape, { values }]] = Object.entries(shapes);
  const isLargest = tier === "largest";
  return (turn) => {
    const combinations = combinationsOf(format);
    const parts = combinations[turn % combinations.length]?.filter(({ size }) => isLargest || !size);
    const input =
      parts && sampler.tryToDraw(tier, turn, { ...sampling, shape, layers: [{ values }, ...parts] });
    return generated(strategy, input, { isLargest });
  };
}

/** Many tiny tests in one input, which share the cost of starting a run. */
export function packing(sampler: Sampler, count: IntegerField, tests: bigint): Strategy {
  const within = new Map([...sampler.ceilingSets[0]].filter(([field]) => field !== count));
  return (turn) => {
    const random = new Random(`packed/${turn}`);
    const small = smallSizes(random, random.pick([2, 4, 6]));
    const size: SizeChooser = (field, range) => (field === count ? tests : small(field, range));
    const ceilings =
      turn % 4 < 3 ? scaledDown(sampler.space.format, within, random.pick(PACKED_SCALES)) : within;
    const shape = turn % 2 ? "mixed" : "random";
    return generated("packed", sampler.tryToDraw("small", turn, { shape, layers: [{ size }], ceilings }));
  };
}

/** Changes known inputs, or else fresh ones, towards the hints. */
export function mutating(strategy: string, sampler: Sampler, aim: MutationAim): Strategy {
  return (turn) => generated(strategy, sampler.mutated(turn, aim));
}

/** The most tests, the largest single test, the highest values and the rules met exactly. The brute force is not waited for. */
export function extremes(sampler: Sampler, isBeyondReference: boolean): Strategy[] {
  const { format, shapes } = sampler.space;
  const [shape] = Object.keys(shapes);
  const samplings: (Sampling | false)[] = [
    { shape, layers: [{ values: "highest" }] },
    "many-tests" in shapes && { shape: "many-tests" },
    { shape },
    format.rules.some(({ repairRound }) => repairRound) && { shape, layers: [{ isTight: true }] },
  ];
  const wanted = samplings.filter((sampling) => sampling !== false);
  const strategy: Strategy = (turn) => {
    const input = sampler.tryToDraw("largest", turn, { ...wanted[turn], isBeyondReference });
    return generated("extreme", input, { isLargest: true, isHurried: true });
  };
  return inShares([strategy, wanted.length]);
}

/** Every input within the narrower format, the simplest first. */
export function enumerating(format: Format, within: Format): [Strategy, Pick<Enumerator, "isComplete">] {
  const enumerator = new Enumerator(within, ENUMERATION);
  let turns = 0;
  const strategy: Strategy = (turn) => {
    let table: Table | undefined;
    // The turns of other shards are gone through too.
    for (; turns <= turn; turns++) table = enumerator.next(ENUMERATION.steps);
    return generated("enumerated", table && new TableCase(format, table));
  };
  return [strategy, enumerator];
}
