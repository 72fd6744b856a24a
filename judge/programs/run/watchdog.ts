/** Decides when a run has gone on too long or grown too large. Time is CPU time, so other load does not count. */

import type { ChildProcess } from "node:child_process";
import { statSync } from "node:fs";
import type { Execution, RunRequest } from "./execution.js";
import { groupUsage, POLL_MS } from "./processes.js";

export const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const CLOSE_POLL_MS = 3;
const KILLED = 128 + 9;

/** What a shell or a server reports of a run. It has no chance to, of one that is stopped. */
export interface Exit {
  readonly status?: number;
  readonly cpuSeconds?: number;
  readonly megabytes?: number;
}

export type Measured = Omit<Execution, "stdout" | "stderr">;

export class Watchdog {
  private stopped: Execution["stopped"];
  private megabytes = 0;
  private cpuSeconds = 0;
  private readonly start = performance.now();
  private readonly timer: NodeJS.Timeout;
  private lastPoll = 0;
  private asleepSeconds = 0;
  private isOver = false;

  constructor(
    private readonly leader: ChildProcess,
    /** A server's CPU time is that of all its runs, so only the clock can time one of them. */
    private readonly request: RunRequest & { isByTheClock?: boolean },
    private readonly stop: () => void,
    private readonly hasFlooded = (): boolean => false,
  ) {
    // Polls after pending input, so that a run that ended while we were busy is not taken for a slow one.
    const pollSoon = (): void => void setImmediate(() => this.isOver || this.poll());
    this.timer = setInterval(pollSoon, request.isWatchedClosely ? CLOSE_POLL_MS : POLL_MS);
  }

  end({ status = KILLED, cpuSeconds = this.cpuSeconds, megabytes = this.megabytes }: Exit = {}): Measured {
    this.isOver = true;
    clearInterval(this.timer);
    const { stopped, wallSeconds } = this;
    return { stopped, status, seconds: Math.min(wallSeconds, cpuSeconds), wallSeconds, megabytes };
  }

  private get wallSeconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  private poll(): void {
    const { seconds, megabytes = Number.POSITIVE_INFINITY, isByTheClock } = this.request;
    const { wallSeconds } = this;
    const usage = groupUsage(this.leader.pid ?? 0);
    if (!usage.isBusy && usage.cpuSeconds === this.cpuSeconds)
      this.asleepSeconds += wallSeconds - this.lastPoll;
    this.lastPoll = wallSeconds;
    this.cpuSeconds = usage.cpuSeconds;
    this.megabytes = Math.max(this.megabytes, usage.megabytes);

    if (this.megabytes > megabytes) this.stopped = "memory";
    else if (this.hasFlooded()) this.stopped = "output";
    else if (wallSeconds > seconds && (isByTheClock || this.cpuSeconds > seconds)) this.stopped = "time";
    else if (this.asleepSeconds > seconds + 1 || wallSeconds > 30 * (seconds + 1)) this.stopped = "sleep";
    if (this.stopped) this.stop();
  }
}

export const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
