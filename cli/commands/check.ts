import { choose } from "../../foundation/errors.js";
import { freshSeed } from "../../foundation/random.js";
import { counterexamplesOf } from "../../judge/folder/saved-tests.js";
import type { Problem } from "../../judge/problem/problem.js";
import { problems } from "../../solvers/catalog.js";
import { type BugCheck, type CaseSetResult, type CheckResult, check } from "../../stress/check/check.js";
import type { SearchOptions } from "../../stress/hunt/options.js";
import { FOUND_SOMETHING, onInterrupt } from "../exit.js";
import { paint } from "../render/colours.js";
import { drawFinding } from "../render/finding.js";
import { withProgress } from "../render/progress.js";
import { saveCounterexample, withReplay } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { counted, wrap } from "../render/text.js";

export async function run(
  name: string | undefined,
  flags: SearchOptions & { json?: boolean },
): Promise<void> {
  const chosen = name === undefined ? Object.values(problems) : [choose("problem", name, problems)];
  const { seed = freshSeed() } = flags;
  const signal = onInterrupt();
  const results: CheckResult[] = [];
  for (const problem of chosen) {
    const result = await withProgress((onProgress) => check(problem, { ...flags, seed, signal, onProgress }));
    results.push(result);
    if (!result.isSound) process.exitCode = FOUND_SOMETHING;
    if (!flags.json) say(`${draw(problem, result).filter(Boolean).join("\n\n")}\n`);
  }
  const isSound = results.every((result) => result.isSound);
  if (flags.json) sayJson({ seed, isSound, problems: results });
  else
    say(
      isSound
        ? paint.green.bold(`✓ all is well (seed ${seed})`)
        : paint.red.bold(`✗ something is wrong (seed ${seed})`),
    );
}

function draw(problem: Problem, { solvers, rounds, disagreement, faults }: CheckResult): string[] {
  const title = paint.bold(`${problem.name}: ${solvers.join(", ")}`);
  const passed = disagreement ? rounds.slice(0, -1) : rounds;
  const summary = [title, ...passed.flatMap(drawRound), ...faults.map(drawBug)].join("\n");
  if (!disagreement) return [summary];
  const { solver } = disagreement;
  return [
    summary,
    ...drawFinding(
      disagreement,
      `from ${solver}`,
      withReplay(saveCounterexample(counterexamplesOf(problem.name), disagreement), [problem.name, solver]),
      problem,
    ),
  ];
}

function drawRound({ summary, cases, naiveSkips }: CaseSetResult): string[] {
  const reasons = new Map(naiveSkips.map(({ shape, why }) => [shape, why]));
  const skips = [...reasons]
    .sort()
    .map(([shape, why]) => paint.dim(wrap(`naive skipped on a large ${shape}: ${why}`, "    ")));
  return [`  ${paint.green("✓")} agree on ${counted(cases, "case")}: ${summary}`, ...skips];
}

function drawBug({ solver, declaredCause, isCaught, cause, cases }: BugCheck): string {
  const name = solver.padEnd(15);
  if (cause === declaredCause) return `  ${paint.green("✓")} ${name} caught on case ${cases}, as ${cause}`;
  const what = isCaught
    ? `caught, but named ${cause ?? "unknown"}, not ${declaredCause}`
    : `missed in ${counted(cases, "case")}`;
  return paint.red(`  ✗ ${name} ${what}`);
}
