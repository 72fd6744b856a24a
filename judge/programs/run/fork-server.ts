/**
 * A program that has been started once, and runs each case in a fresh copy of itself. A request is a line with a note for
 * the server and a tab before each argument, and a reply is a line with the exit status, the peak kilobytes and the microseconds that it
 * took, of CPU time where the server can tell. The streams are files.
 */

import type { ChildProcess } from "node:child_process";
import { mkdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type Launch, SERVER_VARIABLE } from "../languages/language.js";
import type { Execution, RunRequest } from "./execution.js";
import { kill } from "./processes.js";
import { preamble, type Surroundings, startGroup } from "./shell.js";
import { StreamFile } from "./stream-file.js";
import { type Measured, Watchdog } from "./watchdog.js";
import { emptyFolder, placeInput, withFileOutput } from "./work-folder.js";

const START_SECONDS = 10;

export interface ServerRequest extends RunRequest {
  readonly args?: readonly string[];
  /** Which mutant to run. The program itself does not see this. */
  readonly note?: string;
}

export class ForkServer {
  isLost = false;
  private readonly child: ChildProcess;
  private readonly files: StreamFile[];
  private readonly workFolder: string;
  private readonly ready: Promise<unknown>;
  private onReply: (reply: number[]) => void = () => {};

  constructor(launch: Launch, folder: string, around: Surroundings) {
    this.workFolder = join(folder, "work");
    mkdirSync(this.workFolder);
    this.files = ["stdin", "stdout", "stderr"].map((name) => new StreamFile(join(folder, name)));
    const args = ["-c", `${preamble(around.stackMegabytes)}exec "$@"`, "sh", ...launch.command];
    const env = { ...around.env, ...launch.env, TMPDIR: this.workFolder, [SERVER_VARIABLE]: folder };
    this.child = startGroup(args, { cwd: this.workFolder, env }, this.stop);
    this.child.stdin?.on("error", this.stop);
    this.child.stdout?.on("data", (line) => this.onReply(String(line).split(" ").map(Number)));
    this.ready = this.reply({ seconds: START_SECONDS });
  }

  /** Gives nothing for a run that did not end in good order. Only an ordinary process can say what that was. */
  async run(request: ServerRequest): Promise<Execution | undefined> {
    const { args = [], note = "", stdin = "" } = request;
    const [input, ...outputs] = this.files;
    await this.ready;
    if (this.isLost) return undefined;
    this.emptyWorkFolder();
    input.replace(stdin);
    placeInput(this.workFolder, request);
    const replying = this.reply(request);
    this.child.stdin?.write(`${[note, ...args].join("\t")}\n`);
    const ended = await replying;
    const [stdout, stderr] = this.isLost ? [] : outputs.map((file) => file.take());
    if (!ended || !stdout || !stderr) return void this.stop();
    const run = Object.assign(ended, { stdout, stderr: stderr.toString(), isForked: true });
    return withFileOutput(run, this.workFolder, request);
  }

  readonly stop = (): void => {
    if (this.isLost) return;
    this.isLost = true;
    if (this.child.pid) kill(-this.child.pid);
    for (const stream of this.child.stdio) stream?.destroy();
    for (const file of this.files) file.close();
    this.onReply([]);
  };

  /** Listing a folder is slow, and few programs write to it, so its time is set to zero to show a change. */
  private emptyWorkFolder(): void {
    if (statSync(this.workFolder, { throwIfNoEntry: false })?.mtimeMs === 0) return;
    emptyFolder(this.workFolder);
    utimesSync(this.workFolder, 0, 0);
  }

  private async reply({ seconds, megabytes }: RunRequest): Promise<Measured | undefined> {
    const hasFlooded = (): boolean => this.files.some((file) => file.hasFlooded);
    const watchdog = new Watchdog(
      this.child,
      { seconds, megabytes, isByTheClock: true },
      this.stop,
      hasFlooded,
    );
    const [status, kilobytes, microseconds] = await new Promise<number[]>((resolve) => {
      this.onReply = resolve;
    });
    const ended = watchdog.end({ status, cpuSeconds: microseconds / 1e6, megabytes: kilobytes / 1024 });
    return Number.isInteger(microseconds) ? ended : undefined;
  }
}
