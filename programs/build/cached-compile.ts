/** Compiles a program only if nothing with the same source, headers, flags and compiler has been kept. */

import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Language, LINKED_SERVER, type Staged } from "../languages/language.js";
import type { Execution } from "../run/execution.js";
import type { ShellPool } from "../run/shell-pool.js";
import { keepBuild, restoreBuild } from "./cache.js";
import { errorsOf, runTool } from "./toolchain.js";

/** In the place of a built program, what the compiler had against it. */
const ERRORS_FILE = ".errors";

interface Compilation {
  readonly staged: Staged;
  readonly command: string[];
  readonly name: string;
}

/** Gives the compiler's errors, of which there are none when the program is built. */
export async function compileUnlessCached(
  shells: ShellPool,
  language: Language,
  compilation: Compilation,
  compile: () => Promise<Execution>,
): Promise<string> {
  const { folder } = compilation.staged;
  const key = await keyOf(shells, language, compilation);
  if (key && restoreBuild(key, folder)) return readFileSync(join(folder, ERRORS_FILE), "utf8");
  const run = await compile();
  const errors = errorsOf(compilation.name, run);
  writeFileSync(join(folder, ERRORS_FILE), errors);
  // A failure is kept only when it is the source's own, and not a full disk's or a missing library's.
  if (key && (run.status === 0 || /:\d+:\d+: error: /.test(errors))) await keepBuild(key, folder);
  return errors;
}

async function keyOf(
  shells: ShellPool,
  { isInterpreted, cacheableFlags, dependencies, warmBuild }: Language,
  { staged: { folder, text, flags, probed }, command }: Compilation,
): Promise<string | undefined> {
  if (isInterpreted || !flags.every((flag) => cacheableFlags?.test(flag))) return undefined;
  const listing = dependencies && (await runTool(shells, dependencies(command)));
  if (listing?.status) return undefined;
  const linked = warmBuild && [...warmBuild.flags(text), readFileSync(LINKED_SERVER, "utf8")].join();
  const inputs = [linked, process.arch, probed, text, listing?.stdout.toString("latin1"), ...command];
  return hash("sha256", JSON.stringify(inputs.map((part) => part?.replaceAll(folder, ""))));
}
