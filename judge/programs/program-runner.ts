/** Runs a user's program as a judge does, and keeps track of the most that it needed. */

import { join } from "node:path";
import type { FormatSettings } from "../../format/model.js";
import { type Case, ordinarily } from "../../generators/case.js";
import type { Warning } from "../findings/warnings.js";
import type { Limits } from "../statement.js";
import { build } from "./build/build.js";
import { type Program, reopensStreams } from "./build/program.js";
import type { BuildOptions } from "./build/toolchain.js";
import { ForkServerRuns } from "./fork-server-runs.js";
import { InstrumentedRuns } from "./instrumented-runs.js";
import { MemoryGauge } from "./memory-gauge.js";
import { NamedFiles } from "./named-files.js";
import { NarrowLongWatch } from "./narrow-long-watch.js";
import { OtherRuntime } from "./other-runtime.js";
import { outcomeOf } from "./outcome.js";
import type { Execution } from "./run/execution.js";
import type { Job, Shell } from "./run/shell.js";
import type { Need, ShellPool } from "./run/shell-pool.js";
import { type LineTracer, type Outcome, type RunOptions, type Solution, TIME_ALLOWANCE } from "./solution.js";
import { tracerOf } from "./tracer.js";

/** How a program was built, and the most that it needed. */
export interface Usage {
  readonly builtAs: string;
  readonly slowestSeconds: number;
  readonly peakMegabytes: number | null;
  /** What that takes at rest is not counted in the peak. */
  readonly hasRuntime: boolean;
}

interface RunnerOptions extends Pick<FormatSettings, "files" | "url">, Omit<BuildOptions, "megabytes"> {
  readonly limits: Limits;
  readonly sanitize?: boolean;
  /** The judge lets its author choose a runtime, such as PyPy. */
  readonly hasChoiceOfRuntime?: boolean;
}

export class ProgramRunner implements Solution {
  readonly kind = "program";
  readonly id: string;
  name: string;
  readonly limits: Limits;
  readonly files: NamedFiles;
  readonly instrumented: InstrumentedRuns;
  readonly inspect: InstrumentedRuns["inspect"] = (input, seconds) =>
    this.instrumented.inspect(input, seconds);
  readonly runVariant: InstrumentedRuns["runVariant"] = (...what) => this.instrumented.runVariant(...what);
  readonly tracer?: LineTracer;
  otherRuntime?: OtherRuntime<ProgramRunner>;
  /** That of its runs, until `reseed`. Absent where nothing in its source could depend on one. */
  hashSeed?: number;
  private slowestSeconds = 0;
  /** Above the runtime's own, once a run has been measured. */
  private peakMegabytes: number | null = null;
  private readonly gauge: MemoryGauge;
  private readonly forkedRuns: ForkServerRuns;
  private readonly narrowLong: NarrowLongWatch;
  private reruns = 0;
  private lastRerun: Promise<Execution | undefined> = Promise.resolve(undefined);

  constructor(
    private readonly shells: ShellPool,
    readonly program: Program,
    private readonly options: RunnerOptions,
  ) {
    const { name, source, language } = program;
    this.id = source ? join(source.home, name) : program.command[0];
    this.name = name;
    this.limits = options.limits;
    if (source && language?.hashing?.sign.test(source.text)) this.hashSeed = 1;
    this.gauge = new MemoryGauge(shells, program, options.limits);
    this.forkedRuns = new ForkServerRuns(shells, program);
    this.files = new NamedFiles(program, options.files);
    this.instrumented = new InstrumentedRuns(shells, program, options, () => ({
      inputFiles: this.files.inputs,
      answerFile: options.files?.output,
      env: this.hashEnv(),
    }));
    this.tracer = tracerOf(this.instrumented);
    this.narrowLong = new NarrowLongWatch(this.instrumented, options.url);
  }

  /** Builds the file, and readies all that judging it needs. */
  static async build(shells: ShellPool, path: string, options: RunnerOptions): Promise<ProgramRunner> {
    const { limits, hasChoiceOfRuntime } = options;
    const program = await build(shells, path, { ...options, megabytes: limits.megabytes });
    const runner = new ProgramRunner(shells, program, options);
    const other = hasChoiceOfRuntime && program.source && program.language?.otherRuntime?.(program.source);
    if (other)
      runner.otherRuntime = new OtherRuntime(other.name, limits.seconds, () =>
        ProgramRunner.build(shells, path, { ...options, command: other.command }),
      );
    // Whoever needs that build waits for it, and hears if it fails.
    runner.instrumented.canInspect().catch(() => {});
    await runner.hasForkServer();
    return runner;
  }

  /** A mutant of it, run in the same way. Gives nothing where that does not compile. */
  async mutated(text: string): Promise<ProgramRunner | undefined> {
    const built = await this.program.mutated?.(text);
    if (!built || built.errors) return undefined;
    const runner = new ProgramRunner(this.shells, built.program, { ...this.options, url: undefined });
    if (this.hashSeed) runner.reseed(this.hashSeed);
    return runner;
  }

  get usage(): Usage {
    const { program, slowestSeconds, peakMegabytes, gauge } = this;
    return { builtAs: program.label, slowestSeconds, peakMegabytes, hasRuntime: gauge.idleMegabytes > 0 };
  }

