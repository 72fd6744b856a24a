import * as v from "valibot";
import { readInput } from "../../format/io/read.js";
import { toValues, type Value } from "../../format/io/to-values.js";
import { parseFormat } from "../../format/parse.js";
import { choose, InputError, UserError } from "../../foundation/errors.js";
import { shapesFor } from "../../generators/shapes/general.js";
import { DEFAULT_LIMITS, defineStatement, type Limits, withLimits } from "../statement.js";
import { type Printable, printAnswer } from "./print-answer.js";
import type { Problem } from "./problem.js";
import { LIMITS, strings, validated } from "./validation.js";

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

const SCHEMA = v.object({
  name: v.optional(v.string()),
  format: v.union([v.string(), v.instance(Uint8Array)]),
  solvers: v.optional(v.record(v.string(), v.function())),
  reference: v.optional(v.string()),
  samples: strings,
  limits: LIMITS,
});

/** Defines a problem from a format. Its solvers get the input as plain values, by name. */
export function defineProblem<Input = Record<string, Value>>(
  definition: ProblemDefinition<Input>,
): Problem<Input, Printable> {
  validated("definition", SCHEMA, definition);
  const { name = "problem", solvers = {}, reference, samples = [], limits } = definition;
  const format = parseFormat(definition.format);
  if (reference !== undefined) choose("reference", reference, solvers);
  for (const [index, sample] of samples.entries()) {
    try {
      readInput(format, sample);
    } catch (error) {
      throw error instanceof InputError
        ? new UserError(`the format refuses sample ${index + 1}: ${error.message}`)
        : error;
    }
  }
  return {
    ...defineStatement<Input, Printable>({
      name,
      summary: "defined by a format",
      format,
      judgeRanges: {},
      limits: withLimits(withLimits(DEFAULT_LIMITS, format.settings), limits),
      samples,
      adapt: (input) => toValues(format, input) as Input,
      print: printAnswer,
    }),
    solvers: Object.fromEntries(
      Object.entries(solvers).map(([key, solve]) => [key, { summary: key, solve }]),
    ),
    shapes: shapesFor(format),
    references: reference === undefined ? [] : [reference],
  };
}
