/** Readies what each plan times: builds the C++ baselines, and checks users' programs. */

import { fileURLToPath } from "node:url";
import { TINY_CASES } from "../../generators/cases/sequence.js";
import type { Jury } from "../../judge/jury.js";
import { requireNoneRefused } from "../../judge/known-tests.js";
import { type Opened, programOf } from "../../judge/open.js";
import type { JuryOptions } from "../../judge/options.js";
import { isSolverModule } from "../../judge/problem/modules.js";
import { moduleOf, type Problem } from "../../judge/problem/problem.js";
import { build } from "../../judge/programs/build/build.js";
import type { Program } from "../../judge/programs/build/program.js";
import { MissingToolchain } from "../../judge/programs/build/toolchain.js";
import { javaScript, QUICK_NODE } from "../../judge/programs/languages/node.js";
import { ProgramRunner } from "../../judge/programs/program-runner.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import type { Solution } from "../../judge/programs/solution.js";
import type { Limits } from "../../judge/statement.js";
import { huntBefore } from "../../stress/hunt/hunt.js";
import { type HuntOptions, resolveOptions } from "../../stress/hunt/options.js";
import { type Answers, UNCONFIRMED } from "./answers.js";
import type { WorkloadPlan } from "./plan.js";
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

export interface ProgramOptions extends JuryOptions {
  /** The reference is timed too, though it is not among the programs. */
  readonly timesReference?: boolean;
  /** A command that answers an input, to time beside the programs. */
  readonly rival?: { readonly name: string; readonly command: readonly string[] };
}

export interface OpenedProblem extends Pick<Opened, "jury" | "solutions"> {
  readonly problem: Problem;
  readonly answers: Answers;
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
  opened: readonly OpenedProblem[],
  plans: readonly WorkloadPlan[],
  options: ProgramOptions & { readonly seed: number },
): Promise<PreparedSubjects> {
  const subjects: Subject[][] = [];
  const notes = new Set<string>();
  let compiler: string | null = null;
  const hunting = { ...options, onProgress: undefined, sanitize: false, shrinkSeconds: 3 };
  for (const { problem, jury, solutions } of opened) {
    const { shells } = jury;
    requireNoneRefused(jury.tests);
    const own = plans.filter((plan) => plan.problem === problem);
    const names = new Set(own.flatMap(({ solvers }) => solvers));
    const natives = nativeSolvers(problem).filter((name) => names.has(name));
    const native = natives.length > 0 ? await buildNative(shells, problem) : undefined;
    if (native) compiler = `${native.toolchain} -O3`;
    else if (natives.length > 0) notes.add("The C++ rows are left out, since there is no C++ compiler here.");

    const solvers = new Map<string, Subject>();
    for (const name of names) {
      if (problem.solvers[name]) solvers.set(name, solverSubject(shells, problem, name));
      else if (isSolverModule(name)) solvers.set(name, await moduleSubject(shells, problem, name, hunting));
      else if (native) solvers.set(name, nativeSubject(shells, native, name));
    }
    const module = moduleOf(problem);
    const programs = await programSubjects(jury, solutions, hunting);
    for (const plan of own)
      subjects[plans.indexOf(plan)] = [
        ...plan.solvers.flatMap((name) => solvers.get(name) ?? []),
        ...(plan.timesReader && module ? [readerSubject(shells, module, problem.name)] : []),
        ...programs,
      ];
  }
  const [{ jury, solutions }] = opened;
  return { subjects, compiler, limits: solutions.length > 0 ? jury.limits : null, notes: [...notes] };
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
  jury: Jury,
  solutions: Solution[],
  options: ProgramOptions & HuntOptions,
): Promise<Subject[]> {
  const { limits, shells, tests } = jury;
  const subjects: Subject[] = [];
  for (const [index, solution] of solutions.entries()) {
    const isAmbiguous = solutions.filter((other) => other.name === solution.name).length > 1;
    const name = isAmbiguous ? `${solution.name} #${index + 1}` : solution.name;
    // A short hunt, on the known tests and tiny cases. The large ones are checked as they are timed.
    const settings = resolveOptions({ ...options, cases: tests.length + TINY_CASES });
    const { verdict, cause } = await huntBefore(jury, solution, settings);
    options.signal?.throwIfAborted();
    const reason = `${verdict}${cause ? ` (${cause.id})` : ""}, which a hunt will show`;
    if (verdict === "unconfirmed") subjects.push({ name, kind: "program", sample: async () => UNCONFIRMED });
    else
      subjects.push(
        verdict === "pass"
          ? programSubject(solution, name, limits.seconds)
          : failedSubject(name, "program", reason),
      );
  }
  const { rival, timesReference } = options;
  const reference = programOf(jury.reference?.runner);
  if (
    timesReference &&
    reference &&
    subjects.length > 0 &&
    !subjects.some(({ name }) => name === reference.name)
  )
    subjects.push({ ...programSubject(reference, reference.name, limits.seconds), isOnlyReference: true });
  if (!rival) return subjects;
  const program = { ...rival, label: "Node", env: QUICK_NODE, language: javaScript };
  return [
    ...subjects,
    programSubject(new ProgramRunner(shells, program, limits), rival.name, limits.seconds),
  ];
}
