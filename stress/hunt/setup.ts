/** Turns settings into the parts of a hunt: builds the programs, picks the reference, and narrows the format. */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Format } from "../../format/model.js";
import { narrow } from "../../format/narrow.js";
import { choose, UserError } from "../../foundation/errors.js";
import { isSameFile } from "../../foundation/files.js";
import { largerCasesOfOpening, TINY_CASES } from "../../generators/cases/sequence.js";
import { DEFAULT_LIMITS, type Limits, withLimits } from "../../problems/statement.js";
import { readIfValid } from "../case.js";
import { Judge } from "../judge/judge.js";
import { Reference } from "../judge/reference.js";
import { TIME_ALLOWANCE } from "../judge/runner.js";
import { solverRunner } from "../judge/solver-runner.js";
import type { Problem } from "../problem.js";
import { buildHelper, HELPER_MEGABYTES, requireFlagsUsed } from "../programs/build/build.js";
import type { Program } from "../programs/build/program.js";
import { InteractiveRunner } from "../programs/interactive/interactive-runner.js";
import { ProgramRunner } from "../programs/program-runner.js";
import { ShellPool } from "../programs/run/shell-pool.js";
import { checkerFrom, generatorCommand, generatorFrom, validatorFrom } from "../programs/testlib.js";
import { CaseSource } from "../search/case-source.js";
import type { SearchBudget, Settings } from "./options.js";

/** A prime, so that every shard gets its share of the larger cases. */
const OPENING_SPACING = 127;
const REFERENCE_SECONDS = 2;
/** A user's own input is worth a longer wait than one of thousands. */
const REPLAY_REFERENCE_SECONDS = 20;

export interface HuntSetup {
  /** Both are absent when a generator stands in for the problem. */
  readonly problem?: Problem;
  readonly format?: Format;
  readonly judge: Judge;
  readonly source: CaseSource;
  readonly limits: Limits;
  readonly jobs: number;
  /** The target, when it is a program. */
  readonly program?: ProgramRunner;
  /** The target and the reference are solvers that can run in batches. */
  readonly isBatched: boolean;
  readonly shells: ShellPool;
}

export async function setUpHunt(
  problem: Problem | undefined,
  name: string,
  settings: Settings,
): Promise<HuntSetup> {
  const { input, flags, sanitize, tolerance, signal } = settings;

  const limits = withLimits(problem?.limits ?? DEFAULT_LIMITS, settings.limits);
  const leniency = {
    tolerance: tolerance ?? problem?.format.settings.tolerance,
    ignoreCase: problem?.format.settings.ignoreCase,
  };
  const isSolver = namesSolver(problem, name);
  // A small case spends much of its time waiting on the system, so a core keeps two programs going.
  const lanesPerCore = settings.jobs === undefined && !isSolver ? 2 : 1;
  const jobs = settings.jobs ?? lanesPerCore * availableParallelism();
  const format = problem && narrow(formatFor(problem, isSolver, input), settings.ranges);

  if (!settings.checker && !flags?.length && isSameFile(name, settings.reference)) {
    throw new UserError(`${name} is both the target and the reference, so the two could never differ`);
  }

  if (settings.interactor && (isSolver || settings.reference))
    throw new UserError("an interactor judges a program by itself, so it takes no solver and no reference");
  const generating = settings.generator === undefined ? undefined : generatorCommand(settings.generator);
  const shells = new ShellPool({
    lanes: jobs,
    lanesPerCore,
    megabytes: limits.megabytes,
    signal,
    allowsWarmRuns: true,
  });
  const helper = async (path?: string): Promise<Program | undefined> =>
    path === undefined ? undefined : buildHelper(shells, path, flags);
  try {
    const [target, reference, ...helpers] = await Promise.all([
      problem && isSolver
        ? solverRunner(problem, name, TIME_ALLOWANCE * limits.seconds)
        : ProgramRunner.build(shells, name, { limits, flags, sanitize }),
      settings.interactor ? undefined : referenceFor(shells, problem, name, settings),
      helper(generating?.path),
      helper(settings.checker),
      helper(settings.validator),
      helper(settings.interactor),
    ]);
    const runners = [target, reference?.runner].filter((runner) => runner instanceof ProgramRunner);
    requireFlagsUsed(flags, [...runners.map(({ program }) => program), ...helpers]);
    const generator = generating && helpers[0] && generatorFrom(shells, helpers[0], generating.args);
    const checker = helpers[1] && checkerFrom(shells, helpers[1]);
    const validator = helpers[2] && validatorFrom(shells, helpers[2]);
    const program = target instanceof ProgramRunner ? target : undefined;
    const judged = program && helpers[3] ? new InteractiveRunner(shells, program, helpers[3]) : target;
    const judge = new Judge(judged, { reference, checker, leniency, validator });
    const samples = [
      ...(settings.samples ?? []),
      ...(problem?.samples ?? []).map((text, at) => ({ name: `sample ${at + 1}`, input: text })),
    ];
    const crowded = program?.program.language?.isSlowToStart && !(await program.canRunWarm());
    const space = problem &&
      format && { format, shapes: problem.shapes, crowded, spacing: spacingOf(problem, settings.budget) };
    const programs = runners.flatMap((runner) => runner.program.source?.text ?? []);
    const source = new CaseSource({ space, samples, generator, judge, programs }, settings);
    // A batch runs no program, and times whole cases, which is too coarse for a limit of the user's.
    const isBatched =
      Boolean(reference?.isFast) &&
      !(program || generator || checker || validator || settings.limits?.seconds);
    return { problem, format, judge, source, limits, jobs, program, isBatched, shells };
  } catch (error) {
    shells.close();
    throw error;
  }
}

/** As many small cases between the larger ones as leaves room for the whole opening. */
function spacingOf({ shapes, samples }: Problem, { cases }: SearchBudget): number {
  const room = (cases - samples.length - TINY_CASES) / largerCasesOfOpening(shapes);
  return Math.max(1, Math.min(OPENING_SPACING, Math.floor(room)));
}

async function referenceFor(
  shells: ShellPool,
  problem: Problem | undefined,
  target: string,
  { reference, input, flags, sanitize }: Pick<Settings, "reference" | "input" | "flags" | "sanitize">,
): Promise<Reference | undefined> {
  const name = reference ?? problem?.references.find((other) => other !== target);
  const seconds = input === undefined ? REFERENCE_SECONDS : REPLAY_REFERENCE_SECONDS;
  if (name === undefined) return undefined;
  if (problem && namesSolver(problem, name)) {
    const isFast = Boolean(problem.hasFastReferences) && reference === undefined;
    return new Reference(solverRunner(problem, name, isFast ? undefined : seconds), isFast);
  }
  const lenient = { seconds: seconds / TIME_ALLOWANCE, megabytes: HELPER_MEGABYTES };
  return new Reference(
    new ProgramRunner(shells, await buildHelper(shells, name, flags), lenient, sanitize),
    false,
  );
}

/** A word that is neither a solver nor a file is most likely a mistyped solver. */
function namesSolver(problem: Problem | undefined, name: string): boolean {
  if (!problem || Object.keys(problem.solvers).length === 0) return false;
  if (!existsSync(name) && !/[./]/.test(name)) choose("solver", name, problem.solvers);
  return Object.hasOwn(problem.solvers, name);
}

/** The suite's own solvers take more than the judge allows, so their own inputs may be larger. */
function formatFor({ format, judgeFormat }: Problem, isSolver: boolean, input?: string | Uint8Array): Format {
  return isSolver && input !== undefined && !readIfValid(judgeFormat, input) ? format : judgeFormat;
}
