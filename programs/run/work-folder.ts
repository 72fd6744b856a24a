/** The folder that a program runs in. It is empty, but for any names under which the program reads its input. */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Execution } from "./execution.js";
import { MAX_OUTPUT_MEGABYTES, sizeOf } from "./watchdog.js";

const OUTPUT_FILE = /\.(?:out|ans|txt)$/i;

/** The folder itself stays, since a server may be in it. */
export function emptyFolder(folder: string): void {
  if (!existsSync(folder)) mkdirSync(folder);
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
}

/** Copies, since a name that was taken for an input's may be the output's. */
export function placeInput(folder: string, names: readonly string[], input: string): void {
  for (const name of names) writeFileSync(join(folder, name), input);
}

/** The run, with the answer that it left in a file as its output, if it was given files and printed nothing. */
export function withFileOutput(
  run: Execution,
  folder: string,
  inputs: readonly string[],
  input: string,
): Execution {
  if (inputs.length === 0 || run.stdout.length > 0) return run;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (!entry.isFile() || !OUTPUT_FILE.test(entry.name)) continue;
    if (sizeOf(path) > MAX_OUTPUT_MEGABYTES * 2 ** 20) return { ...run, stopped: "output" };
    const stdout = readFileSync(path);
    if (!inputs.includes(entry.name) || stdout.toString() !== input)
      return { ...run, stdout, outputFile: entry.name };
  }
  return run;
}
