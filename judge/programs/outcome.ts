/** What a judge makes of a process that has ended. */

import { UserError } from "../../foundation/errors.js";
import type { Limits } from "../statement.js";
import type { Program } from "./build/program.js";
import { endingOf, hasSucceeded, readable, tailOf } from "./run/ending.js";
import type { Execution } from "./run/execution.js";
import { MAX_OUTPUT_BYTES } from "./run/watchdog.js";
import { type Outcome, type RunOptions, TIME_ALLOWANCE, timedOut } from "./solution.js";

/** Allocators and page sizes differ between machines, so only this many times the memory limit counts. */
const MEMORY_ALLOWANCE = 1.1;

export function outcomeOf(
  { program, limits }: { program: Program; limits: Limits },
  run: Execution,
  { seconds = TIME_ALLOWANCE * limits.seconds, measure }: RunOptions,
): Outcome {
  const said = {
    stderr: run.stderr && tailOf(program, run.stderr),
    wholeStderr: () => readable(program, run.stderr),
  };
  const used = `${Math.round(run.megabytes)} MB`;
  const overMemory = (amount: string): Outcome => ({
    ...said,
    state: "memory-limit",
    detail: `used ${amount}, where the limit is ${limits.megabytes} MB`,
  });
  if (run.stopped === "output")
    return { state: "output-limit", detail: `wrote over ${MAX_OUTPUT_BYTES / 2 ** 20} MB` };
  if (run.stopped === "memory") return overMemory(`${used} and was still growing`);
  if (run.stopped === "time") return { ...said, ...timedOut(seconds) };
  if (run.stopped === "sleep") {
    const detail = `still running, but asleep or waiting, after ${run.wallSeconds.toFixed(1)} s`;
    return { ...said, state: "time-limit", detail };
  }
  if (hasSucceeded(program, run)) {
    if (measure && run.megabytes > MEMORY_ALLOWANCE * limits.megabytes) return overMemory(used);
    const { stdout: output, wallSeconds, isForked } = run;
    const megabytes = measure ? run.megabytes : undefined;
    // The spread comes last, since V8 is slow to add fields to a copy, and every case comes here.
    return { state: "answered", output, wallSeconds, seconds: run.seconds, megabytes, isForked, ...said };
  }
  const ending = endingOf(program, run);
  if (ending.isOutOfHeap) return overMemory("its whole heap");
  requireRunnable(program, run);
  return { ...said, state: "runtime-error", detail: ending.description, ending, seconds: run.seconds };
}

/** A program that needs what this machine lacks has not failed: it could not be run. */
export function requireRunnable(program: Program, { stderr }: Execution): void {
  const hint = program.hint?.(stderr);
  if (hint) throw new UserError(`${program.name} could not run:\n${tailOf(program, stderr)}\n${hint}`);
}
