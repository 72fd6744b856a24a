/** What earlier runs found out about a package, by keys that hold all that it depends on. It only ever saves time. */

import { hash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { writeAtomically } from "../foundation/write-atomically.js";
import { cacheFolder } from "../programs/build/cache.js";
import { localFilesOf } from "../programs/local-files.js";

const MAX_ENTRIES = 200_000;

export const digestOf = (...parts: unknown[]): string =>
  hash("sha256", JSON.stringify(parts), "base64").slice(0, 24);

/** Of a program and of the headers and modules that it reads. */
export function digestOfProgram(path: string): string {
  const files = localFilesOf(path).filter((file) => existsSync(file) && statSync(file).isFile());
  return digestOf(files.map((file) => [basename(file), hash("sha256", readFileSync(file))]));
}

export class Remembered {
  private readonly file: string;
  private readonly entries = new Map<string, unknown>();

  constructor(folder: string, startsAfresh = false) {
    const { version } = createRequire(import.meta.url)("gridbench/package.json");
    this.file = join(
      cacheFolder(),
      "verdicts",
      `${hash("sha256", `${version} ${realpathSync(folder)}`)}.json`,
    );
    try {
      if (!startsAfresh) this.entries = new Map(JSON.parse(readFileSync(this.file, "utf8")));
    } catch {
      // There has been no earlier run.
    }
  }

  async get<Value>(
    key: string,
    find: () => Promise<Value>,
    isUsable = (_: Value): boolean => true,
  ): Promise<Value> {
    const known = this.entries.get(key) as Value | undefined;
    const value = known !== undefined && isUsable(known) ? known : await find();
    // The entries that were last used come last, and are kept.
    this.entries.delete(key);
    this.entries.set(key, value);
    return value;
  }

  save(): void {
    try {
      writeAtomically(this.file, JSON.stringify([...this.entries].slice(-MAX_ENTRIES)));
    } catch {
      // The next run finds it all out again.
    }
  }
}
