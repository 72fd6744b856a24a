/** Generators, validators and checkers, with testlib's arguments and exit codes. */

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toText } from "../../foundation/text.js";
import type { Case } from "../../generators/case.js";
import { HELPER_MEGABYTES } from "../../programs/build/build.js";
import type { Program } from "../../programs/build/program.js";
import { requireRunnable } from "../../programs/program-runner.js";
import { endingOf, hasSucceeded, tailOf } from "../../programs/run/ending.js";
import type { Execution } from "../../programs/run/execution.js";
import type { ShellPool } from "../../programs/run/shell-pool.js";
import { DECLINED } from "../../programs/runner.js";
import { WarmRuns } from "../../programs/warm-runs.js";
import { BrokenHelper } from "./reference.js";

export const HELPER_SECONDS = 20;
/** An interactor may wait for ever on a dialogue that makes no sense. */
const TRIAL_SECONDS = 2;
/** Wrong answer, presentation error, extra output, partial points, and unexpected end of file. */
const REJECTIONS = [1, 2, 4, 7, 8];
/** testlib's `_fail`: the jury's answer is wrong, or the checker is. */
const FAIL = 3;
/** testlib's `_pc(n)` exits with n, so only its message tells it from an acceptance, or from a failure. */
const isPartial = ({ stderr }: Execution): boolean => /^partially correct \(\d+\)/m.test(stderr);

export const hasAccepted = (program: Program, run: Execution): boolean =>
  hasSucceeded(program, run) && !isPartial(run);

export const hasDeclined = (run: Execution): boolean => run.status === DECLINED && !isPartial(run);

/** What a checker says of an answer, or a validator of an input. */
export type Decision =
  { readonly state: "accepted" } | { readonly state: "rejected"; readonly reason?: string };

export interface Checker {
  readonly name: string;
  /** The reference prints only what the checker reads of the jury's answer, such as the optimum. That is no answer by itself. */
  hasPartialJury: boolean;
  check(input: Case, actual: Buffer, expected?: Buffer): Promise<Decision | { readonly state: "declined" }>;
  /** For an input to which there is no answer to check. */
  declines(input: Case, expected?: Buffer): Promise<boolean>;
}

export type Validator = (input: Case) => Promise<Decision>;

/** `prepare` gives the arguments, once there is a folder for any files that they name. */
type RunHelper = (input: Case, prepare?: (folder: string) => string[]) => Promise<Execution>;

function runnerOf(shells: ShellPool, program: Program, readsInput = false): RunHelper {
  const warmRuns = new WarmRuns(shells, program);
  return async (input, prepare) => {
    const isWarm = !input.isOrdinary && (await warmRuns.prepare());
    return shells.withShell((shell) => {
      const args = prepare?.(shell.folder) ?? [];
      const stdin = readsInput ? input.text : "";
      const request = { args, stdin, seconds: HELPER_SECONDS, megabytes: HELPER_MEGABYTES };
      const ordinary = (): Promise<Execution> =>
        shell.run({ ...request, command: [...program.command, ...args], env: program.env });
      return isWarm ? warmRuns.run(request, ordinary) : ordinary();
    });
  };
}

export function broken(role: string, program: Program, run: Execution, input?: Case): BrokenHelper {
  requireRunnable(program, run);
  const { description, tail } = endingOf(program, run);
  return new BrokenHelper(`the ${role} ${program.name} failed: ${description}`, tail, input?.text);
}

function hasCrashed(program: Program, run: Execution): boolean {
  const { signal = "", isOwnMistake } = endingOf(program, run);
  return Boolean(run.stopped) || isOwnMistake || ["SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL"].includes(signal);
}

/** An interactor that cannot parse what a program says throws, and that is a no as well. */
export function isRejection(program: Program, run: Execution): boolean {
  if (isPartial(run)) return true;
  return !hasCrashed(program, run) && (endingOf(program, run).isException || REJECTIONS.includes(run.status));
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
    if (!hasSucceeded(program, run)) throw broken(`generator, with seed ${seed},`, program, run);
    return toText(run.stdout);
  };
}

/** An assertion or an exception is how a validator refuses. */
export function validatorFrom(shells: ShellPool, program: Program): Validator {
  const runValidator = runnerOf(shells, program, true);
  return async (input) => {
    const run = await runValidator(input);
    if (hasSucceeded(program, run)) return { state: "accepted" };
    if (hasCrashed(program, run) || program.hint?.(run.stderr))
      throw broken("validator", program, run, input);
    return { state: "rejected", reason: tailOf(program, run.stderr) };
  };
}

export function checkerFrom(shells: ShellPool, program: Program): Checker {
  const { name } = program;
  const runChecker = runnerOf(shells, program);
  const run = (input: Case, output: Buffer, answer: Buffer): Promise<Execution> =>
    runChecker(input, (folder) =>
      Object.entries({ input: input.text, output, answer }).map(([file, content]) => {
        // Overwriting a file makes ext4 flush it.
        rmSync(join(folder, file), { force: true });
        writeFileSync(join(folder, file), content);
        return join(folder, file);
      }),
    );
  let hasEverAccepted = false;

  const check: Checker["check"] = async (input, actual, expected) => {
    const ended = await run(input, actual, expected ?? actual);
    if (hasDeclined(ended)) return { state: "declined" };
    hasEverAccepted ||= hasAccepted(program, ended);
    if (hasAccepted(program, ended)) return { state: "accepted" };
    // With no reference, the program's answer is the jury's too, and testlib reads that one first.
    const isRefusal = endingOf(program, ended).isException
      ? Boolean(expected) || hasEverAccepted
      : REJECTIONS.includes(ended.status) || (ended.status === FAIL && !expected);
    if (!isPartial(ended) && (!isRefusal || hasCrashed(program, ended)))
      throw broken("checker", program, ended, input);

    const control = expected && !checker.hasPartialJury && (await run(input, expected, expected));
    if (control && hasDeclined(control)) return { state: "declined" };
    if (control && !hasAccepted(program, control)) {
      const what = `the checker ${name} rejects the reference's own answer, so one of the two is wrong`;
      throw new BrokenHelper(what, tailOf(program, `${control.stderr}${control.stdout}`), input.text);
    }
    return { state: "rejected", reason: tailOf(program, `${ended.stderr}${ended.stdout}`) };
  };
  const declines: Checker["declines"] = async (input, expected = Buffer.alloc(0)) =>
    hasDeclined(await run(input, expected, expected));
  const checker = { name, check, declines, hasPartialJury: false };
  return checker;
}

/** What an interactor writes to its file when all that a program says is this. Nothing, where it does not accept that. */
export function writtenOnHearing(
  shells: ShellPool,
  interactor: Program,
  input: Case,
  said: Buffer,
): Promise<Buffer | undefined> {
  return shells.withShell(async (shell) => {
    const [hidden, written] = ["input", "output"].map((name) => join(shell.folder, name));
    writeFileSync(hidden, input.text);
    writeFileSync(written, "");
    const command = [...interactor.command, hidden, written];
    const run = await shell.run({
      command,
      env: interactor.env,
      stdin: said.toString(),
      seconds: TRIAL_SECONDS,
    });
    return hasAccepted(interactor, run) ? readFileSync(written) : undefined;
  });
}
