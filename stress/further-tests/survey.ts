/** Small inputs that pass and that fail, from which the general explanations are drawn. */

import { type Case, TableCase } from "../../generators/case.js";
import { bitsOfSpace } from "../../generators/cases/enumerate.js";
import { isWrong } from "../../judge/judge.js";
import type { Wanted } from "./further-inputs.js";
import { AT_ONCE, type FurtherTest, type FurtherTests } from "./further-tests.js";

/** A larger input is slow to run and to fit a rule to. Small ones say little of a counterexample that has to be larger. */
const MAX_SURVEYED_BYTES = 3000;

export const isSmall = ({ text }: Case): boolean => text.length <= MAX_SURVEYED_BYTES;

export class Survey {
  /** The counterexample is the first. */
  readonly all: FurtherTest[];
  /** Those that were made with no failing input in mind, and so say how common failures are. */
  readonly apart: FurtherTest[] = [];
  private readonly fresh = new WeakSet<TableCase>();

  constructor(readonly tests: FurtherTests) {
    this.all = [tests.of.failure];
  }

  get isOfGenerator(): boolean {
    return this.tests.of.generated !== undefined;
  }

  /** So many further tests, or in a space that has fewer inputs, most of those. */
  enough(count: number): number {
    return Math.min(count, Math.floor(0.75 * 2 ** bitsOfSpace(this.tests.of.format)));
  }

  /** Takes in the further tests that the diagnoses share, and runs as many more as make up the count. */
  async fill(count: number): Promise<void> {
    if (!this.isOfGenerator)
      this.all.push(...(await this.tests.common()).slice(1).filter(({ input }) => isSmall(input)));
    for (let left = Math.max(count / 4, count - this.all.length); left > 0; left -= AT_ONCE)
      await this.extend(AT_ONCE, 3 * AT_ONCE);
  }

  /** Runs up to `count` inputs that the survey lacks, out of as many draws as `tries` allows. */
  async extend(count: number, tries: number, keeps?: Wanted["keeps"]): Promise<FurtherTest[]> {
    const tests = await this.tests.run(this.draws(tries, keeps), { cases: count });
    this.all.push(...tests);
    this.apart.push(...tests.filter(({ input }) => this.fresh.has(input)));
    return tests;
  }

  private async *draws(tries: number, keeps: Wanted["keeps"]): AsyncGenerator<TableCase> {
    const { format, failure, inputs, generated } = this.tests.of;
    const { random } = inputs;
    const seen = new Set(this.all.map(({ input }) => input.text));
    for (let turn = 0; turn < tries; turn++) {
      this.tests.checkTime();
      const isNear = !generated && random.oneIn(2);
      const drawn = isNear
        ? inputs.neighbourOf((random.oneIn(2) ? failure : random.pick(this.all.filter(isWrong))).input)
        : generated
          ? (await generated.next()).value
          : inputs.fresh();
      const input = drawn?.table && new TableCase(format, drawn.table);
      if (!input || seen.has(input.text) || !isSmall(input) || keeps?.(input) === false) continue;
      if (!isNear) this.fresh.add(input);
      yield input;
    }
  }
}

/** Some of them, from all through the list. The first is always one. */
export function spread<Item>(items: Item[], count: number): Item[] {
  return items.length <= count
    ? items
    : Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}
