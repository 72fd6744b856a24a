import type { Shapes } from "../../generators/shapes/shape.js";
import type { Statement } from "../statement.js";
import type { Capabilities } from "./capabilities.js";
import type { Solver } from "./solver.js";

/** A statement with its solvers and shapes. A format file, a folder, a package and a problem module all load into one. */
export interface Problem<Input = unknown, Answer = unknown>
  extends Statement<Input, Answer>,
    Capabilities<Input> {
  readonly solvers: Record<string, Solver<Input, Answer>>;
  readonly shapes: Shapes;
  /** The solvers whose answers are trusted, best first. Speed-ups are measured against the last. */
  readonly references: readonly string[];
  /** Functions cannot cross to another thread or process, but the address of their module, or of their format file, can. */
  readonly exported?: Exported;
}

interface Exported {
  readonly module: string;
  /** The members and the solvers, as the module has them. */
  readonly parts: ReadonlyMap<string, unknown>;
}

function partsOf(problem: Problem): Map<string, unknown> {
  const { name, format, adapt, print, parse, naiveUpdates, shapes, solvers } = problem;
  const shapeNames = Object.keys(shapes).join();
  return new Map<string, unknown>([
    ...Object.entries({ name, format, adapt, print, parse, naiveUpdates, shapeNames }),
    ...Object.entries(shapes).map(([key, shape]) => [`shape ${key}`, shape] as const),
    ...Object.entries(solvers).map(([key, { solve }]) => [`solver ${key}`, solve] as const),
  ]);
}

/** Marks a problem as the default export of a module. */
export function exportedBy<Input, Answer>(
  module: string,
  problem: Problem<Input, Answer>,
): Problem<Input, Answer> {
  return { ...problem, exported: { module, parts: partsOf(problem) } };
}

/** The module to load it from, unless something in it has been replaced since. */
export function moduleOf(problem: Problem): string | undefined {
  const { exported } = problem;
  return [...partsOf(problem)].every(([key, part]) => exported?.parts.get(key) === part)
    ? exported?.module
    : undefined;
}

export function exactSolvers({ solvers }: Problem): string[] {
  return Object.keys(solvers).filter((name) => !solvers[name].bug);
}
