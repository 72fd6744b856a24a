/** Mutants of a compiled program. All are built into one, and each request tells it which to switch on. */

import { basename } from "node:path";
import type { Program } from "../../judge/programs/build/program.js";
import type { InstrumentedRuns } from "../../judge/programs/instrumented-runs.js";
import type { VariantSetting } from "../../judge/programs/languages/language.js";
import type { Mutant } from "../../judge/programs/mutations/mutant.js";
import type { Schema } from "../../judge/programs/mutations/schema.js";
import { hasSucceeded } from "../../judge/programs/run/ending.js";
import type { Execution } from "../../judge/programs/run/execution.js";
import { ServerPool } from "../../judge/programs/run/server-pool.js";
import type { MutantRun, MutantRuns } from "./mutant-runs.js";

/** A compiler finds some errors only once others are gone. */
const MOST_BUILDS = 7;
const ORIGINAL = { slot: -1, mutant: -1 };
/** A second server pays for itself after so many runs. */
const RUNS_PER_SERVER = 100;

export class SwitchedRuns implements MutantRuns {
  readonly mutants: readonly Mutant[];
  private readonly servers: ServerPool;

  private constructor(
    private readonly instrumented: InstrumentedRuns,
    private readonly schema: Schema,
    readonly unswitched: readonly Mutant[],
    private readonly program: Program,
    private readonly env?: Record<string, string>,
  ) {
    this.mutants = schema.mutants;
    this.servers = new ServerPool(instrumented.shells, async () => program.forkServer?.(), RUNS_PER_SERVER);
  }

  /** Builds it again and again, without the mutants that the compiler finds fault with. */
  static async build(
    instrumented: InstrumentedRuns,
    [whole, unswitched]: [Schema, Mutant[]],
    { flags, env }: VariantSetting,
  ): Promise<SwitchedRuns | undefined> {
    let schema = whole;
    for (let builds = 0; builds < MOST_BUILDS && schema.mutants.length > 0; builds++) {
      const built = await instrumented.program.edited?.(schema.text, flags);
      if (!built) return undefined;
      if (!built.errors) return new SwitchedRuns(instrumented, schema, unswitched, built.program, env);
      const lines = linesBlamed(built.errors, basename(built.program.source?.source ?? ""));
      if (lines.length === 0) return undefined;
      schema = schema.without(lines);
    }
    return undefined;
  }

  async run(mutants: readonly (Mutant | undefined)[], input: string, seconds: number): Promise<MutantRun[]> {
    const runs: MutantRun[] = [];
    for (const mutant of mutants) {
      const run = await this.runOne(mutant, input, seconds);
      runs.push({
        output: run && hasSucceeded(this.program, run) ? run.stdout : undefined,
        seconds: run?.seconds,
      });
    }
    return runs;
  }

  async reachedOn(input: string, seconds: number): Promise<(mutant: Mutant) => boolean> {
    const run = await this.runOne(undefined, input, seconds);
    const reached = new Set(run?.stderr.match(/(?<=^reached slot )\d+$/gm)?.map(Number));
    return (mutant) => !run || reached.has(this.schema.numbersOf(mutant).slot);
  }

  private runOne(mutant: Mutant | undefined, input: string, seconds: number): Promise<Execution | undefined> {
    const numbers = mutant ? this.schema.numbersOf(mutant) : ORIGINAL;
    const request = this.instrumented.requestFor(input, 1 + 2 * seconds);
    const note = `${numbers.slot} ${numbers.mutant} ${Math.ceil(1e6 * seconds)}`;
    return this.servers.run({ ...request, note, env: { ...request.env, ...this.env } });
  }
}

/** An error in a template or a macro is due to the line that uses it. */
function linesBlamed(errors: string, file: string): number[] {
  return errors
    .split("\n")
    .filter((line) => /: (?:fatal )?error|required from|requested here|in expansion of/.test(line))
    .flatMap((line) => Number.parseInt(line.split(`${file}:`)[1], 10) || []);
}
