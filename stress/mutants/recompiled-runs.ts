/** Mutants of a program in Python or JavaScript. Its server compiles each anew, and runs many in one process, so they share its modules. */

import { memoized } from "../../foundation/memoized.js";
import type { Launch } from "../../judge/programs/languages/language.js";
import { TIMED_OUT } from "../../judge/programs/languages/mutating/javascript.js";
import { hunksOf, type Mutant } from "../../judge/programs/mutations/mutant.js";
import type { Execution, RunRequest } from "../../judge/programs/run/execution.js";
import { sandboxed } from "../../judge/programs/run/sandbox.js";
import { ServerPool } from "../../judge/programs/run/server-pool.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import type { LineTracer } from "../../judge/programs/solution.js";
import { lineAt, type SyntaxNode } from "../../judge/programs/syntax/node.js";
import type { MutantRun, MutantRuns } from "./mutant-runs.js";

const SPARE_SECONDS = 2;

export function recompiledRuns(
  running: { shells: ShellPool; requestFor(stdin: string, seconds: number): RunRequest },
  launching: () => Promise<Launch | undefined>,
  mutants: readonly Mutant[],
  tracer?: LineTracer,
): MutantRuns {
  const servers = new ServerPool(running.shells, async () => {
    const launch = await launching();
    return launch && sandboxed({ ...launch, env: { ...launch.env, GRIDBENCH_MUTANTS: "1" } });
  });
  const run: MutantRuns["run"] = async (batch, stdin, seconds) => {
    const runs: MutantRun[] = [];
    // A mutant that overruns ends its process, and the next process goes on after it.
    while (runs.length < batch.length) {
      const rest = batch.slice(runs.length).map((mutant) => (mutant ? hunksOf(mutant) : []));
      const request = running.requestFor(stdin, SPARE_SECONDS + (4 + rest.length) * seconds);
      const whole = await servers.run({ ...request, note: JSON.stringify({ mutants: rest, seconds }) });
      runs.push(...(whole?.stderr ? runsWithin(whole) : rest.map(() => ({}))));
    }
    return runs;
  };
  const lineOf = memoized(({ source, start }: SyntaxNode) => lineAt(source, start));
  const reachedOn: MutantRuns["reachedOn"] = async (input, seconds) => {
    await tracer?.take();
    await tracer?.run(input, seconds);
    const ran = (await tracer?.take())?.ran;
    // A statement of several lines may be counted by a later one.
    const hasRun = (node: SyntaxNode): boolean =>
      [node.lineage.find((outer) => outer.isIn("block")) ?? node, node].some((part) =>
        ran?.has(lineOf(part)),
      );
    return ({ changes }) => !ran || changes.some(({ node }) => hasRun(node));
  };
  return { mutants, unswitched: [], run, reachedOn };
}

/** Standard error has a line for each mutant that began: where its output starts and, if it ended, its status and time. */
function runsWithin(whole: Execution): MutantRun[] {
  const lines = whole.stderr.trim().split("\n");
  const records = lines.map((line) => line.split(" ").map(Number));
  // A mutant that ends its process, as `os._exit` does, has that process's ending.
  const lastSeconds = whole.status === TIMED_OUT ? undefined : whole.seconds;
  return records.map(([start, status = whole.status, seconds = lastSeconds], at) => ({
    output: status === 0 ? whole.stdout.subarray(start, records[at + 1]?.[0]) : undefined,
    seconds,
  }));
}
