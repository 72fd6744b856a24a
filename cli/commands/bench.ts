import { fileURLToPath } from "node:url";
import { type BenchOptions, bench, runPlans } from "../../bench/bench.js";
import { plansOfRun } from "../../bench/measure/plan.js";
import { CAREFUL_ROUNDS } from "../../bench/measure/rounds.js";
import { type Comparison, compareRuns, confirmSlowdowns } from "../../bench/runs/baseline.js";
import { hasFailure, type Run } from "../../bench/runs/run.js";
import { loadRun, printRun } from "../../bench/runs/run-file.js";
import { studyOverflow } from "../../bench/studies/overflow.js";
import { toMarkdown } from "../../bench/tables/markdown.js";
import { comparisonTable, methodOf, notesOf, runTables } from "../../bench/tables/summary.js";
import { infection, life, problems } from "../../catalog.js";
import type { Size } from "../../generators/cases/workloads.js";
import { choose, UserError } from "../../problems/errors.js";
import type { Problem } from "../../stress/problem.js";
import type { JudgingFlags } from "../common-flags.js";
import { COULD_NOT_RUN, FOUND_SOMETHING, onInterrupt } from "../exit.js";
import { RUN_TABLES, SAVED_RUN } from "../files/output-kinds.js";
import { newRunPath } from "../files/saved-runs.js";
import { claimOutput } from "../files/write-file.js";
import { withProgress } from "../render/progress.js";
import { drawTable } from "../render/table.js";
import { say, sayJson, warn } from "../render/terminal.js";
import { wrap } from "../render/text.js";

interface Flags extends JudgingFlags {
  readonly solver?: string[];
  readonly shape?: string[];
  readonly size?: Size;
  readonly seed?: number;
  readonly full?: boolean;
  readonly rounds?: number;
  readonly budget?: number;
  readonly out?: string;
  readonly markdown?: string;
  readonly baseline?: string;
  readonly json?: boolean;
}

interface Outcome {
  readonly run: Run;
  readonly comparison?: Comparison;
}

export async function run(name: string | undefined, programs: string[], flags: Flags): Promise<void> {
  if (flags.baseline !== undefined && programs.length > 0)
    throw new UserError("--baseline reruns solvers, and takes no programs");
  const { out, markdown, baseline } = flags;
  const writeRun =
    out === undefined ? undefined : claimOutput(out, SAVED_RUN, [baseline, markdown, ...programs]);
  const writeTables =
    markdown === undefined ? undefined : claimOutput(markdown, RUN_TABLES, [baseline, ...programs]);
  const isCareful = (flags.out !== undefined || flags.baseline !== undefined) && !flags.full;
  const options: BenchOptions = {
    ...flags,
    solvers: flags.solver,
    shapes: flags.shape,
    rounds: flags.rounds ?? (isCareful ? CAREFUL_ROUNDS : undefined),
    budgetSeconds: flags.budget,
    limits: { seconds: flags.timeLimit, megabytes: flags.memoryLimit },
    signal: onInterrupt(),
  };
  const { run, comparison } = await withProgress((onProgress) =>
    flags.baseline === undefined
      ? measure(name, programs, { ...options, onProgress })
      : measureAgainst(loadRun(flags.baseline), name, { ...options, onProgress }),
  );

  if (hasFailure(run) || comparison?.changes.some(({ verdict }) => verdict === "slower"))
    process.exitCode = FOUND_SOMETHING;
  const tables = [...runTables(run), ...(comparison ? [comparisonTable(comparison)] : [])];
  const remarks = [methodOf(run), ...notesOf(run)];
  if (flags.json) sayJson({ ...run, comparison: comparison && withoutSamples(comparison) });
  else say(...tables.map(drawTable), remarks.map((remark) => wrap(remark)).join("\n"));

  save(out ?? newRunPath(run), printRun(run), writeRun);
  if (markdown !== undefined) save(markdown, toMarkdown(remarks, tables), writeTables);
}

async function measure(
  name: string | undefined,
  programs: string[],
  options: BenchOptions,
): Promise<Outcome> {
  const chosen: Problem[] = name === undefined ? [life, infection] : [choose("problem", name, problems)];
  if (programs.length > 0) {
    const command = [
      process.execPath,
      fileURLToPath(new URL("../main.js", import.meta.url)),
      "solve",
      chosen[0].name,
    ];
    const solver = options.solvers?.[0];
    if (solver) command.push("--solver", solver);
    return {
      run: await bench(chosen, { ...options, programs, rival: { name: "gridbench solve", command } }),
    };
  }
  const run = await bench(chosen, options);
  const overflow =
    options.full && chosen.includes(life) ? await studyOverflow(life, { ...options, seed: run.seed }) : null;
  return { run: { ...run, overflow } };
}

async function measureAgainst(
  baseline: Run,
  name: string | undefined,
  options: BenchOptions,
): Promise<Outcome> {
  const { solvers, shapes, size, seed, full } = options;
  if (size || full || (seed ?? baseline.seed) !== baseline.seed) {
    throw new UserError(
      "--baseline reruns that file's workloads, so --size, --full and --seed cannot change them",
    );
  }
  if (baseline.limits) throw new UserError("that run timed programs, which are not saved with it");
  const workloads = baseline.workloads
    .filter(({ problem, shape }) => (name ?? problem) === problem && (shapes?.includes(shape) ?? true))
    .map((workload) => ({
      ...workload,
      entries: workload.entries.filter((entry) => solvers?.includes(entry.name) ?? true),
    }))
    .filter(({ entries }) => entries.length > 0);
  if (workloads.length === 0)
    throw new UserError("the baseline has no row with that problem, shape and solver");

  const before = { ...baseline, workloads };
  const plans = plansOfRun(before, problems);
  const same = { ...options, seed: baseline.seed };
  const run = await runPlans(plans, same);
  return { run, comparison: await confirmSlowdowns(compareRuns(before, run), before, plans, same) };
}

function withoutSamples({ changes, ...rest }: Comparison): object {
  return {
    ...rest,
    changes: changes.map(({ workload: { problem, shape, size }, ...change }) => ({
      problem,
      shape,
      size,
      ...change,
    })),
  };
}

/** The results are on the screen already, so only a file that was asked for makes the run a failure. */
function save(path: string, text: string, askedFor?: (text: string) => void): void {
  try {
    (askedFor ?? claimOutput(path, SAVED_RUN))(text);
    warn(`saved ${path}`);
  } catch (error) {
    warn((error as Error).message);
    if (askedFor) process.exitCode ??= COULD_NOT_RUN;
  }
}
