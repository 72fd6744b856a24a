/** Runs generators, validators and checkers, and reads their verdicts. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toText } from "../../foundation/text.js";
import type { Case } from "../../generators/case.js";
import { HELPER_MEGABYTES } from "../programs/build/build.js";
import type { Program } from "../programs/build/program.js";
import { ForkServerRuns } from "../programs/fork-server-runs.js";
import { requireRunnable } from "../programs/outcome.js";
import { endingOf, hasSucceeded, tailOf } from "../programs/run/ending.js";
import type { Execution } from "../programs/run/execution.js";
import type { ShellPool } from "../programs/run/shell-pool.js";
import { SKIP_STATUS } from "../programs/solution.js";
import { type Convention, conventionOf, HEARD, type Helper, type HelperCall } from "./convention.js";
import { BrokenHelper, unlessHelperBreaks } from "./reference.js";

export const HELPER_SECONDS = 20;
/** An interactor may wait for ever on a dialogue that makes no sense. */
const TRIAL_SECONDS = 2;

/** testlib's `_fail`: the jury's answer is wrong, or the checker is. */
const FAIL = 3;
const POINTS = 7;
/** testlib's `_pc(n)` exits with n, so only its message tells it from an acceptance, or from a failure. */
const isPartial = ({ stderr }: Execution): boolean => /^partially correct \(\d+\)/m.test(stderr);

/** testlib's `quitp` has one status for any number of points. Those that the jury's own answer gets are an acceptance. */
const pointsOf = ({ status, stderr }: Execution): number =>
  (status === POINTS && Number(/^points (\S+)/m.exec(stderr)?.[1])) || 0;

export const hasAccepted = (helper: Helper, run: Execution): boolean =>
  hasSucceeded(helper, { ...run, status: run.status - conventionOf(helper).accepted }) && !isPartial(run);

export const hasSkipped = (run: Execution): boolean => run.status === SKIP_STATUS && !isPartial(run);

/** What a checker says of an answer. */
export interface Decision {
  readonly state: "accepted" | "rejected" | "skipped";
  readonly reason?: string;
}

/** Gives the reason for which it refuses an input, if it does. */
export type Validator = (input: Case) => Promise<string | undefined>;

/** `prepare` gives the call, once there is a folder for any files that it names. */
type RunHelper = (
  input: Pick<Case, "isOrdinary">,
  prepare: (folder: string) => HelperCall,
  messageIn?: Convention["messageIn"],
) => Promise<Execution>;

