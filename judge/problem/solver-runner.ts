import type { Table } from "../../format/table.js";
import { UserError } from "../../foundation/errors.js";
import { type Outcome, type Solution, timedOut } from "../programs/solution.js";
import { UnprintableAnswer } from "./print-answer.js";
import type { Problem } from "./problem.js";
import { soonWithinSeconds } from "./solver-timeout.js";

export function runSolver(problem: Problem, name: string, input: Table): Outcome {
  try {
    const start = performance.now();
    const output = Buffer.from(problem.print(problem.solvers[name].solve(problem.adapt(input))));
    return { state: "answered", output, seconds: (performance.now() - start) / 1000 };
  } catch (error) {
    if (error instanceof UnprintableAnswer) throw new UserError(`the solver ${name} ${error.message}`);
    return { state: "runtime-error", detail: "it threw", stderr: String(error) };
  }
}

export function solverRunner(problem: Problem, name: string, defaultSeconds?: number): Solution {
  return {
    name,
    async run({ table }, { seconds = defaultSeconds, rerunsAlone } = {}): Promise<Outcome> {
      if (!table) throw new TypeError("a solver needs an input that has a format");
      const solve = (): Outcome => runSolver(problem, name, table);
      if (seconds === undefined) return solve();
      return (
        (await soonWithinSeconds(seconds, solve)) ??
        (rerunsAlone ? await soonWithinSeconds(seconds, solve) : undefined) ??
        timedOut(seconds)
      );
    },
  };
}
