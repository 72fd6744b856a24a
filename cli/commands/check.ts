import { UserError } from "../../foundation/errors.js";
import { freshSeed } from "../../foundation/random.js";
import { type Conclusion, worstOf } from "../../judge/conclusion.js";
import type { Problem } from "../../judge/problem/problem.js";
import { problems } from "../../solvers/catalog.js";
import type { CaseSetResult } from "../../stress/check/batches.js";
import { type BugCheck, type CheckResult, check } from "../../stress/check/check.js";
import type { Disagreement } from "../../stress/check/disagreement.js";
import type { SearchOptions } from "../../stress/hunt/options.js";
import { EXIT_STATUSES, onInterrupt } from "../exit.js";
import { type JudgingFlags, judgingWords, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { paint } from "../render/colours.js";
import { drawWarnings, headline, mark } from "../render/conclusion.js";
import { drawFinding } from "../render/finding.js";
import { harmless } from "../render/harmless.js";
import { withProgress } from "../render/progress.js";
import {
  asArguments,
  commandLine,
  type SavedCounterexample,
  saveCounterexample,
  withReplay,
} from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { block, counted, wrap } from "../render/text.js";
import { noFormat } from "../wrong-guesses.js";

interface Flags extends SearchOptions, JudgingFlags {
  readonly solver?: string[];
}

const SUMMARIES: Partial<Record<Conclusion, string>> = {
  passed: "every check passed",
  failed: "a check failed",
  unconfirmed: "a failure is unconfirmed",
};

export async function run(name: string | undefined, flags: Flags): Promise<void> {
  if (name === undefined && flags.solver)
    throw new UserError(
      `--solver needs a problem. Try: ${commandLine("check", "life", "--solver", flags.solver[0])}`,
    );
  const { seed = freshSeed(), solver: solutions } = flags;
  const signal = onInterrupt();
  const results: CheckResult[] = [];
  for (const each of name === undefined ? Object.keys(problems) : [name]) {
    const { problem, options, place } = await problemAtHand(each, [each], flags, WITHOUT_GENERATOR);
    if (!problem) throw noFormat(each);
    const result = await withProgress((onProgress) =>
      check(problem, { ...flags, ...options, solutions, seed, signal, onProgress }),
    );
    results.push(result);
    const replayOf = (disagreement: Disagreement): SavedCounterexample =>
      withReplay(saveCounterexample(place, disagreement), [
        ...asArguments(each, disagreement.solver),
        ...judgingWords(flags),
      ]);
    if (!flags.json) say(`${draw(problem, result, replayOf).filter(Boolean).join("\n\n")}\n`);
  }
  const conclusion = worstOf(results.map((result) => result.conclusion));
  process.exitCode = EXIT_STATUSES[conclusion];
  if (flags.json) sayJson({ seed, conclusion, isSound: conclusion !== "failed", problems: results });
  else
    say(
      headline(
        conclusion,
        `${SUMMARIES[conclusion] ?? "nothing was found, but not all could be checked"} (seed ${seed})`,
      ),
    );
}

function draw(
  problem: Problem,
  { solvers, rounds, disagreement, faults, warnings }: CheckResult,
  replayOf: (disagreement: Disagreement) => SavedCounterexample,
): string[] {
  const title = paint.bold(wrap(`${problem.name}: ${solvers.join(", ")}`));
  const passed = disagreement ? rounds.slice(0, -1) : rounds;
  const summary = block([
    title,
    ...passed.map(drawRound),
    drawSkips(passed),
    faults.length > 0 && paint.dim("  These are wrong on purpose, and each must be caught:"),
    ...faults.map(drawBug),
    ...drawWarnings(warnings),
  ]);
  return [
    summary,
    ...(disagreement
      ? drawFinding(disagreement, `from ${disagreement.solver}`, replayOf(disagreement), problem)
      : []),
  ];
}

function drawRound({ summary, cases, conclusion }: CaseSetResult): string {
  return `  ${mark(conclusion)} agree on ${counted(cases, "case")}: ${harmless(summary)}`;
}

function drawSkips(rounds: CaseSetResult[]): string | false {
  const { length } = rounds.flatMap(({ naiveSkips }) => naiveSkips);
  const text = `naive was skipped on ${counted(length, "large case")}, where it would take over a second`;
  return length > 0 && paint.dim(wrap(text, "    "));
}

function drawBug({ solver, declaredCause, isCaught, cause, cases }: BugCheck): string {
  const name = solver.padEnd(15);
  if (cause === declaredCause) return `  ${mark("passed")} ${name} caught on case ${cases}, as ${cause}`;
  const what = isCaught
    ? `caught, but named ${cause ?? "unknown"}, not ${declaredCause}`
    : `missed in ${counted(cases, "case")}`;
  return `  ${mark("failed")} ${paint.red(`${name} ${what}`)}`;
}
