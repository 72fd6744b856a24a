import * as v from "valibot";
import { readInput } from "../../format/io/read.js";
import { toValues, type Value } from "../../format/io/to-values.js";
import type { Format } from "../../format/model.js";
import type { NamedRange } from "../../format/narrow.js";
import { parseFormat } from "../../format/parse.js";
import type { Table } from "../../format/table.js";
import { choose, InputError, UserError } from "../../foundation/errors.js";
import { shapesFor } from "../../generators/shapes/general.js";
import type { Shape, Shapes } from "../../generators/shapes/shape.js";
import { DEFAULT_LIMITS, defineStatement, type Limits, withLimits } from "../statement.js";
import type { Capabilities } from "./capabilities.js";
import { type ShapeFunction, shapeOf } from "./own-shapes.js";
import { type Printable, printAnswer } from "./print-answer.js";
import { exportedBy, type Problem } from "./problem.js";
import type { Solver } from "./solver.js";
import { callback, LIMITS, strings, validated } from "./validation.js";

export interface ProblemDefinition<Input, Answer = Printable> extends Capabilities<Input> {
  readonly name?: string;
  readonly summary?: string;
  /** The input, in the format notation, or the format of another problem. */
  readonly format: string | Uint8Array | Format;
  /** What a submission has to handle, where the solvers take more. */
  readonly judgeRanges?: Record<string, NamedRange>;
  readonly solvers?: Record<string, ((input: Input) => NoInfer<Answer>) | Solver<Input, NoInfer<Answer>>>;
  /** The name of the solver whose answers are right, or of several, best first. */
  readonly reference?: string | readonly string[];
  readonly samples?: readonly string[];
  readonly limits?: Partial<Limits>;
  /** Functions add to the shapes that the format suggests. Descriptions take their place. */
  readonly shapes?: Record<string, ShapeFunction | Shape>;
  /** For solvers that want the reader's typed arrays, and not plain values. */
  adapt?(input: Table): Input;
  print?(answer: Answer): string;
  /** The `import.meta.url` of a module whose default export this is. With it, the library can use fresh processes as the command does. */
  readonly url?: string;
}

const SCHEMA = v.object({
  name: v.optional(v.string()),
  format: v.union([v.string(), v.instance(Uint8Array), v.object({ root: v.object({}) })]),
  solvers: v.optional(v.record(v.string(), v.union([v.function(), v.object({ solve: v.function() })]))),
  reference: v.optional(v.union([v.string(), v.array(v.string())])),
  samples: strings,
  limits: LIMITS,
  shapes: v.optional(v.record(v.string(), v.union([v.function(), v.object({ summary: v.string() })]))),
  adapt: callback(),
  print: callback(),
  url: v.optional(v.pipe(v.string(), v.startsWith("file:"))),
});

/** A problem that has no other takes the name of its file. */
export const UNNAMED = "problem";

/** Defines a problem from a format. Its solvers get the input as plain values, by name. */
export function defineProblem<Input = Record<string, Value>, Answer = Printable>(
  definition: ProblemDefinition<Input, Answer>,
): Problem<Input, Answer> {
  validated("definition", SCHEMA, definition);
  const { format: notation, solvers = {}, reference = [], samples = [], limits, url } = definition;
  const format =
    typeof notation === "string" || notation instanceof Uint8Array ? parseFormat(notation) : notation;
  const references = [reference].flat();
  for (const name of references) choose("reference", name, solvers);
  for (const [index, sample] of samples.entries()) {
    try {
      readInput(format, sample);
    } catch (error) {
      throw error instanceof InputError
        ? new UserError(`the format refuses sample ${index + 1}: ${error.message}`)
        : error;
    }
  }

  const problem: Problem<Input, Answer> = {
    ...definition,
    ...defineStatement<Input, Answer>({
      name: definition.name ?? UNNAMED,
      summary: definition.summary ?? "defined by a format",
      format,
      judgeRanges: definition.judgeRanges ?? {},
      limits: withLimits(withLimits(DEFAULT_LIMITS, format.settings), limits),
      samples,
      adapt: definition.adapt ?? ((input) => toValues(format, input) as Input),
      print: definition.print ?? ((answer) => printAnswer(answer as Printable)),
    }),
    solvers: Object.fromEntries(
      Object.entries(solvers).map(([name, solver]) => [
        name,
        typeof solver === "function" ? { summary: name, solve: solver } : solver,
      ]),
    ),
    shapes: shapesOf(format, definition.shapes),
    references,
  };
  return url ? exportedBy(url, problem) : problem;
}

function shapesOf(format: Format, given: Record<string, ShapeFunction | Shape> = {}): Shapes {
  const own = Object.entries(given).map(([name, shape]) => [
    name,
    typeof shape === "function" ? shapeOf(name, shape, format) : shape,
  ]);
  const addsOnly = Object.values(given).every((shape) => typeof shape === "function");
  return { ...(addsOnly && shapesFor(format)), ...Object.fromEntries(own) };
}