function runnerOf(shells: ShellPool, program: Program): RunHelper {
  const forkedRuns = new ForkServerRuns(shells, program);
  return async ({ isOrdinary }, prepare, messageIn) => {
    const isForked = !isOrdinary && (await forkedRuns.prepare());
    return shells.withShell(async (shell) => {
      const request = { ...prepare(shell.folder), seconds: HELPER_SECONDS, megabytes: HELPER_MEGABYTES };
      const ordinary = (): Promise<Execution> =>
        shell.run({ ...request, command: [...program.command, ...request.args], env: program.env });
      const run = await (isForked ? forkedRuns.run(request, ordinary) : ordinary());
      return { ...run, stderr: run.stderr + (messageIn?.(shell.folder) ?? "") };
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

/** An interactor that cannot parse what a program says throws, and that is a no as well. To Kattis it is a judge error. */
export function isRejection(program: Helper, run: Execution): boolean {
  if (isPartial(run)) return true;
  return (
    !hasCrashed(program, run) &&
    ((conventionOf(program).isTestlib && endingOf(program, run).isException) ||
      conventionOf(program).rejections.includes(run.status))
  );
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
    const seeded = args.map((word) => word.replaceAll(SEED, String(seed)));
    const run = await runGenerator({ isOrdinary }, () => ({ args: seeded, stdin: "" }));
    if (!hasSucceeded(program, run)) throw broken(`generator, with seed ${seed},`, program, run);
    return toText(run.stdout);
  };
}

/** A rule refuses by its result, or by an assertion. Any other exception would hide valid inputs. */
const isBugInRule = (program: Program, run: Execution): boolean =>
  /^rule\.py$/i.test(program.name) &&
  endingOf(program, run).isException &&
  !/^AssertionError/m.test(run.stderr);

/** An assertion or an exception is how a validator refuses. */
export function validatorFrom(shells: ShellPool, programs: Helper[]): Validator {
  const runners = programs.map((program) => [program, runnerOf(shells, program)] as const);
  return async (input) => {
    for (const [program, runValidator] of runners) {
      const args = conventionOf(program).validating(input);
      const run = await runValidator(input, () => ({ args, stdin: input.text }));
      if (hasAccepted(program, run)) continue;
      if (hasCrashed(program, run) || program.hint?.(run.stderr) || isBugInRule(program, run))
        throw broken("validator", program, run, input);
      return tailOf(program, run.stderr || run.stdout.toString());
    }
    return undefined;
  };
}

export class Checker {
  /** The reference prints only what the checker reads of the jury's answer, such as the optimum. That is no answer by itself. */
  hasPartialJury = false;
  /** It reads the jury's answer, and there is no reference to give one. */
  lacksJury = false;
  readonly name: string;
  readonly convention: Convention;
  private readonly run: (input: Case, output: Buffer, answer: Buffer) => Promise<Execution>;
  private hasEverAccepted = false;

  constructor(
    shells: ShellPool,
    private readonly program: Helper,
  ) {
    const [runChecker, convention] = [runnerOf(shells, program), conventionOf(program)];
    [this.name, this.convention] = [program.name, convention];
    this.run = (input, output, answer) =>
      runChecker(input, (folder) => convention.checking(folder, input, output, answer), convention.messageIn);
  }

  async check(input: Case, actual: Buffer, expected?: Buffer): Promise<Decision> {
    const { name, program } = this;
    const { isTestlib, rejections } = this.convention;
    const ended = await this.run(input, actual, expected ?? actual);
    if (hasSkipped(ended)) return { state: "skipped" };
    this.hasEverAccepted ||= hasAccepted(program, ended);
    if (hasAccepted(program, ended)) return { state: "accepted" };
    // With no reference, the program's answer is the jury's too, and testlib reads that one first.
    const isRefusal =
      isTestlib && endingOf(program, ended).isException
        ? Boolean(expected) || this.hasEverAccepted
        : rejections.includes(ended.status) || (isTestlib && ended.status === FAIL && !expected);
    if (!isPartial(ended) && (!isRefusal || hasCrashed(program, ended)))
      throw broken("checker", program, ended, input);

    const control =
      expected && isTestlib && !this.hasPartialJury && (await this.run(input, expected, expected));
    if (control && hasSkipped(control)) return { state: "skipped" };
    const fullPoints = control ? pointsOf(control) : 0;
    if (fullPoints > 0 && pointsOf(ended) >= fullPoints) return { state: "accepted" };
    if (control && !hasAccepted(program, control) && fullPoints === 0) {
      const what =
        input.answer?.equals(expected) && input.isSample
          ? `the checker ${name} rejects the sample's own answer. If it reads only a part of the jury's answer to each test, it needs a brute force that prints just that`
          : `the checker ${name} rejects the jury's own answer, so there is a bug in the checker or in the brute force`;
      throw new BrokenHelper(what, tailOf(program, `${control.stderr}${control.stdout}`), input.text);
    }
    return { state: "rejected", reason: tailOf(program, `${ended.stderr}${ended.stdout}`) };
  }

  /** Whether it says yes. Its own failure counts as a no. */
  async accepts(input: Case, actual: Buffer, expected?: Buffer): Promise<boolean> {
    return (await unlessHelperBreaks(() => this.check(input, actual, expected)))?.state === "accepted";
  }

  /** For an input to which there is no answer to check. */
  async skips(input: Case, expected: Buffer = Buffer.alloc(0)): Promise<boolean> {
    return this.convention.isTestlib && hasSkipped(await this.run(input, expected, expected));
  }
}

/** What an interactor writes to its file when all that a program says is this. Nothing, where it does not accept that. */
export function writtenOnHearing(
  shells: ShellPool,
  interactor: Helper,
  input: Case,
  said: Buffer,
): Promise<Buffer | undefined> {
  return shells.withShell(async (shell) => {
    const command = [...interactor.command, ...conventionOf(interactor).interacting(shell.folder, input)];
    const request = { command, env: interactor.env, stdin: said.toString(), seconds: TRIAL_SECONDS };
    const run = await shell.run(request);
    return hasAccepted(interactor, run) ? readFileSync(join(shell.folder, HEARD)) : undefined;
  });
}

/** What the validator has against an input, if anything. Nothing else calls a validator. */
export async function refusalOf(jury: { validator?: Validator }, input: Case): Promise<string | undefined> {
  return jury.validator?.(input);
}
