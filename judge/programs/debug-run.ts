/** Runs a debug build on one input, and passes on all that it prints, as it comes. */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { isFile } from "../../foundation/files.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { reopensStreams } from "./build/program.js";
import { sanitizerEnv } from "./languages/sanitizer.js";
import { outcomeOf } from "./outcome.js";
import type { ProgramRunner } from "./program-runner.js";
import { lineOfCrash } from "./run/ending.js";
import { MAX_OUTPUT_BYTES, sizeOf } from "./run/watchdog.js";
import type { Outcome, Report } from "./solution.js";

/** A debug build gets this many times the time limit. */
export const DEBUG_SLOWDOWN = 5;
const TRACE_SECONDS = 3;
const KEPT_CHARACTERS = 2 ** 18;

export interface Streams {
  /** Both then come as standard error, since only one pipe can keep their order. */
  readonly areMerged: boolean;
  stdout(chunk: Buffer): void;
  stderr(chunk: Buffer): void;
}

export interface DebugRun {
  readonly outcome: Outcome;
  /** Where it crashed, or was stopped. */
  readonly line?: number;
  readonly reports: Report[];
  /** Those that it wrote, as a template does with `freopen`. */
  readonly files: { readonly name: string; readonly content: Buffer }[];
}

/** An input that is a stream is typed as the program runs, so there is no time limit. */
export function runDebugBuild(
  runner: ProgramRunner,
  input: string | Readable,
  streams: Streams,
): Promise<DebugRun> {
  const { program, instrumented, limits } = runner;
  const { shells } = instrumented;
  const isTyped = typeof input !== "string";
  const seconds = isTyped ? Number.POSITIVE_INFINITY : DEBUG_SLOWDOWN * limits.seconds;
  const asksWhere = program.language?.debugging?.tracesOnAbort && !isTyped;
  const request = instrumented.requestFor(isTyped ? "" : input, seconds + (asksWhere ? TRACE_SECONDS : 0));
  const inputFiles = runner.files.possibleInputs;

  return shells.withShell(async (shell) => {
    const stdin = join(shell.folder, "stdin");
    writeFileSync(stdin, request.stdin ?? "");
    const script = `echo $$ >"$0.pid"; exec "$@" ${isTyped ? "" : '<"$0"'} ${streams.areMerged ? "2>&1" : ""}`;
    const command = ["/bin/sh", "-c", script, stdin, ...program.command];
    const env = { ...sanitizerEnv("abort_on_error=1"), ...program.env, ...request.env };
    const job = { ...request, inputFiles, command, env, reopensStreams: reopensStreams(program) };
    const running = shells.startPiped(job, shell, "work");
    let [bytes, stderr, isLate] = [0, "", false];
    const abort = (): void => {
      isLate = true;
      unlessThrown(Error, () =>
        process.kill(Number(readFileSync(`${stdin}.pid`, "utf8")) || Number.NaN, "SIGABRT"),
      );
    };
    const timer = asksWhere ? setTimeout(abort, Math.min(1000 * seconds, 2 ** 31 - 1)) : undefined;
    const passOn = (stream: "stdout" | "stderr") => (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_OUTPUT_BYTES) return running.stop();
      if (stream === "stderr") stderr = (stderr + chunk).slice(-KEPT_CHARACTERS);
      streams[stream](chunk);
    };
    running.stdout.on("data", passOn(streams.areMerged ? "stderr" : "stdout"));
    running.stderr.on("data", passOn("stderr"));
    if (isTyped) input.pipe(running.stdin);
    else running.stdin.end();
    const ended = await running.ended;
    clearTimeout(timer);
    if (isTyped) input.destroy();

    const files = filesIn(join(shell.folder, "work")).filter(
      ({ name, content }) => !inputFiles.includes(name) || content.toString() !== request.stdin,
    );
    // It may have sent its standard error to one of them.
    stderr += files.map(({ content }) => `\n${content.subarray(-KEPT_CHARACTERS)}`).join("");
    const stopped = bytes > MAX_OUTPUT_BYTES ? "output" : isLate ? "time" : ended.stopped;
    const outcome = outcomeOf(runner, { ...ended, stopped, stderr }, { seconds });
    const line = outcome.state === "answered" ? undefined : lineOfCrash(program, stderr);
    return { outcome, line, reports: instrumented.reportsIn(stderr), files };
  });
}

function filesIn(folder: string): DebugRun["files"] {
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => isFile(path) && sizeOf(path) <= MAX_OUTPUT_BYTES)
    .map((path) => ({ name: basename(path), content: readFileSync(path) }));
}
