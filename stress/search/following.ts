/** A strategy that keeps the inputs which reach a new branch or bring a comparison closer, and goes on from those. */

import { type Format, plainValueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { contains, magnitude } from "../../format/values/ranges.js";
import { repairedCase, type TableCase } from "../../generators/case.js";
import { withinCapacity } from "../../generators/cases/capacity.js";
import type { Sampler } from "../../generators/cases/sampler.js";
import type { Hints } from "../../generators/edits/mutations/mutation.js";
import type { Feedback, Reach } from "../../judge/programs/feedback.js";
import type { Draw, Strategy } from "./rounds.js";

/** A run is heard of so many turns later, so that the search never waits for it and its order is always the same. */
const LAG = 4;
/** A chain of coincidences can lead where the next cannot be met. After so many turns with nothing new, it starts afresh. */
const PATIENCE = 200;
/** Each of its cases costs a third run, so where it has led nowhere it leaves most turns to the others. */
const TIRED = { afterRestarts: 4, takesOneTurnIn: 8 };
/** A run with more would hold up the whole search. Unlike its time, that count is the same on any machine. */
const MOST_HITS = 3_000_000;
const FRESH_EVERY = 6;
const RECENT = 4;
/** Of one input, so many values are moved by so many gaps. */
const CLOSING = { values: 8, gaps: 2, waiting: 200 };
/** What a comparison may have multiplied a value by. */
const FACTORS = [1n, -1n, 2n, -2n, 3n, -3n];

export class Following implements Strategy {
  private kept: Table[] = [];
  private branches = new Set<string>();
  private nearest = new Map<string, bigint>();
  /** Inputs that might close a gap, with those of the newest gap last. */
  private closing: (() => TableCase | undefined)[] = [];
  private readonly running: Promise<[Table, Reach | undefined]>[] = [];
  private barrenTurns = 0;
  private restarts = 0;
  private isTired = false;
  private isTooSlow = false;
  private readonly within: Format;

  constructor(
    private readonly feedback: Feedback,
    private readonly sampler: Sampler,
    private readonly hints: Hints,
  ) {
    this.within = withinCapacity(sampler.space.format, sampler.capacities[0]);
  }

  async next(turn: number): Promise<Draw | undefined> {
    const isResting = this.isTired && turn % TIRED.takesOneTurnIn !== 0;
    if (isResting || this.isTooSlow || !(await this.feedback.isReady())) return undefined;
    const heard = this.running.length === LAG ? await this.running.shift() : undefined;
    if (heard?.[1]) this.learn(heard[0], heard[1]);
    const input = this.closest() ?? this.varied(turn);
    if (!input) return undefined;
    // The search may end while it runs.
    const reach = this.feedback.reachOn(input.text).catch(() => undefined);
    this.running.push(reach.then((found) => [input.table, found]));
    return { input, source: "generated", strategy: "feedback" };
  }

  private closest(): TableCase | undefined {
    let input: TableCase | undefined;
    while (!input && this.closing.length > 0) input = this.closing.pop()?.();
    return input;
  }

  private varied(turn: number): TableCase | undefined {
    const starts = turn % FRESH_EVERY === 0 ? [] : turn % 2 === 0 ? this.kept : this.kept.slice(-RECENT);
    return this.sampler.mutated(turn, { hints: this.hints, starts });
  }

  private learn(input: Table, { branches, gaps }: Reach): void {
    this.isTooSlow ||= [...branches.values()].reduce((sum, hits) => sum + hits, 0) > MOST_HITS;
    const known = this.branches.size;
    // Twice as often counts as new, as it does in a fuzzer.
    for (const [site, hits] of branches) this.branches.add(`${site} ${Math.clz32(hits)}`);
    const closer = [...gaps].filter(
      ([site, gap]) => magnitude(gap) < (this.nearest.get(site) ?? magnitude(gap) + 1n),
    );
    for (const [site, gap] of closer) this.nearest.set(site, magnitude(gap));
    if (this.branches.size > known || closer.length > 0) {
      this.kept.push(input);
      this.barrenTurns = 0;
      this.planToClose(
        input,
        closer
          .map(([, gap]) => gap)
          .filter(Boolean)
          .slice(-CLOSING.gaps),
      );
    } else if (++this.barrenTurns === PATIENCE) {
      // With no gap left open, another start would only find the same again.
      this.isTired = ++this.restarts >= TIRED.afterRestarts || ![...this.nearest.values()].some(Boolean);
      [this.kept, this.closing, this.branches, this.nearest] = [[], [], new Set(), new Map()];
    }
  }

  /** Which value a comparison depends on is not known, so each in turn is moved by the gap. */
  private planToClose(input: Table, gaps: bigint[]): void {
    const { within } = this;
    const spots = plainValueFields(within).flatMap((field) =>
      valuesOf(input, field).map((value, index) => ({ field, value, index })),
    );
    for (const factor of FACTORS.toReversed())
      for (const gap of gaps)
        for (const { field, value, index } of spots.slice(-CLOSING.values)) {
          const moved = value + gap / factor;
          if (moved === value || !contains(within.ranges[field.id], moved)) continue;
          this.closing.push(() =>
            repairedCase(
              within,
              withValues(input, field, (old, at) => (at === index ? moved : old)),
            ),
          );
        }
    this.closing = this.closing.slice(-CLOSING.waiting);
  }
}
