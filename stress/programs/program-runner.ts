/** Runs a user's program as a judge does, and keeps track of the most that it needed. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Limits } from "../../problems/statement.js";
import type { Case } from "../case.js";
import { type Outcome, type Runner, type RunOptions, TIME_ALLOWANCE, timedOut } from "../judge/runner.js";
import { build, type Program } from "./build/build.js";
import { describeExit, tailOf } from "./run/exit-description.js";
import { findMeter, type Meter } from "./run/meter.js";
import { parseReports, SANITIZER_ENV } from "./run/sanitizer.js";
import { MAX_OUTPUT_MEGABYTES, type Run } from "./run/shell.js";
import type { Need, ShellPool } from "./run/shell-pool.js";

const SANITIZER_SLOWDOWN = 5;

export interface RunnerOptions {
  readonly limits: Limits;
  readonly flags?: readonly string[];
  readonly sanitize?: boolean;
}

/** How a program was built, and the most that it needed. */
export interface Usage {
  readonly builtAs: string;
  readonly slowestSeconds: number;
  readonly peakMegabytes: number | null;
}

export class ProgramRunner implements Runner {
  readonly name: string;
  slowestSeconds = 0;
  /** Above the runtime's own. Undefined until a run has been measured, and where none can be. */
  private peakMegabytes?: number;
  inspect?: Runner["inspect"];
  private meter?: Meter;
  private idleMegabytes = 0;
  private lacksSanitizers = false;

  constructor(
    private readonly shells: ShellPool,
    readonly program: Program,
    private readonly limits: Limits,
  ) {
    this.name = program.name;
  }

  /** Builds the file, and readies all that judging it needs. */
  static async build(
    shells: ShellPool,
    path: string,
    { limits, flags, sanitize }: RunnerOptions,
  ): Promise<ProgramRunner> {
    const program = await build(shells, path, { flags, megabytes: limits.megabytes });
    const runner = new ProgramRunner(shells, program, limits);
    await Promise.all([runner.readyMeter(), sanitize && runner.readySanitizers()]);
    return runner;
  }

  get canMeasure(): boolean {
    return this.meter !== undefined;
  }

  get usage(): Usage {
    const { program, slowestSeconds, peakMegabytes = null } = this;
    return { builtAs: program.label, slowestSeconds, peakMegabytes };
  }

  /** What came close to a limit, and what could not be checked. */
  get caveats(): string[] {
    const { slowestSeconds, limits } = this;
    return [
      slowestSeconds > limits.seconds &&
        `its slowest run took ${slowestSeconds.toFixed(2)} s, over the limit of ${limits.seconds} s, but this machine is not the judge`,
      !this.canMeasure && "memory was not checked: that needs /usr/bin/time",
      this.lacksSanitizers && "sanitizers were not used: the compiler could not build with them",
    ].filter((caveat) => caveat !== false);
  }

  async run(input: Case, asked: RunOptions = {}): Promise<Outcome> {
    const { seconds, megabytes } = this.limits;
    const first = await this.execute(input, asked, asked.measure ? "core" : "lane");
    const isRerun = asked.confirm && (first.seconds > seconds || first.megabytes > megabytes);
    const options = isRerun ? { ...asked, measure: true } : asked;
    const run = isRerun ? await this.execute(input, options, "machine") : first;
    this.slowestSeconds = Math.max(this.slowestSeconds, run.seconds);
    if (options.measure && this.meter) this.peakMegabytes = Math.max(this.peakMegabytes ?? 0, run.megabytes);
    return this.outcomeOf(run, options);
  }

  /** One run, with its memory counted above the runtime's. */
  async execute({ text }: Case, { seconds, measure }: RunOptions, need: Need): Promise<Run> {
    const { shells, program, limits, meter, idleMegabytes } = this;
    const job = {
      command: program.command,
      env: program.env,
      stdin: text,
      seconds: seconds ?? TIME_ALLOWANCE * limits.seconds,
      // Endless recursion must reach the end of its stack, so that it shows as what it is.
      megabytes: idleMegabytes + 1.5 * limits.megabytes + shells.stackMegabytes,
    };
    const run = await shells.withShell(
      (shell) => (measure && meter ? meter(shell, job) : shell.run(job)),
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
    const isOverMemory = measure && this.meter && run.megabytes > megabytes;
    if (run.status === 0) return isOverMemory ? overMemory(used) : { state: "answered", output: run.stdout };
    if (/Java heap space|JavaScript heap out of memory/.test(run.stderr)) return overMemory("its whole heap");
    return {
      state: "runtime-error",
      detail: describeExit(run.status),
      stderr: tailOf(run.stderr),
    };
  }

  /** Finds a way to measure memory, and measures the runtime at rest. */
  async readyMeter(): Promise<void> {
    const { shells, program, limits } = this;
    this.meter = await findMeter(shells);
    const { idleSource, extensions } = program.language ?? {};
    if (idleSource === undefined || !this.meter) return;
    const path = join(shells.newFolder(), `idle${extensions?.[0]}`);
    writeFileSync(path, idleSource);
    const { command, env } = await build(shells, path, limits);
    const { meter } = this;
    this.idleMegabytes = (
      await shells.withShell((shell) => meter(shell, { command, env, seconds: 30 }))
    ).megabytes;
  }

  private async readySanitizers(): Promise<void> {
    const { shells, limits } = this;
    const program = await this.program.sanitized?.();
    this.lacksSanitizers = Boolean(this.program.sanitized) && !program;
    if (!program) return;
    this.inspect = async ({ text }, seconds = SANITIZER_SLOWDOWN * limits.seconds) => {
      const megabytes = SANITIZER_SLOWDOWN * (limits.megabytes + shells.stackMegabytes);
      const run = await shells.run({
        command: program.command,
        env: SANITIZER_ENV,
        stdin: text,
        seconds,
        megabytes,
      });
      return parseReports(run.stderr, program);
    };
  }
}
