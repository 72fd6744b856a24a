/** Readies what one problem's plans time: opens its jury, builds the C++ baselines, and checks the user's code on small cases. */

import { fileURLToPath } from "node:url";
import { withSmallSizes } from "../../format/narrow.js";
import { quoted, UserError } from "../../foundation/errors.js";
import { onError } from "../../foundation/unless-thrown.js";
import { TINY_CASES } from "../../generators/cases/sequence.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import type { Jury } from "../../judge/jury.js";
import { requireNoneRefused } from "../../judge/known-tests.js";
import { openJury, programOf } from "../../judge/open.js";
import type { JuryOptions } from "../../judge/options.js";
import type { Problem } from "../../judge/problem/problem.js";
import { build } from "../../judge/programs/build/build.js";
import type { Program } from "../../judge/programs/build/program.js";
import { MissingToolchain } from "../../judge/programs/build/toolchain.js";
import { QUICK_NODE } from "../../judge/programs/languages/mutating/javascript.js";
import { javaScript } from "../../judge/programs/languages/node.js";
import { ProgramRunner } from "../../judge/programs/program-runner.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import type { Solution } from "../../judge/programs/solution.js";
import { scriptOf } from "../../judge/solutions.js";
import { huntBefore } from "../../stress/hunt/hunt.js";
import { type HuntOptions, resolveOptions } from "../../stress/hunt/options.js";
import type { Result } from "../runs/run.js";
import type { WorkloadPlan } from "./plan.js";
import { findRuntimes, type JsRuntime, OWN_RUNTIME } from "./runtimes.js";
import {
  nativeSolvers,
  nativeSubject,
  programSubject,
  readerSubject,
  type Subject,
  solverSubjects,
} from "./subjects.js";

export interface ProgramOptions extends JuryOptions {
  readonly programs?: readonly string[];
  /** Commands, such as `node` or `bun`. Each solver gets a row under each. */
  readonly runtimes?: readonly string[];
  /** The reference is timed too, though it is not among the programs. */
  readonly timesReference?: boolean;
  /** A command that answers an input, to time beside the programs. */
  readonly rival?: { readonly name: string; readonly command: readonly string[] };
}

export interface Entrants {
  readonly jury: Jury;
  readonly runtimes: readonly JsRuntime[];
  subjectsOf(plan: WorkloadPlan): Subject[];
  /** How each solution has failed that did so before it was timed. */
  readonly failures: ReadonlyMap<Solution | undefined, Result | undefined>;
  /** Null where no baseline was wanted, and absent where there is no compiler for one. */
  readonly compiler?: string | null;
}

/** Past the known tests. A module's cost next to nothing, and the large cases are checked as they are timed. */
const SMALL_CASES = { program: TINY_CASES, module: 300 };

const SPARE_SIZE = 40n;
export const UNCONFIRMED: Result = {
  state: "skipped",
  isUnconfirmed: true,
  reason: "unconfirmed: it failed, but the input may not be valid. Hunt it to see why",
};

