/** Runs a saved run's workloads again. It keeps no paths, so a user's file is looked for in the present folder, unless it is named. */

import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { choose, UserError } from "../foundation/errors.js";
import { isScript } from "../judge/problem/modules.js";
import type { Problem } from "../judge/problem/problem.js";
import { type BenchOptions, runPlans } from "./bench.js";
import { hasSolver, type WorkloadPlan } from "./measure/plan.js";
import {
  type Change,
  type CompareOptions,
  type Comparison,
  compareRuns,
  conclusionOfChanges,
  sameWorkload,
} from "./runs/baseline.js";
import { type Entry, type Run, solverOf, type Workload } from "./runs/run.js";

/** All of the baseline, or the rows that the options name. */
export async function rerun(
  baseline: Run,
  problems: readonly Problem[],
  options: BenchOptions & CompareOptions,
): Promise<{ run: Run; comparison: Comparison }> {
  requireSameSetting(baseline, options);
  const { solvers, shapes, programs } = options;
  const named = withRows(
    baseline,
    ({ problem, shape }, entry) =>
      (problems.length > 1 || problem === problems[0].name) &&
      (!shapes || shapes.includes(shape)) &&
      (!solvers || Boolean(programs) || solvers.some((solver) => isSavedAs(solver, solverOf(entry)))),
  );
  if (named.workloads.length === 0)
    throw new UserError(
      "the baseline has no row with that problem, shape and solver. Leave those out to rerun all of it",
    );
  const again = async (before: Run, onProfile?: BenchOptions["onProfile"]): Promise<[Run, Comparison]> => {
    const plans = before.workloads.map((workload) => planOf(workload, problems, options));
    const run = await runPlans(plans, { ...options, seed: baseline.seed, onProfile });
    return [run, compareRuns(before, run, options)];
  };
  const [run, comparison] = await again(named, options.onProfile);

  // Among dozens of rows, one will look slower by chance. So those that do are timed again, and must do it twice.
  const slower = withRows(named, (workload, { name }) => says(comparison, workload, name, "slower"));
  if (slower.workloads.length === 0) return { run, comparison };
  const [, second] = await again(slower);
  const changes = comparison.changes.map((change): Change => {
    const isFluke =
      change.verdict === "slower" && !says(second, change.workload, change.name, "slower", "broken");
    return isFluke ? { ...change, verdict: "not repeated" } : change;
  });
  return { run, comparison: { ...comparison, changes, conclusion: conclusionOfChanges(changes) } };
}

function withRows(run: Run, isKept: (workload: Workload, entry: Entry) => boolean): Run {
  const all = run.workloads.map((own) => ({
    ...own,
    entries: own.entries.filter((row) => isKept(own, row)),
  }));
  return { ...run, workloads: all.filter(({ entries }) => entries.length > 0) };
}

/** Whether a comparison gives a row one of these verdicts. */
const says = ({ changes }: Comparison, workload: Workload, name: string, ...verdicts: string[]): boolean =>
  changes.some(
    (own) => own.name === name && sameWorkload(own.workload, workload) && verdicts.includes(own.verdict),
  );

function requireSameSetting(baseline: Run, { size, seed, full, programs, runtimes }: BenchOptions): void {
  if (size || full || (seed ?? baseline.seed) !== baseline.seed)
    throw new UserError(
      "--baseline reruns that file's workloads, so --size, --full and --seed cannot change them. Leave those out",
    );
  if (baseline.limits && !programs)
    throw new UserError("that run timed programs, which are not saved with it. Name them again");
  if (!baseline.limits && programs)
    throw new UserError("that run timed solvers, so --baseline takes no programs");
  const hasRuntimes = baseline.workloads.some(({ entries }) => entries.some(({ under }) => under));
  if (hasRuntimes !== Boolean(runtimes))
    throw new UserError(
      hasRuntimes
        ? `that run raced runtimes (${baseline.machine.runtime}). Name them again with --runtime`
        : "that run raced no runtimes, so --baseline takes no --runtime",
    );
}

function planOf(
  { problem: name, shape, isFile, size, entries }: Workload,
  problems: readonly Problem[],
  { solvers: modules = [], inputs = [] }: BenchOptions,
): WorkloadPlan {
  const problem = problems.find((other) => other.name === name);
  if (!problem)
    throw new UserError(
      `the baseline is of the problem ${name}. Name its module or its format before the flags`,
    );
  if (!isFile) choose("shape", shape, problem.shapes);
  const solvers = new Set(
    entries.filter(({ kind }) => kind !== "program" && kind !== "reader").map(solverOf),
  );
  return {
    problem,
    shape,
    file: isFile ? fileSavedAs(shape, inputs, "input") : undefined,
    size: size ?? undefined,
    solvers: [...solvers].map((one) => (hasSolver(problem, one) ? one : fileSavedAs(one, modules, "solver"))),
    timesReader: entries.some(({ kind }) => kind === "reader"),
  };
}

const isSavedAs = (path: string, name: string): boolean =>
  [basename(path), relative(".", path)].includes(name);

function fileSavedAs(name: string, named: readonly string[], flag: "solver" | "input"): string {
  const path = named.find((other) => isSavedAs(other, name)) ?? `./${name}`;
  // A saved run may come from anywhere, so it leads to no file outside this folder.
  const isAllowed = named.includes(path) || !relative(".", path).startsWith("..");
  if (isAllowed && existsSync(path) && (flag === "input" || isScript(path))) return path;
  const otherwise = flag === "solver" ? ", or the other solvers alone," : "";
  throw new UserError(
    `the baseline has the ${flag} ${name}, which is not in this folder. Give its path${otherwise} with --${flag}`,
  );
}
