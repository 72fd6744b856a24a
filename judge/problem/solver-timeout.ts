/** Stops solvers that overrun, with one watchdog for many calls. */

import { stopAfter } from "../../foundation/control.js";
import { withinSeconds } from "../../foundation/in-time.js";

interface Job {
  run(): void;
  giveUp(): void;
}

/** A watchdog takes on tasks for this long, so that the last of them still has its whole time. */
const SHARING_SECONDS = 0.002;
const waiting = new Map<number, Job[]>();

/** Each watchdog is a new thread, which costs more than a small case does. So tasks that wait with one limit share it. */
export function soonWithinSeconds<Result>(seconds: number, task: () => Result): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const run = (): void => {
      try {
        resolve(task());
      } catch (error) {
        reject(error);
      }
    };
    const jobs = waiting.get(seconds) ?? [];
    waiting.set(seconds, jobs);
    if (jobs.push({ run, giveUp: () => resolve(undefined) }) === 1) setImmediate(runAll, seconds, jobs);
  });
}

function runAll(seconds: number, jobs: Job[]): void {
  waiting.delete(seconds);
  for (let next = 0; next < jobs.length; ) {
    const isClosed = stopAfter(SHARING_SECONDS);
    const first = next;
    withinSeconds(seconds + SHARING_SECONDS, () => {
      do jobs[next++].run();
      while (next < jobs.length && !isClosed());
    });
    // Only one that was stopped is still unsettled.
    if (next > first) jobs[next - 1].giveUp();
  }
}
