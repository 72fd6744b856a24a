import type { Shapes } from "../../generators/shapes/shape.js";
import type { Enumeration } from "../../solvers/exhaustive.js";
import type { GridTimeline } from "../../solvers/grid-timeline.js";
import type { Statement } from "../statement.js";
import type { Solver } from "./solver.js";

/** A statement with its solvers and shapes. The engines use each optional capability where a problem has it. */
export interface Problem<Input = unknown, Answer = unknown> extends Statement<Input, Answer> {
  readonly solvers: Record<string, Solver<Input, Answer>>;
  readonly shapes: Shapes;
  /** The solvers whose answers are trusted, best first. Speed-ups are measured against the last. */
  readonly references: readonly string[];
  /** Its references answer any input quickly. */
  readonly hasFastReferences?: boolean;
  /** Functions cannot cross to another thread or process, but the name of their module can. */
  readonly exported?: Exported;
  /** The cell updates that its solver `naive`, which follows the statement step by step, needs for an input. */
  naiveUpdates?(input: Input): number;
  readonly enumeration?: Enumeration;
  /** Inputs on which a search reaches nothing, so that its infinity shows. */
  readonly unreachable?: { readonly where: string; applies(input: Input): boolean };
  /** Its grid at any moment, following one of its answers. */
  timeline?(input: Input, answer: number): GridTimeline;
  readonly gridBenchmark?: {
    /** The shape that a quick benchmark runs beside the random one. */
    readonly deepShape: string;
    /** The C++ baselines, as the name of their file in bench/native. */
    readonly native: string;
    queries(input: Input): number;
  };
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

/** Marks a problem as one that a module exports under its name. */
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
  return Object.keys(solvers).filter((name) => !solvers[name].fault);
}

export async function loadProblem(module: string, name: string): Promise<Problem> {
  return (await import(module))[name];
}
