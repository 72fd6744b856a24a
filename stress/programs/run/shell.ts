/**
 * A long-lived `sh` that starts programs for us, since forking Node itself takes several times as
 * long as a small case. It leads a process group of its own, so one signal ends all that it started.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { groupMegabytes, kill } from "./processes.js";

export const MAX_OUTPUT_MEGABYTES = 64;
const POLL_MS = 40;

export interface Job {
  readonly command: readonly string[];
  readonly stdin?: string;
  readonly env?: Record<string, string>;
  /** The lane's own scratch folder, if absent. */
  readonly cwd?: string;
  readonly seconds: number;
  /** Past this, the run is stopped. */
  readonly megabytes?: number;
}

export interface Run {
  /** Why the watchdog stopped it, if it did. */
  readonly stopped?: "time" | "memory" | "output";
  /** As the shell reports it: 128 plus the signal's number, for a signal. */
  readonly status: number;
  readonly seconds: number;
  /** The most that the watchdog saw. */
  readonly megabytes: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Inside single quotes, only a single quote means anything to the shell. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The watcher ends the group when our end of descriptor 3 closes, even if we are killed outright.
 * After each run, an ALRM to the group ends what the program left behind, and the shell shrugs it off.
 */
function preamble(stackMegabytes: number): string {
  return `trap '' ALRM; (read _ <&3; kill -s KILL 0) >/dev/null & exec 3<&-; trap : ALRM
ulimit -c 0; ulimit -s ${stackMegabytes * 1024} || ulimit -s "$(ulimit -H -s)"\n`;
}

export class Shell {
  private child?: ChildProcess;
  private onStatus: (status: number) => void = () => {};
  private readonly files: [stdin: string, stdout: string, stderr: string];
  private readonly workFolder: string;

  constructor(
    readonly folder: string,
    private readonly stackMegabytes: number,
    private readonly env: Record<string, string | undefined>,
  ) {
    this.files = [join(folder, "stdin"), join(folder, "stdout"), join(folder, "stderr")];
    this.workFolder = join(folder, "work");
    mkdirSync(this.workFolder, { recursive: true });
  }

  /** Files stand in for pipes, so a program may read and write as much or as little as it likes. */
  async run(job: Job): Promise<Run> {
    const [stdin, stdout, stderr] = this.files;
    // New files each time: overwriting one makes ext4 flush it, and a stray process may still hold it.
    for (const file of this.files) rmSync(file, { force: true });
    writeFileSync(stdin, job.stdin ?? "");
    const [input, output, errors] = this.files.map(shellQuote);
    const env = Object.entries(job.env ?? {}).map(([name, value]) => `${name}=${shellQuote(value)}`);
    const words = [...env, ...job.command.map(shellQuote), `<${input}`, `>${output}`, `2>${errors}`];
    const line = `cd ${shellQuote(job.cwd ?? this.workFolder)} && ${words.join(" ")}; s=$?; kill -s ALRM 0; echo $s\n`;

    const ending = await this.watch(job, line);
    if (this.hasFlooded()) return { ...ending, stopped: "output", stdout: "", stderr: "" };
    const read = (file: string): string => (sizeOf(file) > 0 ? readFileSync(file, "utf8") : "");
    return { ...ending, stdout: read(stdout), stderr: read(stderr) };
  }

  /** Ends the shell and all that it started. The next run starts another. */
  stop(): void {
    const { child } = this;
    this.child = undefined;
    if (child?.pid) kill(-child.pid);
    for (const stream of child?.stdio ?? []) stream?.destroy();
    this.onStatus(128 + 9);
  }

  private watch(job: Job, line: string): Promise<Omit<Run, "stdout" | "stderr">> {
    this.child ??= this.start();
    const { stdin, pid = 0 } = this.child;
    const start = performance.now();
    const elapsed = (): number => (performance.now() - start) / 1000;
    let stopped: Run["stopped"];
    let megabytes = 0;

    const poll = (): void => {
      if (job.megabytes) megabytes = Math.max(megabytes, groupMegabytes(pid));
      if (job.megabytes && megabytes > job.megabytes) stopped = "memory";
      else if (this.hasFlooded()) stopped = "output";
      else if (elapsed() > job.seconds) stopped = "time";
      if (stopped) this.stop();
    };
    return new Promise((resolve) => {
      let isOver = false;
      // Polls after pending input, so that a run that ended while we were busy is not taken for a slow one.
      const watchdog = setInterval(() => setImmediate(() => isOver || poll()), POLL_MS);
      this.onStatus = (status) => {
        isOver = true;
        clearInterval(watchdog);
        resolve({ stopped, status, seconds: elapsed(), megabytes });
      };
      stdin?.write(line);
    });
  }

  private start(): ChildProcess {
    const child = spawn("/bin/sh", [], {
      detached: true,
      env: this.env,
      stdio: ["pipe", "pipe", "ignore", "pipe"],
    });
    const onLoss = (): void => {
      if (this.child === child) this.stop();
    };
    child.on("error", onLoss).on("exit", onLoss).stdin?.on("error", onLoss);
    child.stdout?.on("data", (status) => this.onStatus(Number(String(status))));
    child.stdin?.write(preamble(this.stackMegabytes));
    return child;
  }

  private hasFlooded(): boolean {
    return this.files.slice(1).some((file) => sizeOf(file) > MAX_OUTPUT_MEGABYTES * 2 ** 20);
  }
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
