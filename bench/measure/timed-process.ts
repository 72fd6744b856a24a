/** A fresh process that times one solver, or the reader, on one input, and reports on standard output. */

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { deserialize } from "node:v8";
import { copyTable, type Table } from "../../format/table.js";
import { loadProblem, loadSolve } from "../../judge/problem/modules.js";
import { otherFileOf, type Timing, timeCalls } from "./timing.js";

const [module, file, solver] = process.argv.slice(2);
const problem = await loadProblem(module);
const bytes = readFileSync(file);

function timeReader(): Timing<string> {
  return { ...timeCalls(() => bytes, problem.parse), results: [], otherResult: undefined };
}

/** The input arrives already parsed, so that the first call is cold and the reader's memory is not counted. */
async function timeSolver(): Promise<Timing<string>> {
  const solve = problem.solvers[solver]?.solve ?? (await loadSolve(solver));
  const table: Table = deserialize(bytes);
  let [given, other]: (Table | undefined)[] = [];
  // Each call gets arrays of its own, but for the first, whose memory is measured.
  const prepare = (): unknown => {
    given = given ? copyTable(table) : table;
    return problem.adapt(given);
  };
  const prepareOther = (): unknown => {
    other ??= deserialize(readFileSync(otherFileOf(file))) as Table;
    return problem.adapt(copyTable(other));
  };
  const { results, otherResult, ...timing } = timeCalls(prepare, solve, prepareOther);
  if (!isDeepStrictEqual(table, deserialize(readFileSync(file)))) throw new Error("it changes its input");
  return { ...timing, results: results.map(problem.print), otherResult: problem.print(otherResult) };
}

// On a line of its own, after anything that a user's solver has printed.
process.stdout.write(`\n${JSON.stringify(solver ? await timeSolver() : timeReader())}\n`);
