/** The mutants of a user's code, and the ways to run them. */

import { basename } from "node:path";
import { memoized } from "../../foundation/memoized.js";
import type { Warning } from "../../judge/findings/warnings.js";
import type { Jury } from "../../judge/jury.js";
import type { Launch, MutationSupport, VariantSetting } from "../../judge/programs/languages/language.js";
import { JAVASCRIPT_MUTATING } from "../../judge/programs/languages/mutating/javascript.js";
import { sanitizerEnv } from "../../judge/programs/languages/sanitizer.js";
import { Code, type Vocabulary } from "../../judge/programs/mutations/code.js";
import { applied, type Mutant } from "../../judge/programs/mutations/mutant.js";
import { proposeMutants } from "../../judge/programs/mutations/propose.js";
import { MOST_MUTANTS, Schema } from "../../judge/programs/mutations/schema.js";
import { ProgramRunner } from "../../judge/programs/program-runner.js";
import { whyNoSandbox } from "../../judge/programs/run/sandbox.js";
import { type Solution, TIME_ALLOWANCE, type Variant } from "../../judge/programs/solution.js";
import { parse } from "../../judge/programs/syntax/parse.js";
import { scriptOf } from "../../judge/solutions.js";
import { moduleRuns, runAlone } from "./module-runs.js";
import type { MutantRuns } from "./mutant-runs.js";
import { recompiledRuns } from "./recompiled-runs.js";
import { switchedRuns } from "./switched-runs.js";

/** A way to run the mutants in which a bug shows that would otherwise come and go. */
export type Exposure = Variant | "sanitized";

/** Of a build. */
const SANITIZED_SLOWDOWN = 6;

export interface Mutator {
  /** What the user calls the file. */
  readonly file: string;
  readonly lines: readonly string[];
  /** The likeliest first. */
  readonly mutants: readonly Mutant[];
  /** How many of them may each have a build of their own. */
  readonly builds: number;
  /** Such a build runs just as the user's own does, so it can be believed where the original has not been seen to fail in `runs`. */
  readonly buildsFaithfully: boolean;
  /** Gives nothing where they cannot be built into one program. */
  runs(exposure?: Exposure): Promise<MutantRuns | undefined>;
  /** The solution with one mutant. Gives nothing where that does not compile. */
  build(mutant: Mutant): Promise<Solution | undefined>;
}

/** There is none for a built-in solver, an interactive program, or a language that has no mutants. Nor is there one with no sandbox, which it warns of. */
export async function mutatorOf(
  jury: Jury,
  solution: Solution,
  vocabulary: Vocabulary,
  warn?: (warning: Warning) => void,
): Promise<Mutator | undefined> {
  const runner = solution instanceof ProgramRunner ? solution : undefined;
  const script = scriptOf(jury.problem, solution);
  const mutating = script ? JAVASCRIPT_MUTATING : runner?.program.language?.mutating;
  const root = mutating && (await (script ? parse("typescript", script.text) : runner?.program.syntax?.()));
  if (!mutating || !root) return undefined;
  const why = await whyNoSandbox(jury.shells);
  if (why) return void warn?.({ kind: "no-sandbox", why });
  const code = new Code(root, mutating.dialect, vocabulary, script?.solver);
  const mutants = proposeMutants(code);
  const common = { lines: root.source.split("\n"), mutants, builds: mutating.builds };

  if (runner) {
    const runs = memoized((exposure?: Exposure) => programRuns(runner, mutating, code, mutants, exposure));
    const build: Mutator["build"] = (mutant) => runner.mutated(applied(mutant));
    return { ...common, file: runner.name, buildsFaithfully: true, runs, build };
  }
  if (!script || !jury.problem) return undefined;
  const served = moduleRuns(jury.shells, jury.problem, script, mutants.slice(0, MOST_MUTANTS));
  const seconds = TIME_ALLOWANCE * jury.limits.seconds;
  const build: Mutator["build"] = async (mutant) => ({ ...solution, run: runAlone(served, mutant, seconds) });
  const file = script.solver ? basename(script.path) : solution.name;
  return { ...common, file, buildsFaithfully: false, runs: async () => served, build };
}

async function programRuns(
  runner: ProgramRunner,
  { switching, server, flags = [] }: MutationSupport,
  code: Code,
  mutants: readonly Mutant[],
  exposure?: Exposure,
): Promise<MutantRuns | undefined> {
  const { instrumented, tracer, program } = runner;
  if (!switching) {
    const launching = async (): Promise<Launch | undefined> =>
      server && program.source ? server(program.source, program.name) : program.forkServer?.();
    return recompiledRuns(instrumented, launching, mutants.slice(0, MOST_MUTANTS), tracer);
  }
  const setting = settingFor(runner, exposure);
  const room = switching.room / (exposure === "sanitized" ? SANITIZED_SLOWDOWN : 1);
  const schema = Schema.of(code, { ...switching, room }, mutants);
  return switchedRuns(instrumented, schema, { ...setting, flags: [...(setting.flags ?? []), ...flags] });
}

function settingFor({ program }: ProgramRunner, exposure?: Exposure): VariantSetting {
  const { sanitizerFlags = [], variants } = program.language ?? {};
  if (exposure !== "sanitized") return (exposure && variants?.[exposure]) ?? {};
  // Looking up the names in a report would take a hundred times as long as the run.
  const env = { ...sanitizerEnv("symbolize=0"), UBSAN_OPTIONS: "symbolize=0" };
  return { flags: [...sanitizerFlags, "-fno-sanitize-recover=all"], env };
}
