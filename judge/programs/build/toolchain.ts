/** Finds a language's compiler or interpreter, and runs its tools. */

import { UserError } from "../../../foundation/errors.js";
import type { Warning } from "../../findings/warnings.js";
import type { Attempt, Language } from "../languages/language.js";
import { endingOf } from "../run/ending.js";
import type { Execution } from "../run/execution.js";
import type { ShellPool } from "../run/shell-pool.js";

export const BUILD_SECONDS = 180;
const NOT_FOUND = 127;

export class MissingToolchain extends UserError {}

export interface Toolchain {
  /** What it says of itself. */
  readonly probed: string;
  /** It is not the one that the program asked for. */
  readonly note?: Warning;
}

export async function findToolchain(
  shells: ShellPool,
  language: Language,
  name: string,
  text: string,
): Promise<Toolchain> {
  const probes = language.probes(text);
  let note: Warning | undefined;
  let why = "";
  for (const [at, command] of probes.entries()) {
    if (at > 0) note = { kind: "other-toolchain", name, why, used: command[0] };
    const probe = shells.probes.get(command.join(" ")) ?? runTool(shells, command);
    shells.probes.set(command.join(" "), probe);
    const { status, stdout, stderr } = await probe;
    if (status === 0) return { probed: stdout.toString().trim() || stderr.trim(), note };
    why = `\`${command[0]}\` ${status === NOT_FOUND ? "was not found" : `does not run:\n${stderr}`}`;
  }
  if (why) throw new MissingToolchain(`${name} is ${language.name}, and ${why}`);
  return { probed: "" };
}

/** In the user's folder, where the paths in their flags start from. */
export function runTool(
  shells: ShellPool,
  command: string[],
  { cwd = process.cwd(), stdin }: Pick<Attempt, "cwd" | "stdin"> = {},
): Promise<Execution> {
  return shells.runBuild({ command, cwd, stdin, seconds: BUILD_SECONDS });
}

/** Empty where the tool has succeeded. */
export function errorsOf(name: string, run: Execution): string {
  return run.status === 0 ? "" : `${run.stderr}${run.stdout}` || endingOf({ name }, run).description;
}
