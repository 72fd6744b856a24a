import { statSync } from "node:fs";
import { basename, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { type BenchOptions, bench, runPlans } from "../../bench/bench.js";
import { confirmSlowdowns } from "../../bench/confirm-slowdowns.js";
import { plansOfRun, sortedByKind } from "../../bench/measure/plan.js";
import { type Comparison, compareRuns } from "../../bench/runs/baseline.js";
import { CAREFUL_ROUNDS } from "../../bench/runs/rounds.js";
import { conclusionOfRun, type Run } from "../../bench/runs/run.js";
import { loadRun, printRun } from "../../bench/runs/run-file.js";
import { studyOverflow } from "../../bench/studies/overflow.js";
import { toMarkdown } from "../../bench/tables/markdown.js";
import { comparisonTable, methodOf, notesOf, runTables } from "../../bench/tables/summary.js";
import { UserError } from "../../foundation/errors.js";
import type { Size } from "../../generators/cases/workloads.js";
import { isSource } from "../../judge/folder/problem-folder.js";
import { isProblemModule, isScript } from "../../judge/problem/modules.js";
import type { Problem } from "../../judge/problem/problem.js";
import { infection, life, problems } from "../../solvers/catalog.js";
import { COULD_NOT_RUN, EXIT_STATUSES, onInterrupt } from "../exit.js";
import { RUN_TABLES, SAVED_RUN } from "../files/output-kinds.js";
import { newRunPath } from "../files/saved-runs.js";
import { claimOutput } from "../files/write-file.js";
import { type JudgingFlags, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { withProgress } from "../render/progress.js";
import { asWords, commandLine } from "../render/replay.js";
import { drawTable } from "../render/table.js";
import { say, sayJson, warn } from "../render/terminal.js";
import { wrap } from "../render/text.js";
import { noFormat } from "../wrong-guesses.js";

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
}

interface Measured {
  readonly run: Run;
  readonly comparison?: Comparison;
}

export async function run(first: string | undefined, others: string[], flags: Flags): Promise<void> {
  const startsWithProgram =
    first !== undefined && !Object.hasOwn(problems, first) && !isProblemModule(first) && isProgram(first);
  const { programs = [], solvers } = sortedByKind({
    programs: startsWithProgram ? [first, ...others] : others,
    solvers: flags.solver,
  });
  const name = startsWithProgram ? undefined : first;
  const atHand =
    first === undefined
      ? undefined
      : await problemAtHand(name, [...programs, first], flags, WITHOUT_GENERATOR);
  const problem = atHand?.problem;
  if (first !== undefined && !problem) throw noFormat(first);
  requireSomethingToTime(problem, programs, solvers);
  const { out, markdown, baseline } = flags;
  const writeRun =
    out === undefined ? undefined : claimOutput(out, SAVED_RUN, [baseline, markdown, ...programs]);
  const writeTables =
    markdown === undefined ? undefined : claimOutput(markdown, RUN_TABLES, [baseline, ...programs]);
  const isCareful = (out !== undefined || baseline !== undefined) && !flags.full;
  const options: BenchOptions = {
    ...flags,
    reference: flags.ref,
    ...atHand?.options,

    ...(programs.length > 0 && { programs, rival: rivalIn(problem, solvers?.[0]) }),
    timesReference: flags.ref !== undefined,
    solvers,
    shapes: flags.shape,
    rounds: flags.rounds ?? (isCareful ? CAREFUL_ROUNDS : undefined),
    budgetSeconds: flags.budget,
    limits: { seconds: flags.timeLimit, megabytes: flags.memoryLimit },
    signal: onInterrupt(),
  };
  const { run, comparison } = await withProgress((onProgress) =>
    baseline === undefined
      ? measure(problem, { ...options, onProgress })
      : measureAgainst(loadRun(baseline), problem, { ...options, onProgress }),
  );

  const isSlower = comparison?.changes.some(({ verdict }) => verdict === "slower");
  process.exitCode = EXIT_STATUSES[isSlower ? "failed" : conclusionOfRun(run)];
  const tables = [...runTables(run), ...(comparison ? [comparisonTable(comparison)] : [])];
  const remarks = [methodOf(run), ...notesOf(run)];
  if (flags.json) sayJson({ ...run, comparison: comparison && withoutSamples(comparison) });
  else say(...tables.map(drawTable), remarks.map((remark) => wrap(remark)).join("\n"));

  save(out ?? newRunPath(run), printRun(run), writeRun);
  if (markdown !== undefined) save(markdown, toMarkdown(remarks, tables), writeTables);
}

const isProgram = (path: string): boolean =>
  isSource(path) ||
  ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o111 && !path.endsWith(".format")) === true;

function requireSomethingToTime(
  problem: Problem | undefined,
  programs: readonly string[],
  solvers: readonly string[] = [],
): void {
  const modules = solvers.filter(isScript);
  if (modules.length > 0 && !problem)
    throw new UserError(
      `a module races the solvers of one problem. Try: ${commandLine("bench", "life", "--solver", "bits", "--solver", modules[0])}`,
    );
  if (problem && Object.keys(problem.solvers).length + programs.length + modules.length === 0)
    throw new UserError("a format has no solvers of its own, so name the programs to rank after it");
}

/** Where gridbench can answer the problem itself, it is timed beside the programs. */
function rivalIn(problem: Problem | undefined, solver?: string): BenchOptions["rival"] {
  if (!problem || problems[problem.name] !== problem) return undefined;
  const main = fileURLToPath(new URL("../main.cjs", import.meta.url));
  return {
    name: "gridbench solve",
    command: [process.execPath, main, "solve", problem.name, ...asWords({ solver })],
  };
}

async function measure(problem: Problem | undefined, options: BenchOptions): Promise<Measured> {
  const chosen: Problem[] = problem ? [problem] : [life, infection];
  const run = await bench(chosen, options);
  const overflow =
    options.full && !options.programs && chosen.includes(life)
      ? await studyOverflow(life, { ...options, seed: run.seed })
      : null;
  return { run: { ...run, overflow } };
}

async function measureAgainst(
  baseline: Run,
  chosen: Problem | undefined,
  options: BenchOptions,
): Promise<Measured> {
  const { solvers, shapes, size, seed, full, programs } = options;
  if (size || full || (seed ?? baseline.seed) !== baseline.seed) {
    throw new UserError(
      "--baseline reruns that file's workloads, so --size, --full and --seed cannot change them",
    );
  }
  if (baseline.limits && !programs)
    throw new UserError("that run timed programs, which are not saved with it. Name them again");
  if (!baseline.limits && programs)
    throw new UserError("that run timed solvers, so --baseline takes no programs");
  const workloads = baseline.workloads
    .filter(
      ({ problem, shape }) => (chosen?.name ?? problem) === problem && (shapes?.includes(shape) ?? true),
    )
    .map((workload) => ({
      ...workload,
      entries: workload.entries.filter(
        (entry) =>
          programs ||
          (solvers?.some((solver) => [basename(solver), relative(".", solver)].includes(entry.name)) ?? true),
      ),
    }))
    .filter(({ entries }) => entries.length > 0);
  if (workloads.length === 0)
    throw new UserError("the baseline has no row with that problem, shape and solver");

  const before = { ...baseline, workloads };
  const plans = plansOfRun(before, chosen ? { [chosen.name]: chosen } : problems, solvers);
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
    if (askedFor) process.exitCode ||= COULD_NOT_RUN;
  }
}
