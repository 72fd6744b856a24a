/** A fresh process that times one solver, or the reader, on one input, and reports on standard output. */
import { readFileSync, writeFileSync } from "node:fs";
import { deserialize } from "node:v8";
import type { Table } from "../../problems/format/table.js";
import { loadProblem } from "../../stress/problem.js";
import { type Timing, timeCalls } from "./timing.js";

const [module, name, file, solver] = process.argv.slice(2);
const problem = await loadProblem(module, name);
const bytes = readFileSync(file);

function timeReader(): Timing<string> {
  return { ...timeCalls(() => bytes, problem.parse), results: [] };
}

/** The input arrives already parsed, so that the first call is cold and the reader's memory is not counted. */
function timeSolver(): Timing<string> {
  const table: Table = deserialize(bytes);
  const timing = timeCalls(() => problem.adapt(table), problem.solvers[solver].solve);
  return { ...timing, results: timing.results.map(problem.print) };
}

writeFileSync(process.stdout.fd, JSON.stringify(solver ? timeSolver() : timeReader()));
