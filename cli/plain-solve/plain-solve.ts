/** `gridbench solve` with no flags. Each problem has a bundle of its own, so that it loads nothing of the others. */
import { UserError } from "../../foundation/errors.js";
import type { Solver } from "../../judge/problem/solver.js";
import type { Statement } from "../../judge/statement.js";
import { answerInput } from "../answer-input.js";
import { COULD_NOT_RUN } from "../exit.js";
import { warn } from "../render/terminal.js";

export type PlainSolve = (file?: string) => Promise<void>;

export function plainSolve<Input, Answer>(
  statement: Statement<Input, Answer>,
  solver: Solver<Input, Answer>,
): PlainSolve {
  return (file) =>
    answerInput(statement, solver.solve, file).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      warn(error.message);
      process.exitCode = COULD_NOT_RUN;
    });
}
