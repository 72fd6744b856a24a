/** Opens a jury: builds the solutions and the helpers, reads the known tests, and tries the helpers. */

import { availableParallelism } from "node:os";
import type { FormatSettings } from "../format/model.js";
import { narrow } from "../format/narrow.js";
import { UserError } from "../foundation/errors.js";
import { isSameFile } from "../foundation/files.js";
import { readIfValid } from "../generators/case.js";
import { type BuiltHelpers, buildHelpers } from "./build-helpers.js";
import type { Leniency } from "./compare.js";
import { tryChecker, tryInteractor, trySamples, withPartialJury } from "./helper-trials.js";
import { InteractiveRunner } from "./helpers/interactive-runner.js";
import { Reference } from "./helpers/reference.js";
import type { Jury } from "./jury.js";
import { type KnownTest, readTest, type Test } from "./known-tests.js";
import type { JuryOptions } from "./options.js";
import type { Problem } from "./problem/problem.js";
import { solverRunner } from "./problem/solver-runner.js";
import { buildHelper, HELPER_MEGABYTES, requireFlagsUsed } from "./programs/build/build.js";
import { ProgramRunner } from "./programs/program-runner.js";
import { ShellPool } from "./programs/run/shell-pool.js";
import { type Solution, TIME_ALLOWANCE } from "./programs/solution.js";
import { moduleRunner, shortNameOf, solutionKindOf } from "./solutions.js";
import { DEFAULT_LIMITS, type Limits, withLimits } from "./statement.js";

const REFERENCE_SECONDS = 2;
/** A user's own input is worth a longer wait than one of thousands. */
const REPLAY_REFERENCE_SECONDS = 20;

export interface Opened {
  /** Whoever opens it closes its shells. */
  readonly jury: Jury;
  readonly solutions: Solution[];
  readonly helpers: BuiltHelpers;
  /** Builds one more. */
  enter(name: string): Promise<Solution>;
}

/** Each solution is the name of one of the problem's solvers, or the path of a module or a program. */
export async function openJury(
  problem: Problem | undefined,
  names: readonly string[],
  options: JuryOptions,
): Promise<Opened> {
  const { flags, sanitize, signal, input, isDebug } = options;
  const settings = { ...problem?.format.settings, ...options.settings };
  const givenLimits = [options.settings, options.package?.limits, options.limits];
  const limits = givenLimits.reduce<Limits>(withLimits, problem?.limits ?? DEFAULT_LIMITS);
  const { missingJudge } = options.package ?? {};
  if (missingJudge && !options.checker && !options.interactor) throw new UserError(missingJudge);
  const kinds = names.map((name) => solutionKindOf(problem, name, options.modules));
  const hasSolver = kinds.some((kind) => kind !== "program");
  if (options.interactor && (hasSolver || (names.length === 0 && !options.package)))
    throw new UserError(
      "an interactor talks to a program, so it takes no solver or module. Name a program that reads standard input",
    );
  // The suite's own solvers take more than the judge allows, so their own inputs may be larger.
  const isWide = problem && hasSolver && input !== undefined && !readIfValid(problem.judgeFormat, input);
  const format = problem && narrow(isWide ? problem.format : problem.judgeFormat, options.ranges ?? {});
  // A small case spends much of its time waiting on the system, so a core keeps two programs going.
  const workersPerCore = options.jobs === undefined && !hasSolver ? 2 : 1;
  const jobs = options.jobs ?? workersPerCore * availableParallelism();
  const shells = new ShellPool({
    workers: jobs,
    workersPerCore,
    megabytes: limits.megabytes,
    signal,
    allowsForkServers: !isDebug,
    isDebug,
    constants: options.package?.constants,
    onDependencies: options.onDependencies,
  });

  const { files, url } = settings;
  // A package declares the verdict of each submission as it is.
  const hasChoiceOfRuntime = !options.package && !isDebug;
  const solution = async (word: string, kind = solutionKindOf(problem, word)): Promise<Solution> => {
    const [name, seconds] = [shortNameOf(word, names), TIME_ALLOWANCE * limits.seconds];
    if (problem && kind === "solver") return solverRunner(problem, word, seconds);
    if (kind === "module")
      return moduleRunner(problem, word, { name, seconds, watch: options.onDependencies });
    const preferred = options.package?.submissions.find(({ path }) => isSameFile(path, word))?.runtime;
    const building = { limits, flags, sanitize, isDebug, files, url, hasChoiceOfRuntime, preferred };
    return Object.assign(await ProgramRunner.build(shells, word, building), { name });
  };

  options.onProgress?.({ phase: "building" });
  try {
    const [runners, reference, helpers] = await Promise.all([
      Promise.all(names.map((name, at) => solution(name, kinds[at]))),
      options.interactor ? undefined : referenceFor(shells, problem, names, options),
      buildHelpers(shells, options),
    ]);
    const programs = [...runners, reference?.runner].map((runner) => programOf(runner)?.program);
    requireFlagsUsed(flags, [...programs, ...helpers.programs]);
    const { generator, checker, vouches, interactor } = helpers;
    const gaps = format?.gaps.map(({ kind }) => kind) ?? [];
    const isUnstated = gaps.some((kind) => kind !== "checker");
    const validity = vouches ? "validator" : generator ? "generator" : isUnstated ? "unstated" : "format";
    const lacksChecker = gaps.includes("checker") && !checker && !interactor;
    const leniency = leniencyFor(settings, options);
    const parts = { problem, format, limits, leniency, reference, lacksChecker, shells, jobs };
    let jury = await withKnownTests({ ...helpers, ...parts, validity }, options);

    const seated = (runner: Solution, judges: boolean): Solution =>
      interactor && runner instanceof ProgramRunner
        ? new InteractiveRunner(shells, runner, interactor, judges)
        : runner;
    const givesVerdicts =
      interactor && (!runners[0] || (await tryInteractor(jury, seated(runners[0], true), interactor)));
    const judges = Boolean(givesVerdicts || options.package);
    // An interactor that leaves the verdict to others gets the reference too, and what it writes for each is compared.
    const needsPartner = interactor && !judges && options.reference !== undefined;
    const partner = needsPartner && (await referenceFor(shells, problem, names, options));
    if (partner) jury = { ...jury, reference: new Reference(seated(partner.runner, false), false) };
    const solutions = runners.map((runner) => seated(runner, judges));

    jury = await withPartialJury(jury, solutions[0]);
    await trySamples(jury);
    // Polygon demands a checker, though it may have nothing left to do.
    if (!givesVerdicts) await tryChecker(jury, solutions[0]);
    return { jury, solutions, helpers, enter: async (name) => seated(await solution(name), judges) };
  } catch (error) {
    shells.close();
    throw error;
  }
}

