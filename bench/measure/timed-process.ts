/** A fresh process that times one solver, or the reader, on one input, and reports on standard output. */

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { deserialize } from "node:v8";
import type { Table } from "../../format/table.js";
import { loadProblem } from "../../judge/problem/problem.js";
import { isSolverModule, loadSolve } from "./solver-module.js";
import { type Timing, timeCalls } from "./timing.js";

const [module, name, file, solver] = process.argv.slice(2);
const problem = await loadProblem(module, name);
const bytes = readFileSync(file);

function timeReader(): Timing<string> {
  return { ...timeCalls(() => bytes, problem.parse), results: [] };
}

/** The input arrives already parsed, so that the first call is cold and the reader's memory is not counted. */
async function timeSolver(): Promise<Timing<string>> {
  const solve = isSolverModule(solver) ? await loadSolve(solver) : problem.solvers[solver].solve;
  const table: Table = deserialize(bytes);
  const timing = timeCalls(() => problem.adapt(table), solve);
  // Every call gets the same arrays.
  if (!isDeepStrictEqual(table, deserialize(readFileSync(file)))) throw new Error("it changes its input");
  return { ...timing, results: timing.results.map(problem.print) };
}

// On a line of its own, after anything that a user's solver has printed.
process.stdout.write(`\n${JSON.stringify(solver ? await timeSolver() : timeReader())}\n`);
