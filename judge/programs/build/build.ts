/** Turns a user's file into a command, the way a judge would. */

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import { readFileWithin } from "../../../foundation/files.js";
import { toText } from "../../../foundation/text.js";
import { unfilledLine } from "../../skeletons/roles.js";
import { languageOf } from "../languages/all.js";
import type { ShellPool } from "../run/shell-pool.js";
import { Builder, CompileError } from "./builder.js";
import { checktestdataProgram, isChecktestdata } from "./checktestdata.js";
import { withConstants } from "./constants.js";
import { asExecutable, type Program } from "./program.js";
import { buildByScripts } from "./scripts.js";
import { buildInAnyStandard } from "./standards.js";
import type { BuildOptions } from "./toolchain.js";

const MAX_SOURCE_BYTES = 16 * 2 ** 20;
/** In GBK, a character can end in the byte of a backslash, which would carry a comment on to the next line. */
const FALSE_CONTINUATION = /(\ufffd(?:.*\P{ASCII})?)\\(?=[ \t]*$)/gmu;
export const HELPER_MEGABYTES = 2048;
const HELPER = { megabytes: HELPER_MEGABYTES, isHelper: true };
const OURS = { megabytes: 0, isOurs: true };

/** A helper gets the target's flags only if it needs them, since a flag may well be what sets the two apart. */
export function buildHelper(shells: ShellPool, path: string, flags?: readonly string[]): Promise<Program> {
  return build(shells, path, HELPER).catch((error) => {
    if (!(error instanceof CompileError) || !flags?.length) throw error;
    return build(shells, path, { ...HELPER, flags });
  });
}

export function requireFlagsUsed(
  flags: readonly string[] | undefined,
  programs: (Program | undefined)[],
): void {
  if (flags?.length && !programs.some((program) => program?.usesFlags))
    throw new UserError(
      "--flags is for the compiler of a C, C++, C#, Java, Kotlin, Rust or Go program, and none here takes it",
    );
}

export async function build(shells: ShellPool, path: string, options: BuildOptions): Promise<Program> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return buildByScripts(shells, path);
  const language = languageOf(path);
  if (!language && !isChecktestdata(path)) return asExecutable(path);
  const text = withConstants(toText(readFileWithin(path, MAX_SOURCE_BYTES)), shells.options.constants)
    .replaceAll("\r\n", "\n")
    .replace(FALSE_CONTINUATION, "$1");
  if (!language) return checktestdataProgram(shells.newFolder(), path, text);
  const unfilled = options.isHelper && unfilledLine(text);
  if (unfilled)
    throw new UserError(
      `${path} is a skeleton that is not filled in. Write its line ${unfilled}, which says TODO`,
    );
  const buildSupport = (file: string): Promise<string> =>
    shells.once(file, async () => (await build(shells, file, OURS)).source?.folder ?? "");
  const file = { path: resolve(path), text: language.adapted?.(text) ?? text };
  return buildInAnyStandard(new Builder(shells, language, file, options, buildSupport));
}
