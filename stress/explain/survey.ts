/** Small inputs that pass and that fail, from which the general explanations are drawn. */

import { Random } from "../../foundation/random.js";
import { bitsOfSpace } from "../../generators/cases/enumerate.js";
import { TINY_CASES } from "../../generators/cases/sequence.js";
import { type Case, TableCase } from "../case.js";
import { isWrong, type Probe, type Prober } from "../causes/prober.js";
import type { FormatCases } from "../search/format-cases.js";

export interface Surveyed extends Probe {
  /** It may have been made from a failing input, so it says nothing of how common failures are. */
  readonly isNeighbour?: boolean;
}

export type SurveySource = Pick<FormatCases, "fresh" | "neighbour">;

/** Where only the user's generator knows the rules, nothing is learned from an input that it did not print. */
export function printedBy(inputs: AsyncIterator<Case, void>): SurveySource {
  return { fresh: async () => (await inputs.next()).value?.table, neighbour: async () => undefined };
}

const AT_ONCE = 8;
/** A larger input is slow to run and to fit a rule to. Small ones say little of a counterexample that has to be larger. */
export const MAX_SURVEYED_BYTES = 3000;
const isSmall = ({ text }: TableCase): boolean => text.length <= MAX_SURVEYED_BYTES;

export class Survey {
  readonly probes: Surveyed[];
  private readonly seen: Set<string>;
  private readonly neighbours = new WeakSet<TableCase>();
  private readonly random = new Random("survey");
  private index = TINY_CASES;

  constructor(
    readonly prober: Prober,
    private readonly cases: SurveySource,
  ) {
    this.probes = [{ ...prober.failure, isNeighbour: true }];
    this.seen = new Set([prober.failure.input.text]);
  }

  /** So many probes, or in a space that has fewer inputs, most of those. */
  enough(count: number): number {
    return Math.min(count, Math.floor(0.75 * 2 ** bitsOfSpace(this.prober.format)));
  }

  /** Takes in the probes that the diagnoses share, and runs as many more as make up the count, while there is time. */
  async fill(count: number, shared: Probe[], isOutOfTime: () => boolean): Promise<void> {
    for (const probe of shared.filter(({ input }) => isSmall(input))) {
      if (!this.seen.has(probe.input.text)) this.probes.push({ ...probe, isNeighbour: true });
      this.seen.add(probe.input.text);
    }
    for (let left = count - this.probes.length; left > 0 && !isOutOfTime(); left -= AT_ONCE)
      await this.run(await this.draw(AT_ONCE, 3 * AT_ONCE));
  }

  /** Up to `count` inputs that have not been run, out of as many draws as `tries` allows. */
  async draw(
    count: number,
    tries: number,
    keeps: (input: TableCase) => boolean = () => true,
  ): Promise<TableCase[]> {
    const found: TableCase[] = [];
    for (let turn = 0; turn < tries && found.length < count; turn++) {
      if (this.prober.isOutOfTime()) break;
      const input = await this.next();
      if (!input || this.seen.has(input.text) || !isSmall(input) || !keeps(input)) continue;
      this.seen.add(input.text);
      found.push(input);
    }
    return found;
  }

  async run(inputs: TableCase[]): Promise<Surveyed[]> {
    const probes = (await this.prober.probe(inputs)).map((probe) => ({
      ...probe,
      isNeighbour: this.neighbours.has(probe.input),
    }));
    this.probes.push(...probes);
    return probes;
  }

  private async next(): Promise<TableCase | undefined> {
    const { cases, random, probes } = this;
    const { format, failure } = this.prober;
    const other = await cases.fresh(this.index++);
    if (!other || random.oneIn(2)) return other && new TableCase(format, other);
    const start = random.oneIn(2) ? failure : random.pick(probes.filter(isWrong));
    const table = await cases.neighbour(start.input.table, other, random);
    const input = new TableCase(format, table ?? other);
    if (table) this.neighbours.add(input);
    return input;
  }
}
