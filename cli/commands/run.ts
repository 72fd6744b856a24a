import { fstatSync } from "node:fs";
import { relative } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { toText, withLineFeeds } from "../../foundation/text.js";
import { readIfValid } from "../../generators/case.js";
import { answerBeside } from "../../judge/folder/saved-tests.js";
import type { Test } from "../../judge/known-tests.js";
import { programOf, withJury } from "../../judge/open.js";
import type { JuryOptions } from "../../judge/options.js";
import { isSolverModule } from "../../judge/problem/modules.js";
import { sourceLineOf } from "../../judge/programs/build/program.js";
import { DEBUG_SLOWDOWN, type DebugRun, runDebugBuild } from "../../judge/programs/debug-run.js";
import { findDebugger, startDebugger } from "../../judge/programs/debugger.js";
import { languageOf } from "../../judge/programs/languages/all.js";
import type { ProgramRunner } from "../../judge/programs/program-runner.js";
import type { Solution } from "../../judge/programs/solution.js";
import { FOUND_SOMETHING } from "../exit.js";
import { readSource } from "../files/read-source.js";
import { lastFailureOf } from "../last-failure.js";
import { type JudgingFlags, judgingWords, problemAtHand } from "../problem-at-hand.js";
import { DebugScreen } from "../render/debug-screen.js";
import { withProgress } from "../render/progress.js";
import { asArguments, commandLine } from "../render/replay.js";
import { warn } from "../render/terminal.js";
import { runOrWatch } from "../watch.js";
import { requireProgramFirst } from "../wrong-guesses.js";

interface Flags extends JudgingFlags {
  readonly gdb?: boolean;
  readonly watch?: boolean;
}

const STDIN = 0;

export async function run(file: string, inputFile: string | undefined, flags: Flags): Promise<void> {
  requireProgramFirst(file, inputFile);
  if (isSolverModule(file))
    throw new UserError(
      `${file} exports solve, and run takes a program. Try: ${commandLine("solve", "PROBLEM", "--solver", file)}`,
    );
  const isNative = Boolean(languageOf(file)?.debugging?.isNative);
  if (flags.gdb && !isNative)
    throw new UserError(
      `--gdb takes a C, C++ or Rust source, and ${file} is none. Leave it out for a plain debug run`,
    );
  const debuggerName = flags.gdb && findDebugger();
  const isTyped = inputFile === "-" && process.stdin.isTTY && !flags.gdb;
  const piped = isTyped ? undefined : await pipedInput(inputFile);

  await runOrWatch(flags, [file, inputFile], async (signal, alsoWatch) => {
    const { problem, options } = await problemAtHand(undefined, [file], flags, ["interactor"], alsoWatch);
    const test = isTyped ? undefined : (piped ?? (await inputFor(file, inputFile, options)));
    if (!test && (flags.gdb || options.interactor || !process.stdin.isTTY))
      throw new UserError(
        `there is no sample here. Name an input: ${commandLine("run", ...asArguments(file), "input.txt")}`,
      );
    if (flags.gdb && options.interactor)
      throw new UserError(
        "--gdb gives a program a file to read, and this one talks to an interactor. Leave --gdb out to see the dialogue",
      );
    const text = test && withLineFeeds(toText(test.input));

    if (problem && text !== undefined && !readIfValid(problem.judgeFormat, text))
      warn(`the format refuses this input, which is ${test?.name}`);

    await withProgress((onProgress, _, finish) =>
      withJury(
        problem,
        file,
        { ...options, saved: [], isDebug: true, signal, onProgress },
        async (__, solution) => {
          finish();
          const runner = programOf(solution) as ProgramRunner;
          const { program } = runner;
          const screen = new DebugScreen(program, relative(".", program.source?.home ?? "."));
          screen.start(test);
          if (debuggerName) {
            warn(
              `${debuggerName} stops at a crash. \`bt\` shows the calls, \`p x\` a value, and \`q\` ends it. After an edit, start it again`,
            );
            return startDebugger(debuggerName, runner, text ?? "");
          }
          const ran =
            solution === runner
              ? await runDebugBuild(runner, text ?? process.stdin, screen).finally(screen.flush)
              : await converse(solution, runner, text ?? "", screen);
          const { outcome, reports } = ran;

          const hasFailed = outcome.state !== "answered" || reports.length > 0;
          const mayDebug = hasFailed && isNative && test && solution === runner;
          const words = [...asArguments(file, inputFile), ...judgingWords(flags), "--gdb"];
          screen.end(
            ran,
            test,
            sourceLineOf(program, ran.line),
            mayDebug ? commandLine("run", ...words) : undefined,
          );
          process.exitCode = hasFailed ? FOUND_SOMETHING : 0;
        },
      ),
    );
  });
}

/** Standard input, where that is named, or has been redirected and holds something. */
async function pipedInput(named?: string): Promise<Test | undefined> {
  const stats = fstatSync(STDIN);
  const isRedirected = named === undefined && (stats.isFile() || stats.isFIFO());
  const input = named === "-" || isRedirected ? await readSource() : undefined;
  return input && (named || input.length > 0) ? { name: "standard input", input } : undefined;
}

async function inputFor(
  program: string,
  named: string | undefined,
  { samples = [], saved = [] }: JuryOptions,
): Promise<Test | undefined> {
  if (named !== undefined)
    return { name: named, input: await readSource(named), answer: answerBeside(named) };
  const failed = lastFailureOf(program, samples);
  return failed ? { ...failed, name: `${failed.name}, the last failure` } : (samples[0] ?? saved[0]);
}

async function converse(
  solution: Solution,
  { limits }: ProgramRunner,
  text: string,
  screen: DebugScreen,
): Promise<DebugRun> {
  const outcome = await solution.run({ text, isGiven: true }, { seconds: DEBUG_SLOWDOWN * limits.seconds });
  screen.stdout(Buffer.from(outcome.dialogue ?? ""));
  screen.stderr(Buffer.from(outcome.wholeStderr?.() ?? ""));
  screen.flush();
  return {
    outcome,
    line: outcome.state === "answered" ? undefined : outcome.ending?.line,
    reports: [],
    files: [],
  };
}
