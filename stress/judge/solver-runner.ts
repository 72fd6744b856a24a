import { createContext, Script } from "node:vm";
import { UserError } from "../../problems/errors.js";
import type { Table } from "../../problems/format/table.js";
import { UnprintableAnswer } from "../print-answer.js";
import type { Problem } from "../problem.js";
import { type Outcome, type Runner, timedOut } from "./runner.js";

const context = createContext({ task: undefined });
const script = new Script("task()");

/** Runs synchronous code, and stops it if it overruns. `vm` is the one way to do that in this thread. */
export function withinSeconds<Result>(seconds: number, task: () => Result): Result | undefined {
  context.task = task;
  try {
    return script.runInContext(context, { timeout: Math.ceil(1000 * seconds) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}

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

export function solverRunner(problem: Problem, name: string, defaultSeconds?: number): Runner {
  return {
    name,
    async run({ table }, { seconds = defaultSeconds, confirm } = {}): Promise<Outcome> {
      if (!table) throw new TypeError("a solver needs an input that has a format");
      const solve = (): Outcome => runSolver(problem, name, table);
      if (seconds === undefined) return solve();
      return (
        withinSeconds(seconds, solve) ??
        (confirm ? withinSeconds(seconds, solve) : undefined) ??
        timedOut(seconds)
      );
    },
  };
}