/** Whoever opens it closes its jury's shells. */
export async function openEntrants(
  problem: Problem,
  words: readonly string[],
  options: ProgramOptions & { readonly seed: number },
): Promise<Entrants> {
  const { programs: files = [] } = options;
  const solver = files.find((name) => Object.hasOwn(problem.solvers, name));
  if (solver) throw new UserError(`${solver} is a solver, and not a program. Name it with --solver`);
  if (files.length > 0 && options.runtimes?.length)
    throw new UserError(
      "--runtime is for solvers and modules. Leave it out for programs, which run as on a judge",
    );
  const natives = words.filter((word) => nativeSolvers(problem).includes(word));
  const named = words.filter((word) => !natives.includes(word));
  // A solver cannot talk to an interactor, and is no check on itself.
  const references = options.interactor ? [] : problem.references;
  const reference =
    options.reference ??
    references.findLast((name) => words.length > 1 || name !== words[0]) ??
    references.at(-1);
  const { jury, solutions } = await openJury(problem, [...named, ...files], {
    ...options,
    reference,
    modules: named,
  });
  try {
    const { shells, limits } = jury;
    requireNoneRefused(jury.tests);
    const runtimes = options.runtimes?.length ? await findRuntimes(shells, options.runtimes) : [OWN_RUNTIME];
    const solvers = new Map<string, Subject[]>();
    for (const [at, word] of named.entries())
      solvers.set(word, await solverSubjects(shells, problem, solutions[at], runtimes));
    const native = natives.length > 0 ? await buildNative(shells, problem) : null;
    for (const word of natives) if (native) solvers.set(word, [nativeSubject(shells, native, word)]);
    const programs = solutions
      .slice(named.length)
      .map((solution) => programSubject(solution, limits.seconds));
    const failures = new Map<Solution, Result | undefined>();
    for (const solution of solutions)
      failures.set(solution, await failureOnSmallCases(jury, solution, options));
    const reader = await readerSubject(shells, problem, runtimes[0]);
    programs.push(...rivalsOf(jury, programs, options));
    const subjectsOf = (plan: WorkloadPlan): Subject[] => [
      ...plan.solvers.flatMap((word) => solvers.get(word) ?? []),
      ...(plan.timesReader && reader ? [reader] : []),
      ...programs,
    ];
    return { jury, runtimes, subjectsOf, failures, compiler: native && `${native.toolchain} -O3` };
  } catch (error) {
    jury.shells.close();
    throw error;
  }
}

function buildNative(shells: ShellPool, { gridBenchmark }: Problem): Promise<Program | undefined> {
  const path = fileURLToPath(gridBenchmark?.native ?? "");
  return build(shells, path, { flags: ["-O3"], megabytes: 0, isOurs: true }).catch(onError(MissingToolchain));
}

async function failureOnSmallCases(
  jury: Jury,
  solution: Solution,
  options: HuntOptions,
): Promise<Result | undefined> {
  const isProgram = solution.kind === "program";
  const isOwnSolver = scriptOf(jury.problem, solution) && !jury.problem?.solvers[solution.id]?.bug;
  const canBeChecked = jury.reference ? jury.reference.runner.id !== solution.id : jury.checker;
  if (solution.kind === "solver" && !(isOwnSolver && canBeChecked)) return undefined;
  const cases = jury.tests.length + SMALL_CASES[isProgram ? "program" : "module"];
  const format = jury.format && (isProgram ? jury.format : withSmallSizes(jury.format, SPARE_SIZE));
  const explain = isProgram ? undefined : false;
  const settings = resolveOptions({ ...options, cases, onProgress: undefined, shrinkSeconds: 3, explain });
  const { verdict, cause, counterexample } = await huntBefore({ ...jury, format }, solution, settings);
  options.signal?.throwIfAborted();
  if (!counterexample) return undefined;
  if (verdict === "unconfirmed") return UNCONFIRMED;
  const { input, stderr } = counterexample;
  const shown = `on ${quoted(input.trim().replaceAll("\n", " ⏎ "))}${stderr ? `: ${stderr.split("\n")[0]}` : ""}`;
  const reason = isProgram
    ? `${verdictInWords(verdict)}${cause ? ` (${cause.id})` : ""}, which a hunt will show`
    : `${verdictInWords(verdict)} ${shown}. \`gridbench check\` explains it, given this problem and --solver ${solution.name}`;
  return { state: "failed", reason };
}

/** What is timed beside the user's programs: their reference, and gridbench's own answer. */
function rivalsOf(
  { reference, shells, limits }: Jury,
  programs: Subject[],
  { rival, timesReference }: ProgramOptions,
): Subject[] {
  const own = programOf(reference?.runner);
  const isTimed =
    own && timesReference && programs.length > 0 && !programs.some(({ solution }) => solution?.id === own.id);
  const program = rival && { ...rival, label: "Node", env: QUICK_NODE, language: javaScript };
  return [
    ...(isTimed ? [{ ...programSubject(own, limits.seconds), isOnlyReference: true }] : []),
    ...(program ? [programSubject(new ProgramRunner(shells, program, { limits }), limits.seconds)] : []),
  ];
}
