/** `gridbench solve` with no flags. The build bundles this file, with all that it imports, into plain-solve.cjs. */
import { UserError } from "../problems/errors.js";
import { run } from "./commands/solve.js";
import { COULD_NOT_RUN } from "./exit.js";
import { guardOutput, warn } from "./render/terminal.js";

export async function plainSolve(problem: string, file?: string): Promise<void> {
  guardOutput();
  try {
    await run(problem, file, {});
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(error.message);
    process.exitCode = COULD_NOT_RUN;
  }
}
