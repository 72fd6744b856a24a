/** Finds a language's compiler or interpreter, and runs its tools. */

import { basename } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import type { Warning } from "../../findings/warnings.js";
import type { Language, Tool, Toolchain } from "../languages/language.js";
import { endingOf } from "../run/ending.js";
import type { Execution } from "../run/execution.js";
import type { ShellPool } from "../run/shell-pool.js";
import { setupOf } from "./config.js";

export const BUILD_SECONDS = 180;
const NOT_FOUND = 127;

export class MissingToolchain extends UserError {}

export interface BuildOptions {
  readonly flags?: readonly string[];
  /** The memory limit, which a runtime with a heap of its own is told of. */
  readonly megabytes: number;
  readonly isHelper?: boolean;
  /** A file of ours gets none of the flags in the user's config file. */
  readonly isOurs?: boolean;
  readonly isDebug?: boolean;
  /** In the place of the language's compiler or interpreter. */
  readonly command?: string;
  /** The same, where it is installed, and the user has not chosen another. */
  readonly preferred?: string;
}

export async function findToolchain(
  shells: ShellPool,
  language: Language,
  { path, text }: { path: string; text: string },
  options: BuildOptions,
): Promise<Toolchain> {
  const setup = setupOf(language);
  const usual = options.command ?? setup.command;
  const preferred = language.preferred?.(text, usual, setup.isChosen ? undefined : options.preferred);
  const flags = [
    ...(options.isOurs ? [] : setup.flags),
    ...(options.isDebug ? setup.debug : []),
    ...(language.isInterpreted ? [] : (options.flags ?? [])),
  ];
  const name = basename(path);
  let why = "";
  for (const command of [preferred ?? [], usual].flat()) {
    const words = language.probe?.(command) ?? [command, "--version"];
    const { status, stdout, stderr } = await shells.once(words.join(" "), () => toolOf(shells)(words));
    const note: Warning | undefined = why ? { kind: "other-toolchain", name, why, used: command } : undefined;
    if (status === 0) return { command, probed: stdout.toString().trim() || stderr.trim(), flags, note };
    why = `\`${words[0]}\` ${status === NOT_FOUND ? "was not found" : `does not run:\n${stderr}`}`;
  }
  throw new MissingToolchain(`${name} is ${language.name}, and ${why}`);
}

/** It runs in the user's folder, where the paths in their flags start from. */
export function toolOf(shells: ShellPool): Tool<Execution> {
  return (command, { cwd = process.cwd(), stdin } = {}) =>
    shells.runBuild({ command, cwd, stdin, seconds: BUILD_SECONDS });
}

/** Empty where the tool has succeeded. */
export function errorsOf(name: string, run: Execution): string {
  return run.status === 0 ? "" : `${run.stderr}${run.stdout}` || endingOf({ name }, run).description;
}
