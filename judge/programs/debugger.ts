/** Hands a debug build to gdb or lldb. */

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { isFile, onPath } from "../../foundation/files.js";
import { supportFile } from "./languages/language.js";
import { asanOptions } from "./languages/sanitizer.js";
import type { ProgramRunner } from "./program-runner.js";
import { shellQuote, stackLimit } from "./run/shell.js";
import { emptyFolder, placeInput } from "./run/work-folder.js";

/** The words that start each on a program, with its input in the file `../stdin`. */
const DEBUGGERS: Record<string, (program: string) => string[]> = {
  gdb: (program) => ["-q", "-x", supportFile("own_frame.py"), "-ex", "run < ../stdin", program],
  lldb: (program) => ["-o", "settings set target.input-path ../stdin", "-o", "run", program],
};

export function findDebugger(): string {
  const found = Object.keys(DEBUGGERS).find((name) => isFile(onPath(name)));
  if (!found) throw new UserError("--gdb needs gdb or lldb, and neither was found. Install one");
  return found;
}

/** The debugger has the terminal until the user leaves it. It stops at a crash, and at each report of a sanitizer. */
export function startDebugger(name: string, runner: ProgramRunner, stdin: string): void {
  const { program, instrumented, files } = runner;
  const { shells } = instrumented;
  const folder = shells.newFolder();
  const cwd = join(folder, "work");
  emptyFolder(cwd);
  writeFileSync(join(folder, "stdin"), stdin);
  placeInput(cwd, { inputFiles: files.possibleInputs, stdin });
  const command = [name, ...DEBUGGERS[name](program.command[0])].map(shellQuote).join(" ");
  const script = `${stackLimit(shells.stackMegabytes)}; exec ${command}`;
  const env = {
    ...shells.env,
    ASAN_OPTIONS: asanOptions("abort_on_error=1", "print_legend=0"),
    GRIDBENCH_SOURCES: [program.name, basename(program.source?.source ?? "")].join("/"),
    // It would ask whether to download the system's symbols.
    DEBUGINFOD_URLS: "",
  };
  spawnSync("/bin/sh", ["-c", script], { cwd, env, stdio: "inherit" });
}
