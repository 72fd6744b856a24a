/** Results go to standard output, and everything else to standard error. */
import { writeSync } from "node:fs";
import { explainFileError } from "../../foundation/files.js";
import { COULD_NOT_RUN } from "../exit.js";
import { harmless } from "./harmless.js";

const STDOUT = 1;

/** `--verbose` adds the lines that seldom change what a reader does next. */
export const verbosity = { isVerbose: false };

export function say(...blocks: string[]): void {
  process.stdout.write(`${blocks.filter(Boolean).join("\n\n")}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`gridbench: ${harmless(message)}\n`);
}

export function sayJson(document: unknown, indent = 2): void {
  const asEscape = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  // JSON escapes only the first 32 control characters, and a terminal obeys the others too.
  say(JSON.stringify(document, null, indent).replace(/[\u007f-\u009f]/g, asEscape));
}

/** A reader that has seen enough, such as `head`, is no error. A full disk is. */
export function guardOutput(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    warn(`cannot write the output: ${explainFileError(error)}`);
    process.exit(COULD_NOT_RUN);
  });
}

/** For a command with one result. Setting up `process.stdout` takes milliseconds, so it gets only what a plain write leaves. */
export function writeOutput(text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    written = writeSync(STDOUT, bytes);
  } catch {
    // The stream waits where a pipe is full, and meets any other error again.
  }
  if (written === bytes.length) return;
  guardOutput();
  process.stdout.write(bytes.subarray(written));
}
