/** Which solvers run on which inputs. */

import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { choose, UserError } from "../../foundation/errors.js";
import type { Size } from "../../generators/cases/workloads.js";
import { isSource } from "../../judge/folder/problem-folder.js";
import { isScript, isSolverModule } from "../../judge/problem/modules.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import type { Run } from "../runs/run.js";
import { nativeSolvers } from "./subjects.js";

export const USUAL_SIDE = 1000;
/** Each has about three times the cells of the one before, or ten. */
const SCALING_SIDES = [100, 316, 1778, 3163];

export interface WorkloadPlan {
  readonly problem: Problem;
  readonly shape: string;
  readonly size?: Size;
  readonly solvers: readonly string[];
  readonly timesReader: boolean;
}

export interface Selection {
  readonly solvers?: readonly string[];
  readonly shapes?: readonly string[];
  readonly size?: Size;
  /** Every shape, and a range of sizes. */
  readonly full?: boolean;
  /** Files to rank, instead of the problem's solvers. */
  readonly programs?: readonly string[];
}

const square = (side: number): Size => ({ rows: side, columns: side });

/** A module is a solver and any other file a program, whichever list it was named in. */
export function sortedByKind<Options extends Selection>(options: Options): Options {
  const { solvers = [], programs = [] } = options;
  const isProgram = (word: string): boolean => !isScript(word) && isSource(word);
  const [modules, files] = [programs.filter(isSolverModule), solvers.filter(isProgram)];
  const some = (words: string[]): string[] | undefined => (words.length > 0 ? words : undefined);
  return {
    ...options,
    solvers: some([...solvers.filter((word) => !isProgram(word)), ...modules]),
    programs: some([...programs.filter((word) => !modules.includes(word)), ...files]),
  };
}

/** A solver or a shape need only belong to one of the problems. */
export function planWorkloads(problems: readonly Problem[], selection: Selection): WorkloadPlan[] {
  const module = selection.programs && selection.solvers?.find(isScript);
  if (module)
    throw new UserError(
      `${module} is a module, whose calls are timed, and a program is timed whole. Rank the two kinds apart`,
    );
  const natives = problems.flatMap(nativeSolvers);
  const solvers = Object.assign(
    {},
    ...problems.map((problem) => problem.solvers),
    ...natives.map((name) => ({ [name]: 0 })),
  );
  for (const name of selection.solvers ?? []) if (!isScript(name)) choose("solver", name, solvers);
  for (const name of selection.shapes ?? [])
    choose("shape", name, Object.assign({}, ...problems.map(({ shapes }) => shapes)));
  return problems.flatMap((problem) => plansOf(problem, selection));
}

function plansOf(problem: Problem, { solvers, shapes, size, full, programs }: Selection): WorkloadPlan[] {
  const { gridBenchmark } = problem;
  const allShapes = Object.keys(problem.shapes);
  const headline = [allShapes[0], ...(gridBenchmark ? [gridBenchmark.deepShape] : [])];
  const chosen =
    shapes?.filter((shape) => allShapes.includes(shape)) ??
    (full
      ? allShapes
      : programs
        ? allShapes.filter((name) => problem.shapes[name].defeats !== "library")
        : headline);
  if (programs) return chosen.map((shape) => ({ problem, shape, size, solvers: [], timesReader: false }));

  const natives = nativeSolvers(problem);
  const plan = (shape: string, sides: Size | undefined, isUsual: boolean): WorkloadPlan => {
    const prone = (isUsual && shape === allShapes[0] && gridBenchmark?.buggy) || [];
    const names = solvers ?? [...exactSolvers(problem), ...natives, ...prone];
    const known = [...new Set(names)].filter(
      (name) => Object.hasOwn(problem.solvers, name) || natives.includes(name) || isScript(name),
    );
    return { problem, shape, size: sides, solvers: known, timesReader: isUsual && shape === chosen[0] };
  };
  const scaled = full && gridBenchmark && !size ? (shapes ? chosen : headline) : [];
  return [
    ...chosen.map((shape) => plan(shape, size ?? (gridBenchmark && square(USUAL_SIDE)), true)),
    ...scaled.flatMap((shape) => SCALING_SIDES.map((side) => plan(shape, square(side), false))),
  ].filter((planned) => planned.solvers.length > 0);
}

/** The workloads of a saved run, to be run again. A run keeps no paths, so a user's module is looked for in the present folder, unless it is named. */
export function plansOfRun(
  { workloads }: Run,
  problems: Record<string, Problem>,
  modules: readonly string[] = [],
): WorkloadPlan[] {
  return workloads.map(({ problem: name, shape, size, entries }) => {
    const problem = choose("problem", name, problems);
    choose("shape", shape, problem.shapes);
    const isKnown = (solver: string): boolean =>
      Object.hasOwn(problem.solvers, solver) || nativeSolvers(problem).includes(solver);
    return {
      problem,
      shape,
      size: size ?? undefined,
      solvers: entries
        .filter(({ kind }) => kind !== "program" && kind !== "reader")
        .map((entry) => (isKnown(entry.name) ? entry.name : moduleSavedAs(entry.name, modules))),
      timesReader: entries.some(({ kind }) => kind === "reader"),
    };
  });
}

function moduleSavedAs(name: string, modules: readonly string[]): string {
  const path = modules.find((other) => [basename(other), relative(".", other)].includes(name)) ?? `./${name}`;
  // A saved run may come from anywhere, so it leads to no module outside this folder.
  if (isScript(path) && existsSync(path) && (modules.includes(path) || !relative(".", path).startsWith("..")))
    return path;
  throw new UserError(
    `the baseline has the solver ${name}, which is not in this folder. Give its path, or the other solvers alone, with --solver`,
  );
}
