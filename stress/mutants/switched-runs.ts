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

/** Builds the schema again and again, without the mutants that the compiler's errors are due to. */
export async function switchedRuns(
  instrumented: InstrumentedRuns,
  whole: Schema,
  { flags, env }: VariantSetting,
): Promise<MutantRuns | undefined> {
  let schema = whole;
  for (let builds = 0; builds < MOST_BUILDS && schema.mutants.length > 0; builds++) {
    const built = await instrumented.program.mutated?.(schema.text, flags);
    if (!built) return undefined;
    if (!built.errors) return runsOf(instrumented, schema, built.program, env);
    const lines = linesBlamed(built.errors, basename(built.program.source?.source ?? ""));
    if (lines.length === 0) return undefined;
    schema = schema.without(lines);
  }
  return undefined;
}

function runsOf(instrumented: InstrumentedRuns, schema: Schema, program: Program, env = {}): MutantRuns {
  const servers = new ServerPool(instrumented.shells, async () => program.forkServer?.(), RUNS_PER_SERVER);
  const runOne = (input: string, seconds: number, mutant?: Mutant): Promise<Execution | undefined> => {
    const numbers = mutant ? schema.numbersOf(mutant) : ORIGINAL;
    const request = instrumented.requestFor(input, 1 + 2 * seconds);
    const note = `${numbers.slot} ${numbers.mutant} ${Math.ceil(1e6 * seconds)}`;
    return servers.run({ ...request, note, env: { ...request.env, ...env } });
  };
  const run: MutantRuns["run"] = async (batch, input, seconds) => {
    const runs: MutantRun[] = [];
    for (const mutant of batch) {
      const ended = await runOne(input, seconds, mutant);
      const output = ended && hasSucceeded(program, ended) ? ended.stdout : undefined;
      runs.push({ output, seconds: ended?.seconds });
    }
    return runs;
  };
  const reachedOn: MutantRuns["reachedOn"] = async (input, seconds) => {
    const ended = await runOne(input, seconds);
    const reached = new Set(ended?.stderr.match(/(?<=^reached slot )\d+$/gm)?.map(Number));
    return (mutant) => !ended || reached.has(schema.numbersOf(mutant).slot);
  };
  return { mutants: schema.mutants, unswitched: schema.unswitched, run, reachedOn };
}

/** An error in a template or a macro is due to the line that uses it. */
function linesBlamed(errors: string, file: string): number[] {
  return errors
    .split("\n")
    .filter((line) => /: (?:fatal )?error|required from|requested here|in expansion of/.test(line))
    .flatMap((line) => Number.parseInt(line.split(`${file}:`)[1], 10) || []);
}
