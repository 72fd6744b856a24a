import { choose } from "../../foundation/errors.js";
import { problems } from "../../solvers/catalog.js";
import { answerInput } from "../answer-input.js";

export async function run(name: string, file: string | undefined, flags: { solver?: string }): Promise<void> {
  const problem = choose("problem", name, problems);
  await answerInput(problem, choose("solver", flags.solver ?? "bits", problem.solvers), file);
}
