/** The things that can be timed. Each takes one sample at a time, and hands over its answers to be checked. */

import { fileURLToPath } from "node:url";
import { copyTable, type Table } from "../../format/table.js";
import { UserError } from "../../foundation/errors.js";
import { answered } from "../../judge/judge.js";
import { loadSolve } from "../../judge/problem/modules.js";
import { UnprintableAnswer } from "../../judge/problem/print-answer.js";
import { moduleOf, type Problem } from "../../judge/problem/problem.js";
import type { Solver } from "../../judge/problem/solver.js";
import { withinSeconds } from "../../judge/problem/solver-timeout.js";
import type { Program } from "../../judge/programs/build/program.js";
import { QUICK_NODE } from "../../judge/programs/languages/node.js";
import { endingOf } from "../../judge/programs/run/ending.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import { type Outcome, type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { Entry, Sample } from "../runs/run.js";
import { otherFileOf, type Timing, timeCalls } from "./timing.js";

/** A workload's input, in each form that a subject may want. */
export interface WorkloadInput {
  readonly table: Table;
  readonly text: string;
  readonly textFile: string;
  readonly tableFile: string;
  /** Another input of the same shape and size, where solvers are timed. */
  readonly other?: Table;
}

export interface Sampled {
  /** Absent where it gave no answer. */
  readonly sample?: Sample;
  /** Of the calls whose answers are checked. */
  readonly outcomes: Outcome[];
  readonly otherOutput?: Buffer;
}

export interface Subject {
  readonly name: string;
  readonly kind: Entry["kind"];
  /** Absent for a baseline in C++, and for the reader. */
  readonly solution?: Solution;
  /** It is timed only so that the others can be set against it. */
  readonly isOnlyReference?: boolean;
  sample(input: WorkloadInput, budgetSeconds: number): Promise<Sampled>;
}

const TIMED_PROCESS = [process.execPath, fileURLToPath(new URL("./timed-process.js", import.meta.url))];

const overBudget = (seconds: number, why = ""): Sampled => ({
  outcomes: [{ state: "time-limit", detail: `stopped after ${seconds} s${why}` }],
});

const failed = (detail: string): Sampled => ({ outcomes: [{ state: "runtime-error", detail }] });

/** Started by the shell, because on Linux a child of ours would inherit our peak memory as its own. */
function processSubject(
  shells: ShellPool,
  name: string,
  kind: Entry["kind"],
  commandFor: (input: WorkloadInput) => string[],
): Subject {
  const sample: Subject["sample"] = async (input, seconds) => {
    const run = await shells.run({ command: commandFor(input), seconds, env: QUICK_NODE });
    const { stopped, status, stdout, stderr } = run;
    if (stopped) return overBudget(seconds);
    if (status !== 0)
      return failed(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? endingOf({ name }, run).description);
    const lastLine = stdout.subarray(stdout.lastIndexOf("\n", -2) + 1).toString();
    const { results, otherResult, ...sample }: Timing<string> = JSON.parse(lastLine);
    const otherOutput = otherResult === undefined ? undefined : Buffer.from(otherResult);
    return { sample, outcomes: results.map((text) => answered(Buffer.from(text))), otherOutput };
  };
  return { name, kind, sample };
}

/** A module is timed on the same terms as the problem's own solvers. */
export async function solverSubject(
  shells: ShellPool,
  problem: Problem,
  solution: Solution,
): Promise<Subject> {
  const { id, name } = solution;
  const module = moduleOf(problem);
  const kind = problem.solvers[id]?.fault ? "faulty" : "solver";
  if (module)
    return {
      ...processSubject(shells, name, kind, ({ tableFile }) => [...TIMED_PROCESS, module, tableFile, id]),
      solution,
    };
  const solve = problem.solvers[id]?.solve ?? (await loadSolve(id));
  return {
    name,
    kind,
    solution,
    sample: async (input, seconds) => timeInThread(problem, { summary: name, solve }, input, seconds),
  };
}

/** A library user's functions cannot cross to another process. */
function timeInThread(
  problem: Problem,
  { summary: name, solve }: Solver<unknown, unknown>,
  { table, other = table }: WorkloadInput,
  seconds: number,
): Sampled {
  const copyOf = (input: Table) => (): unknown => problem.adapt(copyTable(input));
  try {
    const timing = withinSeconds(seconds, () => timeCalls(copyOf(table), solve, copyOf(other)));
    if (!timing) return overBudget(seconds);
    const { warmMs, coldMs, results, otherResult } = timing;
    const sample = { warmMs, coldMs, peakMegabytes: null, addedMegabytes: null };
    const [otherOutput, ...outputs] = [otherResult, ...results].map((answer) =>
      Buffer.from(problem.print(answer)),
    );
    return { sample, outcomes: outputs.map(answered), otherOutput };
  } catch (error) {
    if (error instanceof UnprintableAnswer) throw new UserError(`the solver ${name} ${error.message}`);
    return failed(String(error));
  }
}

export function readerSubject(shells: ShellPool, module: string): Subject {
  return processSubject(shells, "parse", "reader", ({ textFile }) => [...TIMED_PROCESS, module, textFile]);
}

export const nativeSolvers = ({ gridBenchmark }: Problem): string[] =>
  gridBenchmark?.native ? ["c++ queue", "c++ bits"] : [];

export function nativeSubject(shells: ShellPool, { command }: Program, name: string): Subject {
  const [, algorithm] = name.split(" ");
  return processSubject(shells, name, "native", ({ textFile }) => [
    ...command,
    algorithm,
    textFile,
    otherFileOf(textFile),
  ]);
}

/** A whole process, from its start to its exit, so its cold and warm times are one. */
export function programSubject(solution: Solution, limitSeconds: number): Subject {
  const sample: Subject["sample"] = async (input, budgetSeconds) => {
    const seconds = Math.min(budgetSeconds, TIME_ALLOWANCE * limitSeconds);
    const outcome = await solution.run(input, { seconds, measure: true });
    if (outcome.state === "time-limit")
      return overBudget(seconds, seconds < budgetSeconds ? ", which is twice the time limit" : "");
    const [ms, megabytes] = [1000 * (outcome.wallSeconds ?? 0), outcome.megabytes ?? null];
    const figures = { warmMs: ms, coldMs: ms, peakMegabytes: megabytes, addedMegabytes: null };
    return { sample: outcome.state === "answered" ? figures : undefined, outcomes: [outcome] };
  };
  return { name: solution.name, kind: "program", solution, sample };
}
