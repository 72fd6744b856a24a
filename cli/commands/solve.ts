import { UserError } from "../../foundation/errors.js";
import { ordinarily } from "../../generators/case.js";
import { withJury } from "../../judge/open.js";
import { outputText } from "../../judge/output-text.js";
import { loadSolve } from "../../judge/problem/modules.js";
import { solutionKindOf } from "../../judge/solutions.js";
import { answerInput } from "../answer-input.js";
import { onInterrupt } from "../exit.js";
import { readSource } from "../files/read-source.js";
import { problemNamed } from "../load-problem.js";
import { harmless } from "../render/harmless.js";

/** A solver or a module answers in this process, with no limit, and a program as on a judge. */
export async function run(name: string, file: string | undefined, flags: { solver?: string }): Promise<void> {
  const problem = await problemNamed(name);
  const word = flags.solver ?? problem.fastest ?? problem.references[0] ?? Object.keys(problem.solvers)[0];
  if (word === undefined)
    throw new UserError(`${name} has no solver of its own. Name a module or a program with --solver`);
  const kind = solutionKindOf(problem, word);
  if (kind !== "program")
    return answerInput(
      problem,
      kind === "solver" ? problem.solvers[word].solve : await loadSolve(word),
      file,
    );

  const input = await readSource(file);
  const outcome = await withJury(problem, word, { input, signal: onInterrupt() }, ({ tests }, program) =>
    program.run(ordinarily(tests[0].input)),
  );
  if (outcome.state !== "answered")
    throw new UserError(`${word} gave no answer: ${outcome.detail}\n${outcome.stderr ?? ""}`.trim());
  process.stdout.write(process.stdout.isTTY ? harmless(outputText(outcome.output)) : outcome.output);
}
