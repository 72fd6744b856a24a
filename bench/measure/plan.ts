/** Which solvers run on which inputs. */

import { choose, UserError } from "../../foundation/errors.js";
import { largestSize, type Size } from "../../generators/cases/workloads.js";
import { isSource } from "../../judge/folder/problem-folder.js";
import { isScript, isSolverModule } from "../../judge/problem/modules.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import { shortNameOf } from "../../judge/solutions.js";
import { nativeSolvers } from "./subjects.js";

export const USUAL_SIDE = 1000;
/** Each has about three times the cells of the one before, or ten. */
const SCALING_SIDES = [100, 316, 1778, 3163];
const SCALING_SHARES = [0.03, 0.1, 0.3];

export interface WorkloadPlan {
  readonly problem: Problem;
  /** Or what the file is called. */
  readonly shape: string;
  readonly file?: string;
  readonly size?: Size;
  readonly solvers: readonly string[];
  readonly timesReader: boolean;
}

export interface Selection {
  readonly solvers?: readonly string[];
  readonly shapes?: readonly string[];
  /** A number is both sides. Several make a sweep. */
  readonly size?: Size | number | readonly (Size | number)[];
  /** The paths of the user's own inputs. */
  readonly inputs?: readonly string[];
  /** Every shape, and a range of sizes. */
  readonly full?: boolean;
  /** Files to rank, instead of the problem's solvers. */
  readonly programs?: readonly string[];
}

const square = (side: number): Size => ({ rows: side, columns: side });

export const hasSolver = (problem: Problem, name: string): boolean =>
  Object.hasOwn(problem.solvers, name) || nativeSolvers(problem).includes(name);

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
      `${module} is a module, so only its calls are timed, while a program is timed as a whole process. Benchmark the two kinds in separate runs`,
    );
  const natives = Object.fromEntries(problems.flatMap(nativeSolvers).map((name) => [name, name]));
  const solvers = Object.assign({}, ...problems.map((problem) => problem.solvers), natives);
  for (const name of selection.solvers ?? []) if (!isScript(name)) choose("solver", name, solvers);
  for (const name of selection.shapes ?? [])
    choose("shape", name, Object.assign({}, ...problems.map(({ shapes }) => shapes)));
  return problems.flatMap((problem) => plansOf(problem, selection));
}

function plansOf(problem: Problem, selection: Selection): WorkloadPlan[] {
  const { gridBenchmark } = problem;
  const { solvers, shapes, size = [], inputs = [], full, programs } = selection;
  const sizes = [size].flat().map((one) => (typeof one === "number" ? square(one) : one));
  const [plain] = Object.keys(problem.shapes);
  const chosen = chosenShapes(problem, selection);
  const plan = (shape: string, sides: Size | undefined, isUsual: boolean): WorkloadPlan => {
    if (programs) return { problem, shape, size: sides, solvers: [], timesReader: false };
    const prone = (isUsual && shape === plain && gridBenchmark?.buggy) || [];
    const names = solvers ?? [...exactSolvers(problem), ...nativeSolvers(problem), ...prone];
    const known = [...new Set(names)].filter((name) => hasSolver(problem, name) || isScript(name));
    return { problem, shape, size: sides, solvers: known, timesReader: isUsual && shape === chosen[0] };
  };
  const usual = sizes.length > 0 ? sizes : [gridBenchmark && !programs ? square(USUAL_SIDE) : undefined];
  const scaled = full && !programs && sizes.length === 0 ? (shapes ? chosen : headlineShapes(problem)) : [];
  return [
    ...chosen.flatMap((shape) => usual.map((sides) => plan(shape, sides, usual.length === 1))),
    ...scaled.flatMap((shape) => scalingSides(problem).map((side) => plan(shape, square(side), false))),
    ...inputs.map((file) => ({ ...plan(shortNameOf(file, inputs), undefined, false), file })),
  ].filter((planned) => programs || planned.solvers.length > 0);
}

function chosenShapes(problem: Problem, { shapes, size, inputs, full, programs }: Selection): string[] {
  const all = Object.keys(problem.shapes);
  if (shapes) return shapes.filter((shape) => all.includes(shape));
  if (full) return all;
  if (inputs?.length && size === undefined) return [];
  return programs
    ? all.filter((name) => problem.shapes[name].defeats !== "library")
    : headlineShapes(problem);
}

/** The plain one, a deep grid, and the user's own. */
function headlineShapes({ shapes, gridBenchmark }: Problem): string[] {
  return Object.keys(shapes).filter(
    (name, at) => at === 0 || name === (gridBenchmark?.deepShape ?? "snake") || shapes[name].make,
  );
}

/** Around the usual side of a built-in grid, and otherwise below the largest size. */
function scalingSides({ gridBenchmark, judgeFormat }: Problem): number[] {
  if (gridBenchmark) return SCALING_SIDES;
  const sides = SCALING_SHARES.map((share) => Math.round(share * largestSize(judgeFormat)));
  return [...new Set(sides)].filter((side) => side > 1 && side <= 2 ** 31);
}
