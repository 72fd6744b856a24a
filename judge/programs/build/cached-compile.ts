/** Compiles a program only if no build with the same fingerprint has been kept. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keepBuild, restoreBuild } from "./cache.js";

/** In the place of a built program, what the compiler had against it. */
const ERRORS_FILE = ".errors";

/** Both this and `compile` give the compiler's errors, of which there are none when the program is built. */
export async function compileUnlessCached(
  key: string | undefined,
  folder: string,
  compile: () => Promise<string>,
): Promise<string> {
  if (key && restoreBuild(key, folder)) return readFileSync(join(folder, ERRORS_FILE), "utf8");
  const errors = await compile();
  writeFileSync(join(folder, ERRORS_FILE), errors);
  // A failure is kept only when it is the source's own, and not a full disk's or a missing library's.
  if (key && (errors === "" || /:\d+:\d+: error: /.test(errors))) await keepBuild(key, folder);
  return errors;
}
