/** The things that can be timed. Each takes one sample at a time, and hands over its answers to be checked. */

import { existsSync } from "node:fs";
import { copyTable, type Table } from "../../format/table.js";
import { UserError } from "../../foundation/errors.js";
import { withinSeconds } from "../../foundation/in-time.js";
import type { Case } from "../../generators/case.js";
import { answered } from "../../judge/judge.js";
import { importableUrlOf, isScript, loadSolve } from "../../judge/problem/modules.js";
import { UnprintableAnswer } from "../../judge/problem/print-answer.js";
import { moduleOf, type Problem } from "../../judge/problem/problem.js";
import type { Program } from "../../judge/programs/build/program.js";
import { endingOf } from "../../judge/programs/run/ending.js";
import type { Execution } from "../../judge/programs/run/execution.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import { type Outcome, type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { Entry, Sample, Workload } from "../runs/run.js";
import { type JsRuntime, OWN_RUNTIME, reportOf, runJob } from "./runtimes.js";
import type { TimedJob } from "./timed-process.js";
import { otherFileOf, type Timing, timeCalls } from "./timing.js";

export interface WorkloadInput extends Case, Pick<Workload, "description" | "scale"> {
  readonly table: Table;
  readonly textFile: string;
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

export interface Subject extends Omit<Entry, "result"> {
  /** Absent for a baseline in C++, and for the reader. */
  readonly solution?: Solution;
  /** It is timed only so that the others can be set against it. */
  readonly isOnlyReference?: boolean;
  sample(input: WorkloadInput, budgetSeconds: number): Promise<Sampled>;
  /** Runs it under V8's profiler, which writes to the file. Absent where it has no process of its own, or runs on another engine. */
  profile?(input: WorkloadInput, file: string, budgetSeconds: number): Promise<Execution>;
}

const overBudget = (seconds: number, why = ""): Sampled => ({
  outcomes: [{ state: "time-limit", detail: `stopped after ${seconds} s${why}` }],
});

const failed = (detail: string): Sampled => ({ outcomes: [{ state: "runtime-error", detail }] });

function sampledIn(run: Execution, name: string, seconds: number): Sampled {
  if (run.stopped) return overBudget(seconds);
  if (run.status !== 0)
    return failed(/^\w*Error\b.*/m.exec(run.stderr)?.[0] ?? endingOf({ name }, run).description);
  const { results, otherResult, ...sample } = reportOf<Timing<string>>(run);
  const otherOutput = otherResult === undefined ? undefined : Buffer.from(otherResult);
  return { sample, outcomes: results.map((text) => answered(Buffer.from(text))), otherOutput };
}

/** One for each runtime. A module is timed on the same terms as the problem's own solvers. */
export async function solverSubjects(
  shells: ShellPool,
  problem: Problem,
  solution: Solution,
  runtimes: readonly JsRuntime[],
): Promise<Subject[]> {
  const { id, name } = solution;
  const kind = problem.solvers[id]?.bug ? "faulty" : "solver";
  const address = await addressOf(problem);
  if (address) {
    const solver = solution.kind === "module" ? await importableUrlOf(id) : id;
    return runtimes.map((runtime) => ({
      name: runtime.name ? `${name} · ${runtime.name}` : name,
      under: runtime.name ? { solver: name, runtime: runtime.name } : undefined,
      kind,
      solution,
      ...inProcesses(shells, runtime, { problem: address, solver }, name),
    }));
  }
  if (runtimes[0] !== OWN_RUNTIME)
    throw new UserError("another runtime must load the problem, so give it a `url`, in a module of its own");
  const solve = problem.solvers[id]?.solve ?? (await loadSolve(id));
  return [{ name, kind, solution, sample: async (...given) => timeInThread(problem, name, solve, ...given) }];
}

async function addressOf(problem: Problem): Promise<string | undefined> {
  const module = moduleOf(problem);
  return module && isScript(module) ? importableUrlOf(module) : module;
}

function inProcesses(
  shells: ShellPool,
  runtime: JsRuntime,
  solving: Pick<TimedJob, "problem" | "solver">,
  name: string,
): Pick<Subject, "sample" | "profile"> {
  const run = async (job: TimedJob, { textFile }: WorkloadInput, seconds: number): Promise<Execution> => {
    const whole = { ...solving, textFile, tableFile: tableFileOf(textFile, runtime), ...job };
    if (!existsSync(whole.tableFile)) await runJob(shells, runtime, { ...whole, task: "store" }, seconds);
    const command = job.task === "profile" ? [...runtime.command, "--trace-deopt"] : runtime.command;
    return runJob(shells, { command }, whole, seconds);
  };
  return {
    sample: async (input, seconds) => sampledIn(await run({ task: "solve" }, input, seconds), name, seconds),
    profile: runtime.identity.startsWith("Node")
      ? (input, profileFile, seconds) => run({ task: "profile", profileFile }, input, seconds)
      : undefined,
  };
}

export const tableFileOf = (textFile: string, { identity }: JsRuntime): string =>
  `${textFile}-${identity.replace(/\W/g, "")}`;

/** A library user's functions cannot cross to another process. */
function timeInThread(
  problem: Problem,
  name: string,
  solve: (input: unknown) => unknown,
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

export async function readerSubject(
  shells: ShellPool,
  problem: Problem,
  runtime: JsRuntime,
): Promise<Subject | undefined> {
  const address = await addressOf(problem);
  const sample: Subject["sample"] = async ({ textFile }, seconds) => {
    const run = await runJob(shells, runtime, { task: "parse", problem: address, textFile }, seconds);
    return sampledIn(run, "parse", seconds);
  };
  return address ? { name: "parse", kind: "reader", sample } : undefined;
}

export const nativeSolvers = ({ gridBenchmark }: Problem): string[] =>
  gridBenchmark?.native ? ["c++ queue", "c++ bits"] : [];

export function nativeSubject(shells: ShellPool, { command }: Program, name: string): Subject {
  const [, algorithm] = name.split(" ");
  const sample: Subject["sample"] = async ({ textFile, other }, seconds) => {
    const files = [textFile, other ? otherFileOf(textFile) : textFile];
    const run = await shells.run({ command: [...command, algorithm, ...files], seconds });
    return sampledIn(run, name, seconds);
  };
  return { name, kind: "native", sample };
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
