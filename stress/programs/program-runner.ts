/** Runs a user's program as a judge does, and keeps track of the most that it needed. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../problems/errors.js";
import type { Limits } from "../../problems/statement.js";
import type { Case } from "../case.js";
import {
  type Outcome,
  type Report,
  type Runner,
  type RunOptions,
  TIME_ALLOWANCE,
  timedOut,
  type Variant,
} from "../judge/runner.js";
import { build } from "./build/build.js";
import type { Program } from "./build/program.js";
import { Editor } from "./editor.js";
import { NamedFiles } from "./named-files.js";
import { describeExit, hasSucceeded, tailOf } from "./run/exit-description.js";
import { findMeter, type Meter, watchClosely } from "./run/meter.js";
import { parseReports, SANITIZER_ENV } from "./run/sanitizer.js";
import type { Job, Run, Shell } from "./run/shell.js";
import type { Need, ShellPool } from "./run/shell-pool.js";
import { MAX_OUTPUT_MEGABYTES } from "./run/watchdog.js";
import { Tracer } from "./tracer.js";
import { WarmRuns } from "./warm-runs.js";

const SANITIZER_SLOWDOWN = 5;
/** Allocators and page sizes differ between machines, so only this many times the memory limit counts. */
const MEMORY_ALLOWANCE = 1.1;

/** How a program was built, and the most that it needed. */
export interface Usage {
  readonly builtAs: string;
  readonly slowestSeconds: number;
  readonly peakMegabytes: number | null;
}

export class ProgramRunner implements Runner {
  readonly name: string;
  readonly tracer?: Tracer;
  readonly editor?: Editor;
  private slowestSeconds = 0;
  /** Above the runtime's own. Undefined until a run has been measured. */
  private peakMegabytes?: number;
  private meter: Meter = watchClosely;
  private metered?: Promise<void>;
  private readonly warmRuns: WarmRuns;
  private readonly files: NamedFiles;
  private reruns = 0;
  private lastRerun: Promise<Run | undefined> = Promise.resolve(undefined);
  private idleMegabytes = 0;
  private sanitized?: Promise<Program | undefined>;
  private lacksSanitizers = false;

  constructor(
    private readonly shells: ShellPool,
    readonly program: Program,
    private readonly limits: Limits,
    private readonly sanitizes = false,
  ) {
    this.name = program.name;
    this.warmRuns = new WarmRuns(shells, program);
    this.files = new NamedFiles(program);
    const { tracing, editing } = program.language ?? {};
    this.editor = editing && new Editor(shells, program, editing, this.instrumentedMegabytes, this.files);
    this.tracer = tracing && new Tracer(shells, program, tracing, this.instrumentedMegabytes, this.files);
  }

  /** Builds the file, and readies all that judging it needs. */
  static async build(
    shells: ShellPool,
    path: string,
    { limits, flags, sanitize }: { limits: Limits; flags?: readonly string[]; sanitize?: boolean },
  ): Promise<ProgramRunner> {
    const program = await build(shells, path, { flags, megabytes: limits.megabytes });
    const runner = new ProgramRunner(shells, program, limits, sanitize);
    await Promise.all([runner.canRunWarm(), runner.readySanitizers()]);
    return runner;
  }

  get usage(): Usage {
    const { program, slowestSeconds, peakMegabytes = null } = this;
    return { builtAs: program.label, slowestSeconds, peakMegabytes };
  }

  /** What its author should know of how it runs here, whatever the verdict. */
  get notes(): string[] {
    const { inputs, output = "standard output" } = this.files;
    const files =
      inputs.length > 0 &&
      `${this.name} needs its input in a file, and wrote to ${output}. That is right only on a judge that asks for files`;
    return [this.program.note, files].filter((note) => typeof note === "string");
  }

  /** What came close to a limit, and what could not be checked. */
  get caveats(): string[] {
    const { slowestSeconds, peakMegabytes = 0, limits } = this;
    const but = "but this machine is not the judge";
    return [
      slowestSeconds > limits.seconds &&
        `its slowest run took ${slowestSeconds.toFixed(2)} s, over the limit of ${limits.seconds} s, ${but}`,
      peakMegabytes > limits.megabytes &&
        `it used ${Math.ceil(peakMegabytes)} MB of memory, over the limit of ${limits.megabytes} MB, ${but}`,
      this.lacksSanitizers && "sanitizers were not used: the compiler could not build with them",
    ].filter((caveat) => caveat !== false);
  }

  /** The stack that it gets, where that is less than a judge gives. */
  get shortStack(): { megabytes: number; wanted: number } | undefined {
    const { grantedStackMegabytes: megabytes, stackMegabytes: wanted } = this.shells;
    return megabytes < wanted && !this.program.language?.hasOwnStack ? { megabytes, wanted } : undefined;
  }

  canRunWarm(): Promise<boolean> {
    return this.warmRuns.prepare();
  }

  async run(input: Case, asked: RunOptions = {}): Promise<Outcome> {
    const { seconds, megabytes } = this.limits;
    const first = await this.execute(input, asked, asked.measure ? "core" : "lane");
    const isRerun =
      asked.confirm && (first.seconds > seconds || first.stopped === "sleep" || first.megabytes > megabytes);
    const options = isRerun ? { ...asked, measure: true } : asked;
    const run = isRerun ? await this.rerunAlone(input, options, first) : first;
    if (asked.seconds === undefined) this.noteTime(run);
    if (options.measure) this.peakMegabytes = Math.max(this.peakMegabytes ?? 0, run.megabytes);
    return this.outcomeOf(run, options);
  }

