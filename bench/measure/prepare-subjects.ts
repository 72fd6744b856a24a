/** Readies what each plan times: builds the C++ baselines, and builds and checks users' programs. */

import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { isSameFile } from "../../foundation/files.js";
import { TINY_CASES } from "../../generators/cases/sequence.js";
import { type Limits, withLimits } from "../../problems/statement.js";
import { hunt } from "../../stress/hunt/hunt.js";
import type { HuntOptions } from "../../stress/hunt/options.js";
import { moduleOf, type Problem } from "../../stress/problem.js";
import { build, MissingToolchain, requireFlagsUsed } from "../../stress/programs/build/build.js";
import type { Program } from "../../stress/programs/build/program.js";
import { javaScript, QUICK_NODE } from "../../stress/programs/languages/node.js";
import { ProgramRunner } from "../../stress/programs/program-runner.js";
import type { ShellPool } from "../../stress/programs/run/shell-pool.js";
import type { WorkloadPlan } from "./plan.js";
import { isSolverModule } from "./solver-module.js";
import {
  failedSubject,
  moduleSubject,
  nativeSolvers,
  nativeSubject,
  programSubject,
  readerSubject,
  type Subject,
  solverSubject,
} from "./subjects.js";

export interface ProgramOptions
  extends Pick<HuntOptions, "reference" | "checker" | "validator" | "tolerance" | "samples"> {
  readonly programs?: readonly string[];
  /** For the programs' compilers. */
  readonly flags?: readonly string[];
  readonly limits?: Partial<Limits>;
  /** A command that answers an input, to time beside the programs. */
  readonly rival?: { readonly name: string; readonly command: readonly string[] };
  readonly signal?: AbortSignal;
}

export interface PreparedSubjects {
  /** For each plan. */
  readonly subjects: Subject[][];
  readonly compiler: string | null;
  /** The judge's, when there are programs to hold to them. */
  readonly limits: Limits | null;
  readonly notes: string[];
}

export async function prepareSubjects(
  shells: ShellPool,
  plans: readonly WorkloadPlan[],
  seed: number,
  options: ProgramOptions,
): Promise<PreparedSubjects> {
  const natives = new Map<Problem, Program | undefined>();
  for (const { problem, solvers } of plans) {
    if (!natives.has(problem) && solvers.some((name) => nativeSolvers(problem).includes(name)))
      natives.set(problem, await buildNative(shells, problem));
  }
  const limits = options.programs?.length ? withLimits(plans[0].problem.limits, options.limits) : null;
  const programs = limits
    ? await programSubjects(shells, plans[0].problem, seed, { ...options, limits })
    : [];

  const modules = new Map<string, Subject>();
  for (const { problem, solvers } of plans)
    for (const path of solvers.filter(
      (name) => !problem.solvers[name] && isSolverModule(name) && !modules.has(name),
    ))
      modules.set(
        path,
        await moduleSubject(shells, problem, path, { ...judgingOf(options), seed, shrinkSeconds: 3 }),
      );

  const reader = (problem: Problem): Subject[] => {
    const module = moduleOf(problem);
    return module ? [readerSubject(shells, module, problem.name)] : [];
  };
  const subjects = plans.map(({ problem, solvers, timesReader }) => [
    ...solvers.flatMap((name) => {
      const native = natives.get(problem);
      if (!nativeSolvers(problem).includes(name))
        return modules.get(name) ?? solverSubject(shells, problem, name);
      return native ? nativeSubject(shells, native, name) : [];
    }),
    ...(timesReader ? reader(problem) : []),
    ...programs,
  ]);
  const [built] = natives.values();
  const notes =
    natives.size > 0 && !built ? ["The C++ rows are left out, since there is no C++ compiler here."] : [];
  return { subjects, compiler: built ? `${built.toolchain} -O3` : null, limits, notes };
}

function judgingOf({
  reference,
  checker,
  validator,
  tolerance,
  samples,
  signal,
}: ProgramOptions): HuntOptions {
  return { reference, checker, validator, tolerance, samples, signal };
}

async function buildNative(shells: ShellPool, { gridBenchmark }: Problem): Promise<Program | undefined> {
  const source = new URL(
    `bench/native/${gridBenchmark?.native}.cpp`,
    import.meta.resolve("gridbench/package.json"),
  );
  try {
    return await build(shells, fileURLToPath(source), { flags: ["-O3"], megabytes: 0 });
  } catch (error) {
    if (error instanceof MissingToolchain) return undefined;
    throw error;
  }
}

async function programSubjects(
  shells: ShellPool,
  problem: Problem,
  seed: number,
  options: ProgramOptions & { limits: Limits },
): Promise<Subject[]> {
  const { programs = [], flags, limits, rival, signal, reference } = options;
  const subjects: Subject[] = [];
  const built: Program[] = [];
  for (const [index, path] of programs.entries()) {
    const isAmbiguous = programs.filter((other) => basename(other) === basename(path)).length > 1;
    const name = isAmbiguous ? `${basename(path)} #${index + 1}` : basename(path);
    const runner = await ProgramRunner.build(shells, path, { limits, flags });
    await runner.readyMeter();
    built.push(runner.program);
    // A short hunt on small cases. The large ones are checked as they are timed.
    const cases = problem.samples.length + (options.samples?.length ?? 0) + TINY_CASES;
    const { verdict, cause } = await hunt(problem, path, {
      ...judgingOf(options),
      reference: isSameFile(path, reference) ? undefined : reference,
      seed,
      cases,
      flags: runner.program.usesFlags ? flags : [],
      limits,
      sanitize: false,
      shrinkSeconds: 3,
    });
    signal?.throwIfAborted();
    const reason = `${verdict}${cause ? ` (${cause.id})` : ""}, which a hunt will show`;
    subjects.push(
      verdict === "pass"
        ? programSubject(runner, name, limits.seconds)
        : failedSubject(name, "program", reason),
    );
  }
  requireFlagsUsed(flags, built);
  if (rival) {
    const runner = new ProgramRunner(
      shells,
      { ...rival, label: "Node", env: QUICK_NODE, language: javaScript },
      limits,
    );
    await runner.readyMeter();
    subjects.push(programSubject(runner, rival.name, limits.seconds));
  }
  return subjects;
}