  /** What its author should know of how it runs here, whatever the verdict. */
  get notes(): (Warning | false | undefined)[] {
    const { program, files, name, instrumented } = this;
    return [program.note, files.warningFor(name), instrumented.lacksSanitizers && { kind: "no-sanitizers" }];
  }

  /** Why it may fail on the judge, though it has passed here. */
  get reservations(): (Warning | undefined)[] {
    return [this.otherRuntime?.reservation, this.narrowLong.reservation];
  }

  /** The stack that it gets, where that is less than a judge gives. */
  get shortStack(): { megabytes: number; wanted: number } | undefined {
    const { grantedStackMegabytes: megabytes, stackMegabytes: wanted } = this.shells;
    return megabytes < wanted && !this.program.language?.hasOwnStack ? { megabytes, wanted } : undefined;
  }

  hasForkServer(): Promise<boolean> {
    return this.forkedRuns.prepare();
  }

  reseed(seed: number): void {
    this.hashSeed &&= seed;
  }

  async run(input: Case, options: RunOptions = {}): Promise<Outcome> {
    const usual = (): Promise<Outcome> => this.runHere(input, options);
    const other = (runner: ProgramRunner): Promise<Outcome> =>
      runner.run(ordinarily(input), { seconds: options.seconds, measure: true });
    const isLarge = Boolean(options.measure || input.isOrdinary);
    return this.otherRuntimeFor(options)?.outcome(usual, other, isLarge) ?? usual();
  }

  /** A run that is given less time than a verdict takes needs none. */
  otherRuntimeFor({ seconds = Infinity, keepsRuntime }: RunOptions): OtherRuntime<ProgramRunner> | undefined {
    if (keepsRuntime && !this.otherRuntime?.reservation) return undefined;
    return seconds < TIME_ALLOWANCE * this.limits.seconds ? undefined : this.otherRuntime;
  }

  private async runHere(input: Case, { hashSeed = this.hashSeed, ...rest }: RunOptions): Promise<Outcome> {
    const asked = { hashSeed, ...rest };
    const { seconds, megabytes } = this.limits;
    const first = await this.execute(input, asked, asked.measure ? "core" : "worker");
    const isOverLimit = first.seconds > seconds || first.stopped === "sleep" || first.megabytes > megabytes;
    const isRerun = asked.rerunsAlone && isOverLimit;
    const options = isRerun ? { ...asked, measure: true } : asked;
    const run = isRerun ? await this.rerunAlone(input, options, first) : first;
    if (asked.seconds === undefined || asked.measure) this.noteTime(run);
    if (options.measure) this.peakMegabytes = Math.max(this.peakMegabytes ?? 0, run.megabytes);
    return this.narrowLong.onWindows(input, { hashSeed, ...outcomeOf(this, run, options) });
  }

  /** Runs that were stopped together are slow for one reason, and a second trial of one of them shows it. */
  private rerunAlone(input: Case, options: RunOptions, first: Execution): Promise<Execution> {
    const isAwaited = this.reruns > 0;
    const rerun = this.lastRerun.then((last) =>
      isAwaited && last?.stopped && last.stopped === first.stopped
        ? first
        : this.execute(input, options, "machine"),
    );
    this.reruns++;
    this.lastRerun = rerun.catch(() => undefined).finally(() => this.reruns--);
    return rerun;
  }

  noteTime({ isForked, seconds }: Execution): void {
    if (!isForked) this.slowestSeconds = Math.max(this.slowestSeconds, seconds);
  }

  private hashEnv(seed = this.hashSeed): Record<string, string> {
    const variable = this.program.language?.hashing?.variable;
    return variable && seed ? { [variable]: String(seed) } : {};
  }

  jobFor({ seconds = TIME_ALLOWANCE * this.limits.seconds, hashSeed }: RunOptions): Job {
    const { command } = this.program;
    const env = { ...this.program.env, ...this.hashEnv(hashSeed) };
    // Endless recursion must reach the end of its stack, so that it shows as what it is.
    const megabytes = this.gauge.idleMegabytes + 1.5 * this.limits.megabytes + this.shells.stackMegabytes;
    return { command, env, seconds, megabytes, reopensStreams: reopensStreams(this.program) };
  }

  /** One run, with its memory counted above the runtime's. */
  private async execute({ text, isOrdinary }: Case, options: RunOptions, need: Need): Promise<Execution> {
    const meter = options.measure ? await this.gauge.meter() : undefined;
    const isForked = !meter && !isOrdinary && (await this.hasForkServer());
    const { idleMegabytes } = this.gauge;
    const common = { stdin: text, answerFile: this.options.files?.output, ...this.jobFor(options) };
    const runIn = (shell: Shell, job: Job): Promise<Execution> => {
      if (meter) return meter(shell, job);
      return isForked ? this.forkedRuns.run(job, () => shell.run(job)) : shell.run(job);
    };
    const run = await this.shells.withShell(
      (shell) => this.files.run((inputFiles) => runIn(shell, { inputFiles, ...common })),
      need,
    );
    this.shells.busySeconds += run.seconds;
    return { ...run, megabytes: Math.max(0, run.megabytes - idleMegabytes) };
  }
}
