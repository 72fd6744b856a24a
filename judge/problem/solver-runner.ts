import { readInput } from "../../format/io/read.js";
import { copyTable, type Table } from "../../format/table.js";
import { UserError } from "../../foundation/errors.js";
import { OUT_OF_STACK, type Outcome, type Solution, timedOut } from "../programs/solution.js";
import { UnprintableAnswer } from "./print-answer.js";
import type { Problem } from "./problem.js";
import { soonWithinSeconds } from "./solver-timeout.js";

export function runSolver(problem: Problem, name: string, input: Table): Outcome {
  let hasReturned = false;
  try {
    // The arrays that `adapt` hands on are the table's own, which the next solver gets too.
    const own = problem.adapt(copyTable(input));
    const start = performance.now();
    const answer = problem.solvers[name].solve(own);
    hasReturned = true;
    const output = Buffer.from(problem.print(answer));

    return { state: "answered", output, seconds: (performance.now() - start) / 1000 };
  } catch (error) {
    if (error instanceof UnprintableAnswer) throw new UserError(`the solver ${name} ${error.message}`);
    const line = String(error);
    if (hasReturned) return { state: "runtime-error", detail: "what it returned is no answer", stderr: line };
    // Its type for the input is not checked against the format, so a name may be wrong.
    const isMissing = error instanceof TypeError && error.message.includes("undefined");
    const hint = isMissing ? `\nIts input has ${Object.keys(problem.adapt(input) as object).join(", ")}` : "";
    const cause = OUT_OF_STACK.test(line)
      ? ({ kind: "crash", bug: "stack-overflow", line } as const)
      : undefined;
    return { state: "runtime-error", detail: "it threw", stderr: line + hint, cause };
  }
}

export function solverRunner(problem: Problem, name: string, defaultSeconds?: number): Solution {
  const usage = { slowestSeconds: 0, peakMegabytes: null };
  return {
    kind: "solver",
    id: name,
    name,
    usage,
    async run(input, { seconds, rerunsAlone } = {}): Promise<Outcome> {
      const table = input.table ?? readInput(problem.format, input.text);
      const solve = (): Outcome => runSolver(problem, name, table);
      const allowed = seconds ?? defaultSeconds;
      const outcome =
        allowed === undefined
          ? solve()
          : ((await soonWithinSeconds(allowed, solve)) ??
            (rerunsAlone ? await soonWithinSeconds(allowed, solve) : undefined) ??
            timedOut(allowed));
      if (seconds === undefined) usage.slowestSeconds = Math.max(usage.slowestSeconds, outcome.seconds ?? 0);
      return outcome;
    },
  };
}
