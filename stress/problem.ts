import type { Enumeration } from "../generators/cases/exhaustive.js";
import { shapesFor } from "../generators/shapes/general.js";
import type { Shapes } from "../generators/shapes/shape.js";
import { choose } from "../problems/errors.js";
import { toValues, type Value } from "../problems/format/io/to-values.js";
import { parseFormat } from "../problems/format/parse.js";
import {
  DEFAULT_LIMITS,
  defineStatement,
  type Limits,
  type Statement,
  withLimits,
} from "../problems/statement.js";
import type { GridTimeline } from "../solvers/grid-timeline.js";
import type { Solver } from "../solvers/solver.js";

/** A statement with its solvers and shapes. The engines use each optional capability where a problem has it. */
export interface Problem<Input = unknown, Answer = unknown> extends Statement<Input, Answer> {
  readonly solvers: Record<string, Solver<Input, Answer>>;
  readonly shapes: Shapes;
  /** The solvers whose answers are trusted, best first. Speed-ups are measured against the last. */
  readonly references: readonly string[];
  /** Its references answer any input quickly. */
  readonly hasFastReferences?: boolean;
  /** The module that exports it under its name. Functions cannot cross to a worker, but this can. */
  readonly module?: string;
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

/** What a solver may return: a value, or a list of lines, each a value or a list of values. */
export type Printable = string | number | bigint | boolean | readonly Printable[];

export interface ProblemDefinition<Input> {
  readonly name?: string;
  /** The input, in the format notation. */
  readonly format: string | Uint8Array;
  readonly solvers?: Record<string, (input: Input) => Printable>;
  /** The name of the solver whose answers are right. */
  readonly reference?: string;
  readonly samples?: readonly string[];
  readonly limits?: Partial<Limits>;
}

/** Defines a problem from a format. Its solvers get the input as plain values, by name. */
export function defineProblem<Input = Record<string, Value>>(
  definition: ProblemDefinition<Input>,
): Problem<Input, Printable> {
  const { name = "problem", solvers = {}, reference, samples = [], limits } = definition;
  const format = parseFormat(definition.format);
  if (reference !== undefined) choose("reference", reference, solvers);
  return {
    ...defineStatement<Input, Printable>({
      name,
      summary: "defined by a format",
      format,
      judgeRanges: {},
      limits: withLimits(DEFAULT_LIMITS, limits),
      samples,
      adapt: (input) => toValues(format, input) as Input,
      print: (answer) => [answer].flat().map(asLine).join(""),
    }),
    solvers: Object.fromEntries(
      Object.entries(solvers).map(([key, solve]) => [key, { summary: key, solve }]),
    ),
    shapes: shapesFor(format),
    references: reference === undefined ? [] : [reference],
  };
}

function asLine(line: Printable): string {
  return `${[line].flat().join(" ")}\n`;
}

export function exactSolvers({ solvers }: Problem): string[] {
  return Object.keys(solvers).filter((name) => !solvers[name].fault);
}

export async function loadProblem(module: string, name: string): Promise<Problem> {
  return (await import(module))[name];
}
