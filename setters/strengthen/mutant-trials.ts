/** Runs the mutants of one accepted submission on inputs, and says which of them each input kills. */

import { largestValue } from "../../format/measure.js";
import { type Format, sizeFields } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { type Case, readIfValid } from "../../generators/case.js";
import { MEDIUM_ROOM } from "../../generators/cases/sequence.js";
import type { Mutant } from "../../judge/programs/mutations/mutant.js";
import type { MutantJudge } from "../../stress/mutants/mutant-judge.js";

/** Every mutant runs on an input. So one is left out that is larger, or on which the program as it is takes or prints more. */
export const CHEAP = { bytes: 30_000, size: MEDIUM_ROOM, seconds: 0.1 };
/** A mutant gets this much more time than the program needs as it is. */
const ALLOWANCE = { factor: 10, seconds: 0.02, mostSeconds: 1 };
const BATCH = 16;

export class MutantTrials {
  /** These are run no more, since no test would show whether they are endless or only slower. */
  private readonly overran = new Set<Mutant>();
  /** The cheap inputs that have killed any. What is near to them is mostly valid, and reaches the same corners. */
  readonly starts: Case[] = [];
  readonly tables: Table[] = [];

  constructor(
    private readonly judge: MutantJudge,
    private readonly format?: Format,
  ) {}

  stillRun(mutants: readonly Mutant[]): Mutant[] {
    return mutants.filter((mutant) => !this.overran.has(mutant));
  }

  /** Gives nothing for an input that is not cheap. */
  async killedCheaplyBy(input: Case, mutants: readonly Mutant[]): Promise<Mutant[] | undefined> {
    const { format } = this;
    const table = input.table ?? (format && readIfValid(format, input.text)?.table);
    if (format && table && sizeFields(format).some((size) => (largestValue(table, size) ?? 0n) > CHEAP.size))
      return undefined;
    const killed = await this.killedBy(input, mutants, CHEAP.seconds, CHEAP.bytes);
    if (killed?.length) this.starts.push({ text: input.text, table });
    if (killed?.length && table) this.tables.push(table);
    return killed;
  }

  /** Gives nothing where the program as it is fails, or takes or prints more than the most. An input with no answer gets the program's. */
  async killedBy(
    input: Case,
    mutants: readonly Mutant[],
    mostSeconds: number,
    mostBytes = Number.POSITIVE_INFINITY,
  ): Promise<Mutant[] | undefined> {
    const [{ output, seconds = mostSeconds }] = await this.judge.runs.run(
      [undefined],
      input.text,
      mostSeconds,
    );
    if (!output || output.length > mostBytes) return undefined;
    const { killed, overran } = await this.judge.fatesOn(
      { input, expected: input.answer ?? output },
      this.stillRun(mutants),
      Math.min(ALLOWANCE.factor * seconds + ALLOWANCE.seconds, seconds + ALLOWANCE.mostSeconds),
      BATCH,
    );
    for (const mutant of overran) this.overran.add(mutant);
    return killed;
  }
}

/** How many inputs have killed each mutant. */
export class KillCounts {
  private readonly counts = new Map<Mutant, number>();

  add(mutants: readonly Mutant[]): void {
    for (const mutant of mutants) this.counts.set(mutant, (this.counts.get(mutant) ?? 0) + 1);
  }

  below(count: number, mutants: readonly Mutant[]): Mutant[] {
    return mutants.filter((mutant) => (this.counts.get(mutant) ?? 0) < count);
  }
}
