/** The user's own files that a program is made of: its source, and the headers and modules that those name. */

import { existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { toText } from "../foundation/text.js";
import { languageOf } from "./languages/all.js";

const MAX_FILES = 500;
const MAX_BYTES = 16 * 2 ** 20;

/** Some may not exist, since a name could stand for several files. */
export function localFilesOf(path: string, flags: readonly string[] = []): string[] {
  const stats = (file: string): Stats | undefined => (existsSync(file) ? statSync(file) : undefined);
  if (stats(path)?.isDirectory())
    return readdirSync(path, { recursive: true, encoding: "utf8" })
      .sort()
      .map((name) => resolve(path, name));
  const files = new Set([resolve(path)]);
  const included = flags.flatMap((flag, at) =>
    /^-(?:I|iquote|isystem)$/.test(flags[at - 1]) ? flag : (/^-I(.+)/.exec(flag)?.[1] ?? []),
  );
  const { imported } = languageOf(path) ?? {};
  for (const file of files) {
    if (!imported || files.size > MAX_FILES || !stats(file)?.isFile() || statSync(file).size > MAX_BYTES)
      continue;
    for (const name of imported(toText(readFileSync(file))))
      for (const folder of [dirname(file), dirname(path), ...included]) files.add(resolve(folder, name));
  }
  return [...files];
}
