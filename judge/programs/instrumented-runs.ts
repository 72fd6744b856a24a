/** Runs a program in other ways than a judge would: under sanitizers, as a variant, or for a profiler. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { memoized } from "../../foundation/memoized.js";
import { LINE_END } from "../../foundation/text.js";
import type { Case } from "../../generators/case.js";
import type { Limits } from "../statement.js";
import type { Program } from "./build/program.js";
import { toolOf } from "./build/toolchain.js";
import type { VariantSetting } from "./languages/language.js";
import { parseReports, sanitizerEnv } from "./languages/sanitizer.js";
import { bugIn, lineOfCrash } from "./run/ending.js";
import type { Execution, RunRequest } from "./run/execution.js";
import type { ShellPool } from "./run/shell-pool.js";
import type { Report, Variant, VariantRun } from "./solution.js";

const SANITIZER_SLOWDOWN = 5;

export class InstrumentedRuns {
  /** The compiler could not build with them. */
  lacksSanitizers = false;
  /** The lines of the program. */
  readonly source: readonly string[];
  private readonly sanitized?: VariantSetting;

  constructor(
    readonly shells: ShellPool,
    readonly program: Program,
    private readonly options: { readonly limits: Limits; readonly sanitize?: boolean },
    /** What its ordinary runs have at the moment. */
    private readonly conditions: () => Partial<RunRequest>,
  ) {
    const flags = program.language?.sanitizerFlags;
    this.sanitized = flags && { flags, env: sanitizerEnv() };
    this.source = program.source?.text.split(LINE_END) ?? [];
  }

  /** With the most memory that such a run may use. */
  requestFor(stdin: string, seconds = SANITIZER_SLOWDOWN * this.options.limits.seconds): RunRequest {
    const megabytes = SANITIZER_SLOWDOWN * (this.options.limits.megabytes + this.shells.stackMegabytes);
    return { ...this.conditions(), stdin, seconds, megabytes };
  }

  /** That may take a build. */
  async canInspect(): Promise<boolean> {
    if (!this.options.sanitize || !this.sanitized) return false;
    this.lacksSanitizers = !(await this.builtAs(this.sanitized));
    return !this.lacksSanitizers;
  }

  async inspect({ text }: Case, seconds?: number): Promise<Report[]> {
    if (!(await this.canInspect())) return [];
    return this.reportsIn((await this.runAs(this.sanitized, text, seconds))?.stderr);
  }

  reportsIn(stderr = ""): Report[] {
    const { name, source } = this.program;
    return source && this.sanitized ? parseReports(stderr, name, source.home) : [];
  }

  /** A crash in C or C++ names no line, unless it is run again under the sanitizers. That is worth a build of its own. */
  async traceCrash({ text }: Case): Promise<{ line?: number; reports: Report[] }> {
    const { stderr = "" } = (await this.runAs(this.sanitized, text)) ?? {};
    return { line: lineOfCrash(this.program, stderr), reports: this.reportsIn(stderr) };
  }

  async runVariant({ text }: Case, variant: Variant): Promise<VariantRun | undefined> {
    const run = await this.runAs(this.program.language?.variants?.[variant], text);
    return run && { stdout: run.stdout, bug: bugIn(this.program, run.stderr)?.bug };
  }

  /** The line of the source at each sample of the first seconds of a run. Gives nothing where its language has no profiler. */
  async sampledLines(stdin: string, seconds: number): Promise<number[] | undefined> {
    const sampling = this.program.language?.sampling;
    const staged = sampling && (await this.builtAs(sampling))?.source;
    if (!staged) return undefined;
    const record = join(this.shells.newFolder(), "samples");
    const env = { GRIDBENCH_SAMPLES: record, GRIDBENCH_SECONDS: String(seconds) };
    await this.runAs(sampling, stdin, 1 + 2 * seconds, env);
    if (!existsSync(record)) return undefined;
    return sampling.read(readFileSync(record, "utf8"), staged, toolOf(this.shells));
  }

  /** Gives nothing where there is no such variant, or it does not build. */
  async runAs(
    variant: VariantSetting | undefined,
    stdin: string,
    seconds?: number,
    env = variant?.env,
  ): Promise<Execution | undefined> {
    const program = variant && (await this.builtAs(variant));
    if (!program) return undefined;
    const command = variant.command?.(program.command) ?? program.command;
    const request = this.requestFor(stdin, seconds);
    return this.shells.run({ ...request, command, env: { ...program.env, ...request.env, ...env } });
  }

  private readonly builtAs = memoized(async ({ flags, adapted }: VariantSetting) => {
    const text = adapted?.(this.program.source?.text ?? "");
    return flags || text ? this.program.rebuilt?.(flags ?? [], text) : this.program;
  });
}
