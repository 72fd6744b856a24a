/** Which solvers run on which inputs. */
import type { Size } from "../generators/workloads.js";
import { choose } from "../problems/errors.js";
import { overflowing } from "../solvers/faulty/overflowing.js";
import { exactSolvers, type Problem } from "../stress/problem.js";
import { NATIVE_SOLVERS } from "./entrants.js";
import type { Run } from "./run.js";

export const USUAL_SIDE = 1000;
/** Each has about three times the cells of the one before, or ten. */
const SCALING_SIDES = [100, 316, 1778, 3163];

export interface Heat {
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

/** A solver or a shape need only belong to one of the problems. */
export function planHeats(problems: readonly Problem[], selection: Selection): Heat[] {
  const natives = problems.some(({ builtIn }) => builtIn) ? NATIVE_SOLVERS : [];
  const solvers = Object.assign(
    {},
    ...problems.map((problem) => problem.solvers),
    ...natives.map((name) => ({ [name]: 0 })),
  );
  for (const name of selection.solvers ?? []) choose("solver", name, solvers);
  for (const name of selection.shapes ?? [])
    choose("shape", name, Object.assign({}, ...problems.map(({ shapes }) => shapes)));
  return problems.flatMap((problem) => heatsOf(problem, selection));
}

function heatsOf(problem: Problem, { solvers, shapes, size, full, programs }: Selection): Heat[] {
  const { builtIn } = problem;
  const allShapes = Object.keys(problem.shapes);
  const headline = [allShapes[0], ...(builtIn ? [builtIn.deepShape] : [])];
  const chosen =
    shapes?.filter((shape) => allShapes.includes(shape)) ?? (full || programs ? allShapes : headline);
  if (programs) return chosen.map((shape) => ({ problem, shape, size, solvers: [], timesReader: false }));

  const natives = builtIn ? NATIVE_SOLVERS : [];
  const heat = (shape: string, sides: Size | undefined, isUsual: boolean): Heat => {
    const prone = isUsual && shape === allShapes[0] && builtIn ? Object.keys(overflowing) : [];
    const names = solvers ?? [...exactSolvers(problem), ...natives, ...prone];
    const known = [...new Set(names)].filter(
      (name) => Object.hasOwn(problem.solvers, name) || natives.includes(name),
    );
    return { problem, shape, size: sides, solvers: known, timesReader: isUsual && shape === chosen[0] };
  };
  const scaled = full && builtIn && !size ? (shapes ? chosen : headline) : [];
  return [
    ...chosen.map((shape) => heat(shape, size ?? (builtIn && square(USUAL_SIDE)), true)),
    ...scaled.flatMap((shape) => SCALING_SIDES.map((side) => heat(shape, square(side), false))),
  ].filter((planned) => planned.solvers.length > 0);
}

/** The workloads of a saved run, to be run again. */
export function heatsOfRun({ workloads }: Run, problems: Record<string, Problem>): Heat[] {
  return workloads.map(({ problem: name, shape, size, entries }) => {
    const problem = choose("problem", name, problems);
    choose("shape", shape, problem.shapes);
    const isKnown = (solver: string): boolean =>
      Object.hasOwn(problem.solvers, solver) || NATIVE_SOLVERS.includes(solver);
    return {
      problem,
      shape,
      size: size ?? undefined,
      solvers: entries
        .filter((entry) => entry.kind !== "program" && isKnown(entry.name))
        .map((entry) => entry.name),
      timesReader: entries.some(({ kind }) => kind === "reader"),
    };
  });
}
