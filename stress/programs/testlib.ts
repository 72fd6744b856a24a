/** Generators, validators and checkers, with testlib's arguments and exit codes. */

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toText } from "../../foundation/text.js";
import type { Case } from "../case.js";
import type { Checker, Validator } from "../judge/judge.js";
import { BrokenHelper } from "../judge/reference.js";
import { DECLINED } from "../judge/runner.js";
import { HELPER_MEGABYTES } from "./build/build.js";
import type { Program } from "./build/program.js";
import { requireRunnable } from "./program-runner.js";
import { describeExit, hasSucceeded, tailOf } from "./run/exit-description.js";
import type { Run } from "./run/shell.js";
import type { ShellPool } from "./run/shell-pool.js";
import { WarmRuns } from "./warm-runs.js";

export const HELPER_SECONDS = 20;
/** Wrong answer, presentation error, extra output, partial points, and unexpected end of file. */
const REJECTIONS = [1, 2, 4, 7, 8];
/** testlib's `_fail`: the jury's answer is wrong, or the checker is. */
const FAIL = 3;
/** An uncaught exception exits with 1, as a wrong answer does, and a failed `assert` aborts. */
const EXCEPTION =
  /^(?:Traceback \(|Exception in thread|Node\.js v|panic: |terminate called|thread '.*panicked)|Assertion .* failed/m;
/** No input can be to blame for these. */
const OWN_MISTAKE =
  /^(?:Name|UnboundLocal|Import|ModuleNotFound|Syntax|Indentation|Reference)Error\b|NoClassDefFoundError/m;

/** `prepare` gives the arguments, once there is a folder for any files that they name. */
type RunHelper = (input: Case, prepare?: (folder: string) => string[]) => Promise<Run>;

function runnerOf(shells: ShellPool, program: Program, readsInput = false): RunHelper {
  const warmRuns = new WarmRuns(shells, program);
  return async (input, prepare) => {
    const isWarm = !input.isOrdinary && (await warmRuns.prepare());
    return shells.withShell((shell) => {
      const args = prepare?.(shell.folder) ?? [];
      const request = {
        args,
        stdin: readsInput ? input.text : "",
        seconds: HELPER_SECONDS,
        megabytes: HELPER_MEGABYTES,
      };
      const ordinary = (): Promise<Run> =>
        shell.run({ ...request, command: [...program.command, ...args], env: program.env });
      return isWarm ? warmRuns.run(request, ordinary) : ordinary();
    });
  };
}

export function broken(role: string, program: Program, run: Run, input?: Case): BrokenHelper {
  requireRunnable(program, run);
  const what = `the ${role} ${program.name} failed: ${describeExit(run)}`;
  return new BrokenHelper(what, tailOf(run.stderr, program.name), input?.text);
}

function hasCrashed(run: Run): boolean {
  return Boolean(run.stopped) || /SEGV|BUS|FPE|ILL/.test(describeExit(run)) || OWN_MISTAKE.test(run.stderr);
}

/** An interactor that cannot parse what a program says throws, and that is a no as well. */
export function isRejection(run: Run): boolean {
  return !hasCrashed(run) && (EXCEPTION.test(run.stderr) || REJECTIONS.includes(run.status));
}

const SEED = "{seed}";

/** `gen.py 10 {seed}` is a file and its arguments. The seed comes last, unless they say where. */
export function generatorCommand(command: string): { path: string; args: string[] } {
  const words = command.trim().split(/ +/);
  const count = existsSync(command)
    ? 0
    : words.findLastIndex((_, at) => existsSync(words.slice(0, at + 1).join(" "))) + 1;
  if (count === 0) return { path: command, args: [SEED] };
  const args = words.slice(count);
  return { path: words.slice(0, count).join(" "), args: command.includes(SEED) ? args : [...args, SEED] };
}

export type UserGenerator = (seed: number, isOrdinary?: boolean) => Promise<string>;

export function generatorFrom(shells: ShellPool, program: Program, args: string[]): UserGenerator {
  const runGenerator = runnerOf(shells, program);
  return async (seed, isOrdinary) => {
    const run = await runGenerator({ text: "", isOrdinary }, () =>
      args.map((word) => word.replaceAll(SEED, String(seed))),
    );
    if (!hasSucceeded(run)) throw broken(`generator, with seed ${seed},`, program, run);
    return toText(run.stdout);
  };
}

/** An assertion or an exception is how a validator refuses. */
export function validatorFrom(shells: ShellPool, program: Program): Validator {
  const runValidator = runnerOf(shells, program, true);
  return async (input) => {
    const run = await runValidator(input);
    if (hasSucceeded(run)) return { state: "accepted" };
    if (hasCrashed(run) || program.hint?.(run.stderr)) throw broken("validator", program, run, input);
    return { state: "rejected", reason: tailOf(run.stderr, program.name) };
  };
}

export function checkerFrom(shells: ShellPool, program: Program): Checker {
  const { name } = program;
  const runChecker = runnerOf(shells, program);
  const run = (input: Case, output: Buffer, answer: Buffer): Promise<Run> =>
    runChecker(input, (folder) =>
      Object.entries({ input: input.text, output, answer }).map(([file, content]) => {
        // Overwriting a file makes ext4 flush it.
        rmSync(join(folder, file), { force: true });
        writeFileSync(join(folder, file), content);
        return join(folder, file);
      }),
    );
  let hasAccepted = false;

  const check: Checker["check"] = async (input, actual, expected) => {
    const ended = await run(input, actual, expected ?? actual);
    if (ended.status === DECLINED) return { state: "declined" };
    hasAccepted ||= hasSucceeded(ended);
    if (hasSucceeded(ended)) return { state: "accepted" };
    // With no reference, the program's answer is the jury's too, and testlib reads that one first.
    const isRefusal = EXCEPTION.test(ended.stderr)
      ? Boolean(expected) || hasAccepted
      : REJECTIONS.includes(ended.status) || (ended.status === FAIL && !expected);
    if (!isRefusal || hasCrashed(ended)) throw broken("checker", program, ended, input);

    const control = expected && (await run(input, expected, expected));
    if (control?.status === DECLINED) return { state: "declined" };
    if (control && !hasSucceeded(control)) {
      const what = `the checker ${name} rejects the reference's own answer, so one of the two is wrong`;
      throw new BrokenHelper(what, tailOf(`${control.stderr}${control.stdout}`, name), input.text);
    }
    return { state: "rejected", reason: tailOf(`${ended.stderr}${ended.stdout}`, name) };
  };
  const declines: Checker["declines"] = async (input, expected = Buffer.alloc(0)) =>
    (await run(input, expected, expected)).status === DECLINED;
  return { name, check, declines };
}
