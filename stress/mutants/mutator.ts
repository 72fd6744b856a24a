/** The mutants of a user's program, and the ways to run them. */

import type { Warning } from "../../judge/findings/warnings.js";
import type { Editing, VariantSetting } from "../../judge/programs/languages/language.js";
import { SANITIZER_ENV } from "../../judge/programs/languages/sanitizer.js";
import { Code, type Vocabulary } from "../../judge/programs/mutations/code.js";
import { applied, type Mutant } from "../../judge/programs/mutations/mutant.js";
import { proposeMutants } from "../../judge/programs/mutations/propose.js";
import { MOST_MUTANTS, Schema } from "../../judge/programs/mutations/schema.js";
import { ProgramRunner } from "../../judge/programs/program-runner.js";
import { whyNoSandbox } from "../../judge/programs/run/sandbox.js";
import type { Solution, Variant } from "../../judge/programs/solution.js";
import type { MutantRuns } from "./mutant-runs.js";
import { RecompiledRuns } from "./recompiled-runs.js";
import { SwitchedRuns } from "./switched-runs.js";

/** A way to run the mutants in which a bug shows that would otherwise come and go. */
export type Exposure = Variant | "sanitized";

/** Of a build. */
const SANITIZED_SLOWDOWN = 6;

export class Mutator {
  /** The likeliest first. */
  readonly mutants: readonly Mutant[];
  private readonly built = new Map<Exposure | undefined, Promise<MutantRuns | undefined>>();

  private constructor(
    private readonly runner: ProgramRunner,
    readonly editing: Editing,
    private readonly code: Code,
  ) {
    this.mutants = proposeMutants(code);
  }

  /** There is none for a solver, an interactive program, or a language that has no mutants. Nor is there one with no sandbox, which it warns of. */
  static async of(
    runner: Solution,
    vocabulary: Vocabulary,
    warn?: (warning: Warning) => void,
  ): Promise<Mutator | undefined> {
    if (!(runner instanceof ProgramRunner)) return undefined;
    const { language, syntax } = runner.program;
    if (!language?.editing || !syntax) return undefined;
    const why = await whyNoSandbox(runner.instrumented.shells);
    if (why) return void warn?.({ kind: "no-sandbox", why });
    return new Mutator(
      runner,
      language.editing,
      new Code(await syntax(), language.editing.dialect, vocabulary),
    );
  }

  get lines(): readonly string[] {
    return this.runner.instrumented.source;
  }

  /** Gives nothing where they cannot be built into one program. */
  runs(exposure?: Exposure): Promise<MutantRuns | undefined> {
    const runs = this.built.get(exposure) ?? this.buildRuns(exposure);
    this.built.set(exposure, runs);
    return runs;
  }

  /** The program with one mutant, built as the user's own is. Gives nothing where that does not compile. */
  build(mutant: Mutant): Promise<ProgramRunner | undefined> {
    return this.runner.edited(applied(mutant));
  }

  private async buildRuns(exposure?: Exposure): Promise<MutantRuns | undefined> {
    const { instrumented, tracer } = this.runner;
    const { switching, flags = [] } = this.editing;
    if (!switching)
      return tracer && new RecompiledRuns(instrumented, tracer, this.mutants.slice(0, MOST_MUTANTS));
    const setting = this.settingFor(exposure);
    const room = switching.room / (exposure === "sanitized" ? SANITIZED_SLOWDOWN : 1);
    const schema = Schema.of(this.code, { ...switching, room }, this.mutants);
    return SwitchedRuns.build(instrumented, schema, {
      ...setting,
      flags: [...(setting.flags ?? []), ...flags],
    });
  }

  private settingFor(exposure?: Exposure): VariantSetting {
    const { sanitizerFlags = [], variants } = this.runner.program.language ?? {};
    if (exposure !== "sanitized") return (exposure && variants?.[exposure]) ?? {};
    // Looking up the names in a report would take a hundred times as long as the run.
    const env = { ASAN_OPTIONS: `${SANITIZER_ENV.ASAN_OPTIONS}:symbolize=0`, UBSAN_OPTIONS: "symbolize=0" };
    return { flags: [...sanitizerFlags, "-fno-sanitize-recover=all"], env };
  }
}
