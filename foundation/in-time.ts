/** Stops synchronous code that overruns. `vm` is the one way to do that in this thread. */

import { createContext, Script } from "node:vm";
import { unlessThrown } from "./unless-thrown.js";

const context = createContext({ task: undefined });
const script = new Script("task()");

/** Gives nothing where the task had to be stopped. */
export function withinSeconds<Result>(seconds: number, task: () => Result): Result | undefined {
  context.task = task;
  try {
    return script.runInContext(context, { timeout: Math.max(1, Math.ceil(1000 * seconds)) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}

/** The same, up to a time of `performance.now`, for work on any text. That may also outgrow the stack. */
export function inTime<Result>(deadline: number, work: () => Result): Result | undefined {
  return unlessThrown(RangeError, () => withinSeconds((deadline - performance.now()) / 1000, work));
}
