/** Generators, validators and checkers, with testlib's arguments and exit codes. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../case.js";
import type { Checker, Decision, Validator } from "../judge/judge.js";
import { BrokenHelper } from "../judge/reference.js";
import type { Program } from "./build/build.js";
import { describeExit, tailOf } from "./run/exit-description.js";
import type { Job, Run } from "./run/shell.js";
import type { ShellPool } from "./run/shell-pool.js";

export const HELPER_MEGABYTES = 2048;
const HELPER_SECONDS = 20;
/** Wrong answer, presentation error, extra output, partial points, and unexpected end of file. */
const REJECTIONS = [1, 2, 4, 7, 8];

function jobFor({ command, env }: Program, args: string[], stdin?: string): Job {
  return { command: [...command, ...args], env, stdin, seconds: HELPER_SECONDS, megabytes: HELPER_MEGABYTES };
}

function broken(role: string, program: Program, run: Run, input?: Case): BrokenHelper {
  const how = run.stopped ? `stopped at its ${run.stopped} limit` : describeExit(run.status);
  return new BrokenHelper(`the ${role} ${program.name} failed: ${how}`, tailOf(run.stderr), input?.text);
}

export function generatorFrom(shells: ShellPool, program: Program): (seed: number) => Promise<string> {
  return async (seed) => {
    const run = await shells.run(jobFor(program, [String(seed)]));
    if (run.stopped || run.status !== 0) throw broken(`generator, with seed ${seed},`, program, run);
    return run.stdout;
  };
}

export function validatorFrom(shells: ShellPool, program: Program): Validator {
  return async (input) => {
    const run = await shells.run(jobFor(program, [], input.text));
    // An assertion or an exception is how a validator refuses. A crash is not.
    if (run.stopped || /SEGV|BUS|FPE|ILL/.test(describeExit(run.status)))
      throw broken("validator", program, run, input);
    return run.status === 0 ? { state: "accepted" } : { state: "rejected", reason: tailOf(run.stderr) };
  };
}

export function checkerFrom(shells: ShellPool, program: Program): Checker {
  return (input, expected, actual) =>
    shells.withShell<Decision>(async (shell) => {
      const files = Object.entries({ input: input.text, output: actual, answer: expected }).map(
        ([name, text]) => {
          writeFileSync(join(shell.folder, name), text);
          return join(shell.folder, name);
        },
      );
      const run = await shell.run(jobFor(program, files));
      if (!run.stopped && run.status === 0) return { state: "accepted" };
      // An uncaught exception exits with 1 as well, and must not pass for a wrong answer.
      const hasCrashed = /^(?:Traceback \(|Exception in thread|Node\.js v|panic: )/m.test(run.stderr);
      if (run.stopped || hasCrashed || !REJECTIONS.includes(run.status))
        throw broken("checker", program, run, input);
      return { state: "rejected", reason: tailOf(run.stderr + run.stdout) };
    });
}
