import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type BenchOptions, bench } from "../../bench/bench.js";
import type { CpuProfile } from "../../bench/measure/cpu-profiles.js";
import { sortedByKind } from "../../bench/measure/plan.js";
import { rerun } from "../../bench/rerun.js";
import type { Comparison } from "../../bench/runs/baseline.js";
import { CAREFUL_ROUNDS } from "../../bench/runs/rounds.js";
import { conclusionOfRun, type Run } from "../../bench/runs/run.js";
import { loadRun, printRun } from "../../bench/runs/run-file.js";
import { studyOverflow } from "../../bench/studies/overflow.js";
import { runToMarkdown } from "../../bench/tables/markdown.js";
import { seriesOf } from "../../bench/tables/scaling.js";
import { methodOf, notesOf, runTables } from "../../bench/tables/summary.js";
import { UserError } from "../../foundation/errors.js";
import type { Size } from "../../generators/cases/workloads.js";
import { isSource } from "../../judge/folder/problem-folder.js";
import { isProblemModule, isScript } from "../../judge/problem/modules.js";
import type { Problem } from "../../judge/problem/problem.js";
import { infection, life, problems } from "../../solvers/catalog.js";
import type { GateFlags } from "../baseline-gate.js";
import {
  comparisonAsJson,
  drawComparison,
  gateStatus,
  requireBaselineForThreshold,
} from "../baseline-gate.js";
import { COULD_NOT_RUN, EXIT_STATUSES, onInterrupt } from "../exit.js";
import { RUN_TABLES, SAVED_RUN } from "../files/output-kinds.js";
import { newProfilePath, newRunPath } from "../files/saved-runs.js";
import { claimOutput } from "../files/write-file.js";
import { type JudgingFlags, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { drawCpuProfile } from "../render/cpu-profile.js";
import { drawGrowth } from "../render/growth-chart.js";
import { withProgress } from "../render/progress.js";
import { asWords, commandLine } from "../render/replay.js";
import { drawTable } from "../render/table.js";
import { say, sayJson, warn } from "../render/terminal.js";
import { block, wrap } from "../render/text.js";
import { noFormat } from "../wrong-guesses.js";

interface Flags extends JudgingFlags, GateFlags {
  readonly solver?: string[];
  readonly shape?: string[];
  readonly size?: Size[];
  readonly input?: string[];
  readonly runtime?: string[];
  readonly cpuProf?: boolean;
  readonly seed?: number;
  readonly full?: boolean;
  readonly rounds?: number;
  readonly budget?: number;
  readonly out?: string;
  readonly markdown?: string;
}

const LEGEND = "Times are in ms. For a solver, `ms` is a warm call and `cold` the first.";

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
  const { out, markdown, baseline, input: inputs = [] } = flags;
  requireBaselineForThreshold(flags);
  if (baseline === undefined || problem) requireSomethingToTime(problem, programs, solvers, inputs);
  const read = [baseline, ...programs, ...inputs];
  const writeRun = out === undefined ? undefined : claimOutput(out, SAVED_RUN, [markdown, ...read]);
  const writeTables = markdown === undefined ? undefined : claimOutput(markdown, RUN_TABLES, read);
  const isCareful = (out !== undefined || baseline !== undefined) && !flags.full;
  const profiles: CpuProfile[] = [];
  const options: BenchOptions = {
    ...flags,
    input: undefined,
    reference: flags.ref,
    ...atHand?.options,

    ...(programs.length > 0 && { programs, rival: rivalIn(problem, solvers?.[0]) }),
    timesReference: flags.ref !== undefined,
    solvers,
    shapes: flags.shape,
    inputs,
    runtimes: flags.runtime,
    onProfile: flags.cpuProf ? (profile) => profiles.push(profile) : undefined,
    rounds: flags.rounds ?? (isCareful ? CAREFUL_ROUNDS : undefined),
    budgetSeconds: flags.budget,
    limits: { seconds: flags.timeLimit, megabytes: flags.memoryLimit },
    signal: onInterrupt(),
  };
  const { run, comparison } = await withProgress<Measured>((onProgress) =>
    baseline === undefined
      ? measure(problem, { ...options, onProgress })
      : rerun(loadRun(baseline), problem ? [problem] : Object.values(problems), { ...options, onProgress }),
  );

  process.exitCode = (comparison && gateStatus(comparison, flags)) || EXIT_STATUSES[conclusionOfRun(run)];
  if (flags.json)
    sayJson({
      ...run,
      comparison: comparison && comparisonAsJson(comparison),
      profiles:
        flags.cpuProf &&
        profiles.map((profile) => ({ ...profile, cpuprofile: newProfilePath(run, profile) })),
    });
  else
    say(
      ...runTables(run).map(drawTable),
      ...seriesOf(run).map(drawGrowth),
      ...profiles.map(drawCpuProfile),
      block([LEGEND, methodOf(run), ...notesOf(run)].map((remark) => wrap(remark))),
      ...(comparison ? drawComparison(comparison) : []),
    );

  save(out ?? newRunPath(run), printRun(run), writeRun);
  if (markdown !== undefined) save(markdown, runToMarkdown(run, comparison), writeTables);
  for (const profile of profiles) save(newProfilePath(run, profile), JSON.stringify(profile.cpuprofile));
}

const isProgram = (path: string): boolean =>
  isSource(path) ||
  ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o111 && !path.endsWith(".format")) === true;

function requireSomethingToTime(
  problem: Problem | undefined,
  programs: readonly string[],
  solvers: readonly string[] = [],
  inputs: readonly string[] = [],
): void {
  if (inputs.length > 0 && !problem)
    throw new UserError(
      `--input needs the problem that the input is for. Try: ${commandLine("bench", "life", "--input", inputs[0])}`,
    );
  const modules = solvers.filter(isScript);
  if (modules.length > 0 && !problem)
    throw new UserError(
      `name the problem that this module solves. Try: ${commandLine("bench", "life", "--solver", "bits", "--solver", modules[0])}`,
    );
  if (problem && Object.keys(problem.solvers).length + programs.length + modules.length === 0)
    throw new UserError("a format has no solvers of its own. After it, name the programs to time");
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
