/** The folder that a program runs in. It is empty, but for any names under which the program reads its input. */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Execution, RunRequest } from "./execution.js";
import { MAX_OUTPUT_BYTES, sizeOf } from "./watchdog.js";

const ANSWER_FILE = /\.(?:out|ans)$|^out(?:put)?\.txt$/i;
/** It may as well be a log, so it counts only where there is no other output. */
const TEXT_FILE = /\.txt$/i;

/** The folder itself stays, since a server may be in it. */
export function emptyFolder(folder: string): void {
  if (!existsSync(folder)) mkdirSync(folder);
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
}

/** Copies, since a name that was taken for an input's may be the output's. */
export function placeInput(folder: string, { inputFiles = [], stdin = "" }: Partial<RunRequest>): void {
  for (const name of inputFiles) writeFileSync(join(folder, name), stdin);
}

/** Where it was given files, the answer that it left in one is its output. Nothing is looked for, if `inputFiles` is absent. */
export function withFileOutput(run: Execution, folder: string, request: RunRequest): Execution {
  const { stdin, inputFiles, answerFile } = request;
  if (!inputFiles) return run;
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = entries.flatMap((entry) => (entry.isFile() ? entry.name : []));
  const kinds = run.stdout.length > 0 ? [ANSWER_FILE] : [ANSWER_FILE, TEXT_FILE];
  const likely = kinds.flatMap((kind) => names.filter((name) => kind.test(name)));
  const printed = answerFile ? Buffer.alloc(0) : run.stdout;
  for (const name of answerFile && names.includes(answerFile) ? [answerFile] : likely) {
    const path = join(folder, name);
    if (sizeOf(path) > MAX_OUTPUT_BYTES) return { ...run, stopped: "output" };
    const content = readFileSync(path);
    if (inputFiles.includes(name) && content.toString() === stdin) continue;
    const isAnswer = answerFile ? name === answerFile : inputFiles.length > 0 && content.length > 0;
    return { ...run, stdout: isAnswer ? content : printed, outputFile: { name, content } };
  }
  return { ...run, stdout: printed };
}