  /** Runs that were stopped together are slow for one reason, and a second trial of one of them shows it. */
  private rerunAlone(input: Case, options: RunOptions, first: Run): Promise<Run> {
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

  noteTime({ isWarm, seconds }: Run): void {
    if (!isWarm) this.slowestSeconds = Math.max(this.slowestSeconds, seconds);
  }

  jobFor({ seconds = TIME_ALLOWANCE * this.limits.seconds }: RunOptions): Job {
    const { command, env } = this.program;
    // Endless recursion must reach the end of its stack, so that it shows as what it is.
    const megabytes = this.idleMegabytes + 1.5 * this.limits.megabytes + this.shells.stackMegabytes;
    return { command, env, seconds, megabytes };
  }

  /** One run, with its memory counted above the runtime's. */
  async execute({ text, isOrdinary }: Case, { seconds, measure }: RunOptions, need: Need): Promise<Run> {
    if (measure) await this.readyMeter();
    const isWarm = !measure && !isOrdinary && (await this.canRunWarm());
    const { shells, meter, idleMegabytes } = this;
    const common = { ...this.jobFor({ seconds }), stdin: text };
    const runIn = (shell: Shell, job: Job): Promise<Run> =>
      measure ? meter(shell, job) : isWarm ? this.warmRuns.run(job, () => shell.run(job)) : shell.run(job);
    const run = await shells.withShell(
      (shell) => this.files.run((inputFiles) => runIn(shell, { ...common, inputFiles })),
      need,
    );
    return { ...run, megabytes: Math.max(0, run.megabytes - idleMegabytes) };
  }

  outcomeOf(run: Run, { seconds = TIME_ALLOWANCE * this.limits.seconds, measure }: RunOptions): Outcome {
    const { megabytes } = this.limits;
    const used = `${Math.round(run.megabytes)} MB`;
    const overMemory = (amount: string): Outcome => ({
      state: "memory-limit",
      detail: `used ${amount}, where the limit is ${megabytes} MB`,
    });
    if (run.stopped === "output")
      return { state: "output-limit", detail: `wrote over ${MAX_OUTPUT_MEGABYTES} MB` };
    if (run.stopped === "memory") return overMemory(`${used} and was still growing`);
    if (run.stopped === "time") return timedOut(seconds);
    if (run.stopped === "sleep")
      return {
        state: "time-limit",
        detail: `still running, but asleep or waiting, after ${run.wallSeconds.toFixed(1)} s`,
      };
    if (hasSucceeded(run)) {
      const isOverMemory = measure && run.megabytes > MEMORY_ALLOWANCE * megabytes;
      return isOverMemory
        ? overMemory(used)
        : {
            state: "answered",
            output: run.stdout,
            stderr: run.stderr && tailOf(run.stderr, this.name),
            seconds: run.seconds,
            megabytes: measure ? run.megabytes : undefined,
            isWarm: run.isWarm,
          };
    }
    if (/Java heap space|JavaScript heap out of memory/.test(run.stderr)) return overMemory("its whole heap");
    requireRunnable(this.program, run);
    return {
      state: "runtime-error",
      detail: describeExit(run),
      stderr: tailOf(run.stderr, this.name),
      status: run.status,
      seconds: run.seconds,
    };
  }

  async inspect(input: Case, seconds?: number): Promise<Report[]> {
    const program = await this.readySanitizers();
    const run = program && (await this.runInstrumented(program, input, SANITIZER_ENV, seconds));
    return run ? parseReports(run.stderr, this.name) : [];
  }

  async runVariant(input: Case, { flags, env }: Variant): Promise<Run | undefined> {
    const { rebuilt } = this.program;
    const program = rebuilt && (flags ? await rebuilt(flags) : this.program);
    return program && this.runInstrumented(program, input, env);
  }

  private get instrumentedMegabytes(): number {
    return SANITIZER_SLOWDOWN * (this.limits.megabytes + this.shells.stackMegabytes);
  }

  private runInstrumented(
    { command }: Program,
    { text }: Case,
    env: Variant["env"],
    seconds = SANITIZER_SLOWDOWN * this.limits.seconds,
  ): Promise<Run> {
    return this.shells.run({
      command,
      env,
      stdin: text,
      inputFiles: this.files.inputs,
      seconds,
      megabytes: this.instrumentedMegabytes,
    });
  }

  readyMeter(): Promise<void> {
    this.metered ??= this.measureIdle();
    return this.metered;
  }

  /** Finds a way to measure memory, and measures the runtime at rest. */
  private async measureIdle(): Promise<void> {
    const { shells, program, limits } = this;
    const meter = await findMeter(shells);
    this.meter = meter;
    const { idleSource, extensions } = program.language ?? {};
    if (idleSource === undefined) return;
    const path = join(shells.newFolder(), `idle${extensions?.[0]}`);
    // The same interpreter, where a first line chooses it.
    writeFileSync(path, program.label === "PyPy" ? "#!pypy3\n" : idleSource);
    const { command, env } = await build(shells, path, limits);
    this.idleMegabytes = (
      await shells.withShell((shell) => meter(shell, { command, env, seconds: 30 }))
    ).megabytes;
  }

  private async readySanitizers(): Promise<Program | undefined> {
    const { rebuilt, language } = this.program;
    if (!this.sanitizes || !rebuilt) return undefined;
    this.sanitized ??= rebuilt(language?.sanitizerFlags ?? []);
    this.lacksSanitizers = !(await this.sanitized);
    return this.sanitized;
  }
}

/** A program that needs what this machine lacks has not failed: it could not be run. */
export function requireRunnable(program: Program, { stderr }: Run): void {
  const hint = program.hint?.(stderr);
  if (hint) throw new UserError(`${program.name} could not run:\n${tailOf(stderr, program.name)}\n${hint}`);
}
