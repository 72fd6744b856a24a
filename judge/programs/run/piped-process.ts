/** A program whose standard streams are pipes, so that it can be talked to. It leads a process group, as a shell does. */

import type { ChildProcess } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import type { Execution } from "./execution.js";
import { groupUsage, kill } from "./processes.js";
import { type Job, parseEnding, preamble, type Surroundings, startGroup } from "./shell.js";
import { Watchdog } from "./watchdog.js";

const MAX_STDERR = 2 ** 16;

/** Both run the program between the descriptors 5 and 6, and leave its status in `s`. */
const DIRECT = '"$@" <&5 >&6 5<&- 6>&- & exec 5<&- 6>&-; wait $! 2>&-; s=$?';
/** Node's pipes are sockets, which `/dev/stdin` cannot open. The shell's are real ones, at the cost of a hop each way. */
const RELAYED = 's=$({ { cat <&5 6>&- 7>&- & } | { "$@" 5<&- 6>&- 7>&-; echo $? >&7; } | cat >&6; } 7>&1)';

export class PipedProcess {
  readonly ended: Promise<Execution>;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  private hasEnded = false;
  private readonly child: ChildProcess;
  private readonly watchdog: Watchdog;

  constructor(job: Job, folder: string, around: Surroundings) {
    // The shell keeps none of the pipes, so each closes as soon as the program has closed it.
    const start = preamble(around.stackMegabytes).replace(">/dev/null", ">/dev/null 2>&1 5<&- 6>&-");
    const script = `exec 5<&0 6>&1 <&- >&4 4>&-; ${start}${job.reopensStreams ? RELAYED : DIRECT}; times; echo $s`;
    const env = { ...around.env, ...job.env, TMPDIR: folder };
    const options = { cwd: folder, env, stdio: Array(5).fill("pipe") };
    this.child = startGroup(["-c", script, "sh", ...job.command], options, this.stop);
    const stdin = this.child.stdin as Writable;
    const [, stdout, errors, , report] = this.child.stdio as Readable[];
    [this.stdin, this.stdout, this.stderr] = [stdin.on("error", () => {}), stdout, errors];
    this.watchdog = new Watchdog(this.child, job, this.stop);

    let stderr = "";
    errors.on("data", (chunk) => {
      stderr = (stderr + chunk).slice(-MAX_STDERR);
    });
    const closed = [stdout, errors].map((stream) => new Promise((resolve) => stream.on("close", resolve)));
    this.ended = Promise.all([text(report).catch(() => ""), ...closed]).then(([heard]) => {
      return { ...this.watchdog.end(parseEnding(heard)), stdout: Buffer.alloc(0), stderr };
    });
  }

  /** Nothing of it is running, or waiting for a core. */
  get isAsleep(): boolean {
    return !this.hasEnded && !groupUsage(this.child.pid ?? 0).isBusy;
  }

  readonly stop = (): void => {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.watchdog.end();
    if (this.child.pid) kill(-this.child.pid);
    this.child.stdio[3]?.destroy();
  };
}
