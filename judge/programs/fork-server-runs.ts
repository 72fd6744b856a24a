/** Runs a program in a fork server where that is safe, and keeps checking that it makes no difference. */

import { stopAfter } from "../../foundation/control.js";
import type { Program } from "./build/program.js";
import { endingOf, hasSucceeded } from "./run/ending.js";
import type { Execution } from "./run/execution.js";
import type { ServerRequest } from "./run/fork-server.js";
import { ServerPool } from "./run/server-pool.js";
import type { ShellPool } from "./run/shell-pool.js";

/** Past this, reading the input costs more than starting a process does. */
const MAX_FORKED_BYTES = 500_000;
const MAX_SECONDS = 1;
const CROSS_CHECK_EVERY = 256;
/** Each way of failing is seen this often in an ordinary process before a forked run is believed about it. */
const CROSS_CHECKS_OF_A_FAILURE = 2;
/** A server that is lost this often, on quick runs or before it has served any, is more trouble than it is worth. */
const MAX_LOSSES = 2;
const RUNS_PER_SERVER = 300;

export class ForkServerRuns {
  private readonly servers: ServerPool;
  private readonly failures = new Map<string, number>();
  private runs = 0;
  private losses = 0;
  private hasServed = false;

  constructor(
    private readonly shells: ShellPool,
    private readonly program: Program,
  ) {
    this.servers = new ServerPool(shells, async () => program.forkServer?.(), RUNS_PER_SERVER);
  }

  async prepare(): Promise<boolean> {
    return this.shells.allowsForkServers && this.servers.isReady();
  }

  /** `ordinary` runs the same in a process of its own. Where both are run, its result is the one that counts. */
  async run(request: ServerRequest, ordinary: () => Promise<Execution>): Promise<Execution> {
    const { args = [], stdin = "" } = request;
    const fitsARequest = stdin.length <= MAX_FORKED_BYTES && !args.some((word) => /[\t\n]/.test(word));
    if (!(await this.prepare()) || !fitsARequest) return ordinary();
    const isDue = ++this.runs % CROSS_CHECK_EVERY === 0;
    const seconds = Math.min(MAX_SECONDS, request.seconds);
    const isLate = stopAfter(seconds);
    const forked = await this.servers.run({ ...request, seconds });
    // A busy machine can overrun a short allowance, through no fault of the server's.
    const isExcused = seconds < MAX_SECONDS && isLate() && this.hasServed;
    if (forked) this.hasServed = this.shells.hasForked = true;
    const kind = forked && this.kindOfFailure(forked);
    const timesSeen = (): number => (kind ? (this.failures.get(kind) ?? 0) : CROSS_CHECKS_OF_A_FAILURE);
    if (forked && !isDue && timesSeen() >= CROSS_CHECKS_OF_A_FAILURE) return forked;

    const run = await ordinary();
    // It counts only now, or another worker would believe a failure whose checks are still running.
    if (kind && kind === this.kindOfFailure(run)) this.failures.set(kind, timesSeen() + 1);
    if (!forked && !isExcused && !run.stopped && (run.seconds < seconds / 2 || !this.hasServed))
      this.servers.isAbandoned = ++this.losses >= MAX_LOSSES;
    if (forked && !run.stopped && (kind !== this.kindOfFailure(run) || !forked.stdout.equals(run.stdout)))
      this.shells.stopForkServers();
    return run;
  }

  private kindOfFailure(run: Execution): string | undefined {
    if (hasSucceeded(this.program, run)) return undefined;
    const { description, isAssertion, isOwnMistake, named } = endingOf(this.program, run);
    return [description, isAssertion, isOwnMistake, named?.bug].join();
  }
}
