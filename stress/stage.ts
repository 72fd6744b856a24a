/** Gathers what a hunt needs: builds the programs, picks the reference, and narrows the format. */
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { choose, UserError } from "../problems/errors.js";
import type { Format } from "../problems/format/model.js";
import { narrow } from "../problems/format/ranges.js";
import { DEFAULT_LIMITS, type Limits, withLimits } from "../problems/statement.js";
import { type Case, readIfValid } from "./case.js";
import { firstDifference } from "./compare.js";
import { type Contestant, TIME_ALLOWANCE } from "./contestant.js";
import type { Court } from "./judge.js";
import type { HuntOptions } from "./options.js";
import type { Problem } from "./problem.js";
import { build, type Program } from "./programs/build.js";
import { ProgramContestant } from "./programs/program-contestant.js";
import { checkerFrom, generatorFrom, HELPER_MEGABYTES, validatorFrom } from "./programs/testlib.js";
import { Workshop } from "./programs/workshop.js";
import { Reference } from "./reference.js";
import { solverContestant } from "./solver-contestant.js";

const REFERENCE_SECONDS = 2;
/** A user's own input is worth a longer wait than one of thousands. */
const REPLAY_REFERENCE_SECONDS = 20;

export interface Stage {
  /** Both are absent when a generator stands in for the problem. */
  readonly problem?: Problem;
  readonly format?: Format;
  readonly court: Court;
  readonly limits: Limits;
  readonly jobs: number;
  /** The target, when it is a program. */
  readonly program?: ProgramContestant;
  readonly generator?: (seed: number) => Promise<string>;
  /** What the validator has against an input, if anything. */
  objection(input: Case): Promise<string | undefined>;
  close(): void;
}

export async function setStage(
  problem: Problem | undefined,
  target: string,
  options: HuntOptions,
): Promise<Stage> {
  if (!problem && !options.generator && options.input === undefined) {
    throw new UserError("a hunt needs a problem, a format or a generator");
  }
  const limits = withLimits(problem?.limits ?? DEFAULT_LIMITS, options.limits);
  const isSolver = (name: string): boolean => namesSolver(problem, name);
  // A small case spends much of its time waiting on the system, so a core keeps two programs going.
  const lanesPerCore = options.jobs === undefined && !isSolver(target) ? 2 : 1;
  const jobs = options.jobs ?? lanesPerCore * availableParallelism();
  const format = problem && narrow(formatFor(problem, isSolver(target), options), options.ranges ?? {});

  let opened: Workshop | undefined;
  const workshop = (): Workshop => {
    opened ??= new Workshop({
      lanes: jobs,
      lanesPerCore,
      megabytes: limits.megabytes,
      signal: options.signal,
    });
    return opened;
  };
  const helper = async <Role>(
    path: string | undefined,
    cast: (workshop: Workshop, program: Program) => Role,
  ) =>
    path === undefined
      ? undefined
      : cast(workshop(), await build(workshop(), path, { megabytes: HELPER_MEGABYTES }));

  const enterTarget = async (): Promise<Contestant> => {
    if (problem && isSolver(target))
      return solverContestant(problem, target, TIME_ALLOWANCE * limits.seconds);
    return ProgramContestant.enter(workshop(), target, {
      limits,
      flags: options.flags,
      sanitize: options.sanitize ?? true,
    });
  };
  const enterReference = async (): Promise<Reference | undefined> => {
    const name = options.reference ?? problem?.references.find((other) => other !== target);
    const patience = options.input === undefined ? REFERENCE_SECONDS : REPLAY_REFERENCE_SECONDS;
    if (name === undefined) return undefined;
    if (problem && isSolver(name)) {
      const isTrusted = problem.builtIn !== undefined && options.reference === undefined;
      return new Reference(solverContestant(problem, name, isTrusted ? undefined : patience), isTrusted);
    }
    const lenient = { seconds: patience / TIME_ALLOWANCE, megabytes: HELPER_MEGABYTES };
    return helper(
      name,
      (shop, program) => new Reference(new ProgramContestant(shop, program, lenient), false),
    );
  };

  try {
    const [contestant, reference, generator, checker, validator] = await Promise.all([
      enterTarget(),
      enterReference(),
      helper(options.generator, generatorFrom),
      helper(options.checker, checkerFrom),
      helper(options.validator, validatorFrom),
    ]);
    const objection = async (input: Case): Promise<string | undefined> => validator?.(input);
    const court: Court = {
      target: contestant,
      reference,
      check: checker ?? tokenCheck(options.tolerance),
      hasChecker: checker !== undefined,
      accepts: async (input) => (await objection(input)) === undefined,
    };
    const program = contestant instanceof ProgramContestant ? contestant : undefined;
    return {
      problem,
      format,
      court,
      limits,
      jobs,
      program,
      generator,
      objection,
      close: () => opened?.close(),
    };
  } catch (error) {
    opened?.close();
    throw error;
  }
}

export function tokenCheck(tolerance?: number): Court["check"] {
  return async (_, expected, actual) => firstDifference(expected, actual, tolerance) && "";
}

/** A word that is neither a solver nor a file is most likely a mistyped solver. */
function namesSolver(problem: Problem | undefined, name: string): boolean {
  if (!problem || Object.keys(problem.solvers).length === 0) return false;
  if (!existsSync(name) && !/[./]/.test(name)) choose("solver", name, problem.solvers);
  return Object.hasOwn(problem.solvers, name);
}

/** The suite's own solvers take more than the judge allows, so their own inputs may be larger. */
function formatFor({ format, judgeFormat }: Problem, isSolver: boolean, { input }: HuntOptions): Format {
  return isSolver && input !== undefined && !readIfValid(judgeFormat, input) ? format : judgeFormat;
}
