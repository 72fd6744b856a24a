/** The things that can be timed. Each takes one sample at a time, and hands over its answers to be checked. */

import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isConstant } from "../../format/expressions/expression.js";
import { sizeFields } from "../../format/model.js";
import type { NamedRange } from "../../format/narrow.js";
import { copyTable, type Table } from "../../format/table.js";
import { UserError } from "../../foundation/errors.js";
import { withSolverModule } from "../../judge/problem/modules.js";
import { UnprintableAnswer } from "../../judge/problem/print-answer.js";
import { moduleOf, type Problem } from "../../judge/problem/problem.js";
import { withinSeconds } from "../../judge/problem/solver-timeout.js";
import type { Program } from "../../judge/programs/build/program.js";
import { QUICK_NODE } from "../../judge/programs/languages/node.js";
import { endingOf } from "../../judge/programs/run/ending.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import { type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import { hunt } from "../../stress/hunt/hunt.js";
import type { HuntOptions } from "../../stress/hunt/options.js";
import type { Entry, Result, Sample } from "../runs/run.js";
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

export type Sampled =
  | {
      readonly state: "timed";
      readonly sample: Sample;
      readonly outputs: Buffer[];
      readonly otherOutput?: Buffer;
    }
  | Extract<Result, { reason: string }>;

export interface Subject {
  readonly name: string;
  readonly kind: Entry["kind"];
  /** It is timed only so that the others can be set against it. */
  readonly isOnlyReference?: boolean;
  sample(input: WorkloadInput, budgetSeconds: number): Promise<Sampled>;
}

const TIMED_PROCESS = [process.execPath, fileURLToPath(new URL("./timed-process.js", import.meta.url))];

const overBudget = (seconds: number, why = ""): Sampled => ({
  state: "over-budget",
  reason: `stopped after ${seconds} s${why}`,
});

const failed = (reason: string): Sampled => ({ state: "failed", reason });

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
    return { state: "timed", sample, outputs: results.map((text) => Buffer.from(text)), otherOutput };
  };
  return { name, kind, sample };
}

export function solverSubject(shells: ShellPool, problem: Problem, name: string): Subject {
  const module = moduleOf(problem);
  const kind = problem.solvers[name].fault ? "faulty" : "solver";
  if (!module)
    return { name, kind, sample: async (input, seconds) => timeInThread(problem, name, input, seconds) };
  const command = [...TIMED_PROCESS, module, problem.name];
  return processSubject(shells, name, kind, ({ tableFile }) => [...command, tableFile, name]);
}

/** On the same terms as the problem's own solvers, once it has got some small cases right. */
export async function moduleSubject(
  shells: ShellPool,
  problem: Problem,
  path: string,
  hunting: HuntOptions,
): Promise<Subject> {
  const name = basename(path);
  const extended = await withSolverModule(problem, path);
  const { verdict, counterexample } = await hunt(extended, name, {
    ...hunting,
    cases: SMALL_CASES,
    ranges: smallRanges(problem),
    explain: false,
    jobs: 1,
  });
  if (counterexample) {
    const thrown = counterexample.stderr ? `: ${counterexample.stderr.split("\n")[0]}` : "";
    return failedSubject(name, "solver", `${verdict} on ${excerptOf(counterexample.input)}${thrown}`);
  }
  const module = moduleOf(problem);
  if (!module) return solverSubject(shells, extended, name);
  const command = [...TIMED_PROCESS, module, problem.name];
  return processSubject(shells, name, "solver", ({ tableFile }) => [...command, tableFile, resolve(path)]);
}

const SMALL_CASES = 300;
const excerptOf = (input: string): string => `\`${input.trim().replaceAll("\n", " / ").slice(0, 200)}\``;

/** The large cases are checked as they are timed. */
function smallRanges({ judgeFormat }: Problem): Record<string, NamedRange> {
  const sizes = sizeFields(judgeFormat).filter(
    ({ unstated, spelling, low }) => !unstated && !spelling && isConstant(low),
  );
  return Object.fromEntries(
    sizes.map(({ id, name }) => [
      name,
      { min: judgeFormat.ranges[id].min, max: judgeFormat.ranges[id].min + 40n },
    ]),
  );
}

export function failedSubject(name: string, kind: Entry["kind"], reason: string): Subject {
  return { name, kind, sample: async () => failed(reason) };
}

/** A library user's functions cannot cross to another process. */
function timeInThread(
  problem: Problem,
  name: string,
  { table, other = table }: WorkloadInput,
  seconds: number,
): Sampled {
  const copyOf = (input: Table) => (): unknown => problem.adapt(copyTable(input));
  try {
    const timing = withinSeconds(seconds, () =>
      timeCalls(copyOf(table), problem.solvers[name].solve, copyOf(other)),
    );
    if (!timing) return overBudget(seconds);
    const { warmMs, coldMs, results, otherResult } = timing;
    const sample = { warmMs, coldMs, peakMegabytes: null, addedMegabytes: null };
    const [otherOutput, ...outputs] = [otherResult, ...results].map((answer) =>
      Buffer.from(problem.print(answer)),
    );
    return { state: "timed", sample, outputs, otherOutput };
  } catch (error) {
    if (error instanceof UnprintableAnswer) throw new UserError(`the solver ${name} ${error.message}`);
    return failed(String(error));
  }
}

export function readerSubject(shells: ShellPool, module: string, problem: string): Subject {
  return processSubject(shells, "parse", "reader", ({ textFile }) => [
    ...TIMED_PROCESS,
    module,
    problem,
    textFile,
  ]);
}

export const nativeSolvers = ({ gridBenchmark }: Problem): string[] =>
  gridBenchmark ? ["c++ queue", "c++ bits"] : [];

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
export function programSubject(runner: Solution, name: string, limitSeconds: number): Subject {
  const sample: Subject["sample"] = async (input, budgetSeconds) => {
    const seconds = Math.min(budgetSeconds, TIME_ALLOWANCE * limitSeconds);
    const outcome = await runner.run(input, { seconds, measure: true });
    if (outcome.state === "time-limit")
      return overBudget(seconds, seconds < budgetSeconds ? ", which is twice the time limit" : "");
    if (outcome.state !== "answered") return failed(outcome.detail);
    const [ms, megabytes] = [1000 * (outcome.wallSeconds ?? 0), outcome.megabytes ?? null];
    const figures = { warmMs: ms, coldMs: ms, peakMegabytes: megabytes, addedMegabytes: null };
    const outputs = outcome.isAccepted && outcome.output.length === 0 ? [] : [outcome.output];
    return { state: "timed", sample: figures, outputs };
  };
  return { name, kind: "program", sample };
}
