import { execFileSync } from "node:child_process";
import { mkdirSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import { memoized } from "../../../foundation/memoized.js";
import { LANGUAGES } from "../languages/all.js";
import { type Launch, symbolOf } from "../languages/language.js";
import type { Execution } from "./execution.js";
import { ForkServer } from "./fork-server.js";
import { Lender } from "./lender.js";
import { PipedProcess } from "./piped-process.js";
import { MARK } from "./processes.js";
import { newScratchFolder, removeScratchFolder } from "./scratch-folder.js";
import { type Job, Shell } from "./shell.js";
import { emptyFolder, placeInput } from "./work-folder.js";

/** Codeforces gives this much. */
const LEAST_STACK_MEGABYTES = 256;
const LEAST_FREE_BYTES = 2 ** 16;
const UNSET = ["ONLINE_JUDGE", ...LANGUAGES.flatMap(({ unset = [] }) => unset)];

const hardStackMegabytes = memoized(() => Number(execFileSync("/bin/sh", ["-c", "ulimit -H -s"])) / 1024);

/** What a run needs: any worker, a core to itself, or that nothing else runs. */
export type Need = "worker" | "core" | "machine";

export interface ShellPoolOptions {
  readonly workers: number;
  readonly workersPerCore?: number;
  readonly megabytes?: number;
  readonly signal?: AbortSignal;
  readonly allowsForkServers?: boolean;
  readonly isDebug?: boolean;
  /** Those of a package, for every program that is built here. */
  readonly constants?: ReadonlyMap<string, string>;
  /** Hears of the user's headers and modules that each program is made of, before it is built. */
  readonly onDependencies?: (paths: readonly string[]) => void;
}

/** A scratch folder and a shell for each worker. Closing it, or exiting, leaves no file and no process. */
export class ShellPool {
  readonly stackMegabytes: number;
  allowsForkServers: boolean;
  hasForked = false;
  /** The CPU time that programs and their mutants have taken so far. */
  busySeconds = 0;
  /** A forked run and an ordinary one have differed, so the forked ones so far prove nothing for sure. */
  hasForkDiffered = false;
  /** That of every program. */
  env: NodeJS.ProcessEnv = {};
  private root?: string;
  private readonly shells = new Lender<Shell>();
  private readonly servers: ForkServer[] = [];
  private readonly started = new Set<Shell | PipedProcess>();
  private readonly builds: Promise<unknown>[] = [];
  private readonly shared = new Map<string, Promise<unknown>>();
  private folders = 0;
  private isClosed = false;

  constructor(readonly options: ShellPoolOptions) {
    this.allowsForkServers = options.allowsForkServers ?? false;
    this.stackMegabytes = Math.max(LEAST_STACK_MEGABYTES, Math.ceil(options.megabytes ?? 0));
  }

  /** Made on first use, since a hunt in solvers needs none of it. */
  private open(): string {
    if (this.root) return this.root;
    if (process.platform === "win32")
      throw new UserError(
        "running a program needs Linux or macOS. On Windows, install WSL with `wsl --install`, and use gridbench there",
      );
    this.root = newScratchFolder();
    const inherited = Object.entries(process.env).filter(([name]) => !UNSET.includes(name));
    this.env = { ...Object.fromEntries(inherited), [symbolOf(this.options)]: "1", [MARK]: this.root };
    this.shells.add(...Array.from({ length: this.options.workers }, () => this.newShell()));
    this.options.signal?.addEventListener("abort", this.stopAll);
    process.on("exit", this.close);
    return this.root;
  }

  /** The stack that the machine's hard limit allows. */
  get grantedStackMegabytes(): number {
    return Math.min(this.stackMegabytes, hardStackMegabytes() || this.stackMegabytes);
  }

  /** On a full disk, a program's output is cut short through no fault of its own. */
  requireRoom(): void {
    const disk = this.root && statfsSync(this.root);
    if (disk && disk.bavail * disk.bsize < LEAST_FREE_BYTES)
      throw new UserError(`the disk that holds ${tmpdir()} is full. Free some of it, or set TMPDIR`);
  }

  newFolder(): string {
    const folder = join(this.open(), String(this.folders++));
    mkdirSync(folder);
    return folder;
  }

  /** For what several programs need and one makes, such as a toolchain's version or a precompiled header. */
  once<Result>(key: string, make: () => Promise<Result>): Promise<Result> {
    if (!this.shared.has(key)) this.shared.set(key, make());
    return this.shared.get(key) as Promise<Result>;
  }

  run(job: Job): Promise<Execution> {
    return this.withShell((shell) => shell.run(job));
  }

  /** A build takes a worker like any run, unless there is only one, which it would take from the search. */
  runBuild(job: Job): Promise<Execution> {
    if (this.options.workers > 1) return this.run(job);
    const building = this.unlessEnded(() => {
      const shell = this.newShell();
      return shell.run(job).finally(shell.stop);
    });
    this.builds.push(building);
    return building;
  }

  startServer(launch: Launch): ForkServer {
    this.throwIfEnded();
    const server = new ForkServer(launch, this.newFolder(), this);
    this.servers.push(server);
    return server;
  }

  /** In an empty folder of the shell that has been lent for it. */
  startPiped(job: Job, shell: Shell, name: string): PipedProcess {
    const folder = join(shell.folder, name);
    emptyFolder(folder);
    placeInput(folder, job);
    const piped = new PipedProcess(job, folder, this);
    this.started.add(piped);
    piped.ended.then(() => this.started.delete(piped));
    return piped;
  }

  stopForkServers(): void {
    this.hasForkDiffered ||= this.hasForked;
    this.allowsForkServers = false;
    for (const server of this.servers) server.stop();
  }

  /** Lends a shell. Rejects with the signal's reason on Ctrl-C. */
  async withShell<Result>(task: (shell: Shell) => Promise<Result>, need: Need = "worker"): Promise<Result> {
    this.open();
    if (need === "machine") await Promise.allSettled(this.builds);
    const { workers, workersPerCore = 1 } = this.options;
    const count = { worker: 1, core: workersPerCore, machine: workers }[need];
    return this.shells.lend(count, (shell) => this.unlessEnded(() => task(shell)));
  }

  readonly close = (): void => {
    this.isClosed = true;
    process.off("exit", this.close);
    this.options.signal?.removeEventListener("abort", this.stopAll);
    this.stopAll();
    if (this.root) removeScratchFolder(this.root);
  };

  throwIfEnded(): void {
    this.options.signal?.throwIfAborted();
    if (this.isClosed) throw new Error("the shell pool is closed");
  }

  private async unlessEnded<Result>(task: () => Promise<Result>): Promise<Result> {
    this.throwIfEnded();
    const result = await task();
    this.throwIfEnded();
    return result;
  }

  private newShell(): Shell {
    const shell = new Shell(this.newFolder(), this);
    this.started.add(shell);
    return shell;
  }

  private readonly stopAll = (): void => {
    for (const started of [...this.started, ...this.servers]) started.stop();
  };
}
