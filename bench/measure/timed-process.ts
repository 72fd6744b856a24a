/** A fresh process that does one job on one input, and reports on standard output. Every runtime must be able to run it. */

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { readInput } from "../../format/io/read.js";
import { copyTable, type Table } from "../../format/table.js";
import { defineProblem } from "../../judge/problem/define-problem.js";
import type { Problem } from "../../judge/problem/problem.js";
import type { Solver } from "../../judge/problem/solver.js";
import { RUNTIME_NAME } from "./runtime-name.js";
import { otherFileOf, type Timing, timeCalls } from "./timing.js";

export interface TimedJob {
  readonly task: keyof typeof TASKS;
  /** The address of a plain JavaScript module, or of a format file. */
  readonly problem?: string;
  /** One of the problem's solvers, or the address of a module. */
  readonly solver?: string;
  readonly textFile?: string;
  /** The input as this runtime has serialised it. */
  readonly tableFile?: string;
  readonly profileFile?: string;
}

const job: Required<TimedJob> = JSON.parse(process.argv[2]);

async function loadProblem(): Promise<Problem> {
  return /\.[cm]?js$/.test(job.problem)
    ? (await import(job.problem)).default
    : (defineProblem({ format: readFileSync(new URL(job.problem)) }) as Problem);
}

async function loadSolve({ solvers }: Problem): Promise<Solver<unknown, unknown>["solve"]> {
  if (Object.hasOwn(solvers, job.solver)) return solvers[job.solver].solve;
  const module = await import(job.solver);
  return module.solve ?? module.default.solve;
}

const tableIn = (file: string): Table => deserialize(readFileSync(file));

/** Each input has arrays of its own, which a solver may change. The first is the only one in memory, since that is measured. */
function inputsIn(file: string, { adapt }: Problem): () => unknown {
  let [calls, kept]: [number, Table?] = [0];
  return () => {
    if (calls++ === 0) return adapt(tableIn(file));
    kept ??= tableIn(file);
    return adapt(copyTable(kept));
  };
}

const TASKS = {
  identify: (): string => RUNTIME_NAME,

  /** Each runtime serialises in its own way. */
  async store(): Promise<null> {
    const { format } = await loadProblem();
    for (const fileOf of [String, otherFileOf].filter((fileOf) => existsSync(fileOf(job.textFile))))
      writeFileSync(fileOf(job.tableFile), serialize(readInput(format, readFileSync(fileOf(job.textFile)))));
    return null;
  },

  async parse(): Promise<Timing<string>> {
    const [{ parse }, bytes] = [await loadProblem(), readFileSync(job.textFile)];
    return { ...timeCalls(() => bytes, parse), results: [], otherResult: undefined };
  },

  /** The input arrives already parsed, so that the first call is cold and the reader's memory is not counted. */
  async solve(): Promise<Timing<string>> {
    const problem = await loadProblem();
    const solve = await loadSolve(problem);
    const [prepare, prepareOther] = [job.tableFile, otherFileOf(job.tableFile)].map((file) =>
      inputsIn(file, problem),
    );
    const hasOther = existsSync(otherFileOf(job.tableFile));
    const { results, otherResult, ...timing } = timeCalls(
      prepare,
      solve,
      hasOther ? prepareOther : undefined,
    );
    const printed = { results: results.map(problem.print) };
    return { ...timing, ...printed, otherResult: hasOther ? problem.print(otherResult) : undefined };
  },

  async profile(): Promise<null> {
    const problem = await loadProblem();
    const solve = await loadSolve(problem);
    const { profileCalls } = await import("./profile-calls.js");
    const profile = await profileCalls(inputsIn(job.tableFile, problem), solve);
    writeFileSync(job.profileFile, JSON.stringify(profile));
    return null;
  },
};

process.stdout.write(`\n${JSON.stringify(await TASKS[job.task]())}\n`);
