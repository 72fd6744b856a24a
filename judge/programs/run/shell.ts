/**
 * A long-lived `sh` that starts programs for us, since forking Node itself takes several times as
 * long as a small case. It leads a process group of its own, so one signal ends all that it started.
 */

import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "../languages/language.js";
import type { Execution, RunRequest } from "./execution.js";
import { kill, TICK_SECONDS } from "./processes.js";
import { type Exit, MAX_OUTPUT_BYTES, sizeOf, Watchdog } from "./watchdog.js";
import { emptyFolder, placeInput, withFileOutput } from "./work-folder.js";

export interface Job extends Launch, RunRequest {
  /** It opens its standard streams by name. */
  readonly reopensStreams?: boolean;
  /** An empty scratch folder, if absent. */
  readonly cwd?: string;
}

/** What every program of one pool starts with. */
export interface Surroundings {
  readonly stackMegabytes: number;
  readonly env: NodeJS.ProcessEnv;
}

/** Inside single quotes, only a single quote means anything to the shell. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The watcher ends the group when our end of descriptor 3 closes, even if we are killed outright.
 * After each run, an ALRM to the group ends what the program left behind, and the shell shrugs it off.
 */
export function preamble(stackMegabytes: number): string {
  return `trap '' ALRM; (read _ <&3; kill -s KILL 0) >/dev/null & exec 3<&-; trap : ALRM
ulimit -c 0; ${stackLimit(stackMegabytes)}\n`;
}

/** Starts `sh` as the leader of a new group. */
export function startGroup(args: string[], options: SpawnOptions, onEnd: () => void): ChildProcess {
  const usual: SpawnOptions = { detached: true, stdio: ["pipe", "pipe", "ignore", "pipe"] };
  return spawn("/bin/sh", args, { ...usual, ...options })
    .on("error", onEnd)
    .on("exit", onEnd);
}

export const stackLimit = (megabytes: number): string =>
  `ulimit -s ${megabytes * 1024} 2>/dev/null || ulimit -s "$(ulimit -H -s)"`;

/** The second line of `times` has the user and system time of all that the shell has run. The status follows it. */
const ENDING = /(\d+)m([\d.,]+)s (\d+)m([\d.,]+)s\n(\d+)\n$/;

/** Reads what `times; echo $status` printed, once it is all there. */
export function parseEnding(text: string): { status: number; cpuSeconds: number } | undefined {
  const parts = ENDING.exec(text)?.map((part) => Number(part.replace(",", ".")));
  return parts && { status: parts[5], cpuSeconds: 60 * (parts[1] + parts[3]) + parts[2] + parts[4] };
}

export class Shell {
  private child?: ChildProcess;
  private onEnd: (exit?: Exit) => void = () => {};

  constructor(
    readonly folder: string,
    private readonly around: Surroundings,
  ) {}

  /** Files stand in for pipes, so a program may read and write as much or as little as it likes. */
  async run(job: Job): Promise<Execution> {
    const [work, ...files] = ["work", "stdin", "stdout", "stderr"].map((name) => join(this.folder, name));
    const [stdin, ...outputs] = files;
    // New files each time: overwriting one makes ext4 flush it, and a stray process may still hold it.
    for (const file of files) rmSync(file, { force: true });
    emptyFolder(work);
    writeFileSync(stdin, job.stdin ?? "");
    placeInput(work, job);
    const [folder, input, output, errors] = [job.cwd ?? work, ...files].map(shellQuote);
    const env = Object.entries(job.env ?? {}).map(([name, value]) => `${name}=${shellQuote(value)}`);
    const words = [...env, ...job.command.map(shellQuote), `<${input}`, `>${output}`, `2>${errors}`];

    this.child ??= this.start(work);
    const hasFlooded = (): boolean => outputs.some((file) => sizeOf(file) > MAX_OUTPUT_BYTES);
    const watchdog = new Watchdog(this.child, job, this.stop, hasFlooded);
    const exit = await new Promise<Exit | undefined>((resolve) => {
      this.onEnd = resolve;
      this.child?.stdin?.write(`cd ${folder} && ${words.join(" ")}; s=$?; kill -s ALRM 0; times; echo $s\n`);
    });
    const ended = watchdog.end(exit);

    const stopped = hasFlooded() ? "output" : ended.stopped;
    const [stdout, stderr] = outputs.map((file) =>
      sizeOf(file) > 0 && stopped !== "output" ? readFileSync(file) : Buffer.alloc(0),
    );
    const seconds = Math.min(ended.wallSeconds, ended.seconds + TICK_SECONDS);
    return withFileOutput({ ...ended, stopped, seconds, stdout, stderr: stderr.toString() }, work, job);
  }

  /** Ends the shell and all that it started. The next run starts another. */
  readonly stop = (): void => {
    const { child } = this;
    this.child = undefined;
    if (child?.pid) kill(-child.pid);
    for (const stream of child?.stdio ?? []) stream?.destroy();
    this.onEnd();
  };

  private start(work: string): ChildProcess {
    const onLoss = (): void => {
      if (this.child === child) this.stop();
    };
    const child = startGroup([], { env: { ...this.around.env, TMPDIR: work } }, onLoss);
    let [heard, cpuBefore] = ["", 0];
    child.stdout?.on("data", (chunk) => {
      heard += chunk;
      const exit = parseEnding(heard);
      if (!exit) return;
      this.onEnd({ ...exit, cpuSeconds: exit.cpuSeconds - cpuBefore });
      [heard, cpuBefore] = ["", exit.cpuSeconds];
    });
    child.stdin?.on("error", onLoss).write(preamble(this.around.stackMegabytes));
    return child;
  }
}
