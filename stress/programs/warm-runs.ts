/** Runs a program warm where that is safe, and keeps checking that it makes no difference. */

import { availableParallelism } from "node:os";
import { stopAfter } from "../../foundation/control.js";
import type { Program } from "./build/program.js";
import { describeExit, hasSucceeded } from "./run/exit-description.js";
import type { Run } from "./run/shell.js";
import type { ShellPool } from "./run/shell-pool.js";
import type { Launch, WarmRequest, WarmServer } from "./run/warm-server.js";

/** Past this, reading the input costs more than starting a process does. */
const MAX_WARM_BYTES = 500_000;
const MAX_SECONDS = 1;
const CROSS_CHECK_EVERY = 256;
/** Each way of failing is seen this often in an ordinary process before a warm run is believed about it. */
const CROSS_CHECKS_OF_A_FAILURE = 2;
/** A server that is lost this often, on quick runs or before it has served any, is more trouble than it is worth. */
const MAX_LOSSES = 2;
const RUNS_PER_SERVER = 300;

function kindOfFailure(run: Run): string | undefined {
  if (hasSucceeded(run)) return undefined;
  return `${describeExit(run)} ${/^[\w.]*(?:Error|Exception)\b/m.exec(run.stderr)?.[0]}`;
}

export class WarmRuns {
  private launch?: Promise<Launch | undefined>;
  private readonly idle: WarmServer[] = [];
  private readonly waiting: (() => void)[] = [];
  private readonly failures = new Map<string, number>();
  private servers = 0;
  private runs = 0;
  private losses = 0;
  private hasServed = false;

  constructor(
    private readonly shells: ShellPool,
    private readonly program: Program,
  ) {}

  /** Readies what a server needs. This must not happen while a lane is held, since it may need one to build in. */
  async prepare(): Promise<boolean> {
    this.launch ??= this.shells.allowsWarmRuns ? this.program.warm?.() : undefined;
    return this.shells.allowsWarmRuns && this.losses < MAX_LOSSES && (await this.launch) !== undefined;
  }

  /** `ordinary` runs the same in a process of its own. Where both are run, its result is the one that counts. */
  async run(request: WarmRequest, ordinary: () => Promise<Run>): Promise<Run> {
    const { args = [], stdin = "" } = request;
    const launch = this.shells.allowsWarmRuns && this.losses < MAX_LOSSES ? await this.launch : undefined;
    if (!launch || stdin.length > MAX_WARM_BYTES || args.some((word) => /[\t\n]/.test(word)))
      return ordinary();

    const isDue = ++this.runs % CROSS_CHECK_EVERY === 0;
    const seconds = Math.min(MAX_SECONDS, request.seconds);
    const server = await this.borrow({ ...launch, command: [...launch.command, ...args] });
    if (this.losses >= MAX_LOSSES) {
      this.giveBack(server);
      return ordinary();
    }
    const isLate = stopAfter(seconds);
    const warm = await server.run({ ...request, seconds }).finally(() => this.giveBack(server));
    // A busy machine can overrun a short allowance, through no fault of the server's.
    const isExcused = seconds < MAX_SECONDS && isLate() && this.hasServed;
    this.shells.throwIfEnded();
    if (warm) this.hasServed = this.shells.hasRunWarm = true;
    const kind = warm && kindOfFailure(warm);
    const timesSeen = (): number => (kind ? (this.failures.get(kind) ?? 0) : CROSS_CHECKS_OF_A_FAILURE);
    if (warm && !isDue && timesSeen() >= CROSS_CHECKS_OF_A_FAILURE) return warm;

    const run = await ordinary();
    // It counts only now, or another lane would believe a failure whose checks are still running.
    if (kind && kind === kindOfFailure(run)) this.failures.set(kind, timesSeen() + 1);
    if (!warm && !isExcused && !run.stopped && (run.seconds < seconds / 2 || !this.hasServed)) this.losses++;
    if (warm && !run.stopped && (describeExit(warm) !== describeExit(run) || !warm.stdout.equals(run.stdout)))
      this.shells.stopWarmRuns();
    return run;
  }

  /** A second server starts late, since most hunts are over before it would have paid for itself. */
  private async borrow(launch: Launch): Promise<WarmServer> {
    const allowed = (): number => Math.min(availableParallelism(), Math.ceil(this.runs / RUNS_PER_SERVER));
    while (this.idle.length === 0 && this.servers >= allowed())
      await new Promise<void>((wake) => this.waiting.push(wake));
    const server = this.idle.pop();
    if (server) return server;
    this.servers++;
    try {
      return this.shells.startServer(launch);
    } catch (error) {
      this.giveBack();
      throw error;
    }
  }

  private giveBack(server?: WarmServer): void {
    if (server && !server.isLost) this.idle.push(server);
    else this.servers--;
    this.waiting.shift()?.();
  }
}