/** A package's own way of comparing is the judge's, whatever a format says. */
function leniencyFor(settings: FormatSettings, { tolerance, package: own }: JuryOptions): Leniency {
  const stated = own?.leniency ?? { tolerance: settings.tolerance, ignoreCase: settings.ignoreCase };
  return tolerance === undefined ? stated : { tolerance, ignoreCase: stated.ignoreCase };
}

/** Opens a jury for one solution, and closes it after the task. */
export async function withJury<Result>(
  problem: Problem | undefined,
  name: string,
  options: JuryOptions,
  task: (jury: Jury, solution: Solution) => Promise<Result>,
): Promise<Result> {
  const { jury, solutions } = await openJury(problem, [name], options);
  return task(jury, solutions[0]).finally(jury.shells.close);
}

/** The program behind a solution. A solver has none. */
export function programOf(runner?: Solution): ProgramRunner | undefined {
  if (runner instanceof InteractiveRunner) return runner.target;
  return runner instanceof ProgramRunner ? runner : undefined;
}

async function withKnownTests(jury: Omit<Jury, "tests" | "deferred">, options: JuryOptions): Promise<Jury> {
  const { problem, format, validator, validity, reference, lacksChecker } = jury;
  const { input, answer, onNote, defersSaved, ranges = {}, samples = [], saved = [] } = options;
  if (input !== undefined) {
    const test = await readTest({ name: "the input", input, answer }, "input", { format, validator, onNote });
    return { ...jury, tests: [test], deferred: [] };
  }

  const read = async (given: Test[], earlier: Test[]): Promise<KnownTest[]> => {
    const reading = { format: problem?.judgeFormat, validator };
    const tests = await Promise.all([
      ...given.map((test) => readTest(test, "sample", reading)),
      ...earlier.map((test) => readTest(test, "saved", reading)),
    ]);
    const isGivenAlready = ({ input }: KnownTest): boolean =>
      !input.isGiven && tests.some((other) => other.input.isGiven && other.input.text === input.text);
    return tests.filter((test) => !isGivenAlready(test));
  };
  // One that is still in doubt would end every search before it began.
  const isProved = (test: Test): boolean =>
    !lacksChecker &&
    (validity === "validator" || (validity === "format" && Boolean(test.answer || !reference)));
  const tried = saved.filter(
    (test) => (test.isUrgent || !defersSaved) && (!test.wasInDoubt || isProved(test)),
  );
  const others = saved.filter((test) => !tried.includes(test));
  const own = (problem?.samples ?? []).map((text, at) => ({ name: `sample ${at + 1}`, input: text }));
  const tests = await read([...samples, ...own], tried);
  // One that lies outside the user's ranges is valid, and is only not asked for.
  const isAskedFor = ({ refusal, text }: KnownTest): boolean =>
    Boolean(refusal || !format || Object.keys(ranges).length === 0 || readIfValid(format, text));
  const outside = tests.filter((test) => !isAskedFor(test));
  return { ...jury, tests: tests.filter(isAskedFor), deferred: [...outside, ...(await read([], others))] };
}

async function referenceFor(
  shells: ShellPool,
  problem: Problem | undefined,
  solutions: readonly string[],
  { reference, input, flags, sanitize, onDependencies: watch }: JuryOptions,
): Promise<Reference | undefined> {
  const name = reference ?? problem?.references.find((other) => !solutions.includes(other));
  const seconds = input === undefined ? REFERENCE_SECONDS : REPLAY_REFERENCE_SECONDS;
  if (name === undefined) return undefined;
  const kind = solutionKindOf(problem, name);
  if (kind === "module") return new Reference(await moduleRunner(problem, name, { seconds, watch }), false);
  if (problem && kind === "solver") {
    const isFast = Boolean(problem.hasFastReferences) && problem.references.includes(name);
    return new Reference(solverRunner(problem, name, isFast ? undefined : seconds), isFast);
  }
  const lenient = { seconds: seconds / TIME_ALLOWANCE, megabytes: HELPER_MEGABYTES };
  const program = await buildHelper(shells, name, flags);
  const runner = new ProgramRunner(shells, program, { limits: lenient, sanitize });
  return new Reference(runner, false, () => shells.allowsForkServers);
}
