/** The things that can be timed. Each takes one sample at a time, and hands over its answers to be checked. */
import { fileURLToPath } from "node:url";
import type { Table } from "../problems/format/table.js";
import { TIME_ALLOWANCE } from "../stress/contestant.js";
import type { Problem } from "../stress/problem.js";
import type { Program } from "../stress/programs/build.js";
import { QUICK_NODE } from "../stress/programs/languages.js";
import { describeExit } from "../stress/programs/last-words.js";
import type { ProgramContestant } from "../stress/programs/program-contestant.js";
import type { Job } from "../stress/programs/shell.js";
import type { Workshop } from "../stress/programs/workshop.js";
import { withinSeconds } from "../stress/solver-contestant.js";
import type { Entry, Result, Sample } from "./run.js";
import { type Timing, timeCalls } from "./timing.js";

/** A workload's input, in each form that an entrant may want. */
export interface Material {
  readonly table: Table;
  readonly text: string;
  readonly textFile: string;
  readonly tableFile: string;
}

export type Trial =
  | { readonly state: "timed"; readonly sample: Sample; readonly outputs: string[] }
  | Extract<Result, { reason: string }>;

export interface Entrant {
  readonly name: string;
  readonly kind: Entry["kind"];
  sample(material: Material, budgetSeconds: number): Promise<Trial>;
}

const TIMED_PROCESS = fileURLToPath(new URL("./timed-process.js", import.meta.url));

const overBudget = (seconds: number): Trial => ({
  state: "over-budget",
  reason: `stopped after ${seconds} s`,
});

function timed({ results, ...sample }: Timing<string>): Trial {
  return { state: "timed", sample, outputs: results };
}

/** Started by the shell, because on Linux a child of ours would inherit our peak memory as its own. */
async function timedProcess(workshop: Workshop, job: Job): Promise<Trial> {
  const { stopped, status, stdout, stderr } = await workshop.run({ ...job, env: QUICK_NODE });
  if (stopped) return overBudget(job.seconds);
  if (status === 0) return timed(JSON.parse(stdout));
  return { state: "failed", reason: /^\w*Error\b.*/m.exec(stderr)?.[0] ?? describeExit(status) };
}

export function solverEntrant(workshop: Workshop, problem: Problem, name: string): Entrant {
  const { builtIn, solvers } = problem;
  const kind = solvers[name].fault ? "faulty" : "solver";
  if (!builtIn)
    return { name, kind, sample: async ({ table }, seconds) => timeInThread(problem, name, table, seconds) };
  const command = [process.execPath, TIMED_PROCESS, builtIn.module, problem.name];
  return {
    name,
    kind,
    sample: ({ tableFile }, seconds) =>
      timedProcess(workshop, { command: [...command, tableFile, name], seconds }),
  };
}

/** A library user's functions cannot cross to another process. */
function timeInThread(problem: Problem, name: string, table: Table, seconds: number): Trial {
  try {
    const timing = withinSeconds(seconds, () =>
      timeCalls(() => problem.adapt(table), problem.solvers[name].solve),
    );
    if (!timing) return overBudget(seconds);
    const { warmMs, coldMs, results } = timing;
    const sample = { warmMs, coldMs, peakMegabytes: null, addedMegabytes: null };
    return { state: "timed", sample, outputs: results.map(problem.print) };
  } catch (error) {
    return { state: "failed", reason: String(error) };
  }
}

export function readerEntrant(workshop: Workshop, module: string, problem: string): Entrant {
  const command = [process.execPath, TIMED_PROCESS, module, problem];
  return {
    name: "parse",
    kind: "reader",
    sample: ({ textFile }, seconds) => timedProcess(workshop, { command: [...command, textFile], seconds }),
  };
}

export const NATIVE_SOLVERS = ["c++ queue", "c++ bits"];

export function nativeEntrant(workshop: Workshop, { command }: Program, name: string): Entrant {
  const [, algorithm] = name.split(" ");
  return {
    name,
    kind: "native",
    sample: ({ textFile }, seconds) =>
      timedProcess(workshop, { command: [...command, algorithm, textFile], seconds }),
  };
}

/** A whole process, from its start to its exit, so its cold and warm times are one. */
export function programEntrant(contestant: ProgramContestant, name: string, limitSeconds: number): Entrant {
  const sample: Entrant["sample"] = async (input, budgetSeconds) => {
    const seconds = Math.min(budgetSeconds, TIME_ALLOWANCE * limitSeconds);
    const run = await contestant.execute(input, { seconds, measure: true }, "machine");
    const outcome = contestant.outcomeOf(run, { seconds });
    if (outcome.state === "time-limit") return overBudget(seconds);
    if (outcome.state !== "answered") return { state: "failed", reason: outcome.detail };
    const [ms, megabytes] = [1000 * run.seconds, contestant.canMeasure ? run.megabytes : null];
    const figures = { warmMs: ms, coldMs: ms, peakMegabytes: megabytes, addedMegabytes: null };
    return { state: "timed", sample: figures, outputs: [outcome.output] };
  };
  return { name, kind: "program", sample };
}
