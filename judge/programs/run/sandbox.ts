/** The user agreed to run their program, and not our mutants of it. So the operating system keeps those to their scratch folder. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Launch, supportFile } from "../languages/language.js";
import type { ShellPool } from "./shell-pool.js";

const MAC_PROFILE = `(version 1) (allow default) (deny file-write*)
  (allow file-write* (subpath (param "WORK")))
  (allow file-write-data (literal (param "OUT")) (literal (param "ERR")) (literal "/dev/null") (subpath "/dev/fd"))`;

/** `sandbox-exec` goes by real paths, and the temporary folder of macOS lies behind a link. */
const MAC_SCRIPT = `work=$(pwd -P) && exec /usr/bin/sandbox-exec -p "$0" \
  -D WORK="$work" -D OUT="\${work%/*}/stdout" -D ERR="\${work%/*}/stderr" "$@"`;

const NOT_FOUND = 127;
const TRIAL_SECONDS = 20;

/** It and its children can write only in the folder that it starts in, and to its standard streams. */
export function sandboxed({ command, env }: Launch): Launch {
  if (process.platform === "darwin")
    return { command: ["/bin/sh", "-c", MAC_SCRIPT, MAC_PROFILE, ...command], env };
  const confining = ["perl", supportFile("sandbox.pl"), process.arch];
  // Perl would warn of a locale that is not installed.
  return { command: [...confining, ...command], env: { ...env, PERL_BADLANG: "0" } };
}

/** Why this machine cannot confine a program, if it cannot. It must be seen to refuse a write. */
export async function whyNoSandbox(shells: ShellPool): Promise<string | undefined> {
  const outside = join(shells.newFolder(), "outside");
  const trial = sandboxed({ command: ["/bin/sh", "-c", 'true >"$0"; true >inside', outside] });
  const { status, stderr } = await shells.run({ ...trial, seconds: TRIAL_SECONDS });
  if (status === NOT_FOUND && process.platform !== "darwin") return "`perl` was not found";
  if (status !== 0) return stderr.trim().split("\n").at(-1) || `it ended with exit status ${status}`;
  return existsSync(outside) ? "the system lets every write through" : undefined;
}
