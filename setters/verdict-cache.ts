/** What earlier runs found out about a package, by keys that hold all that it depends on. It only ever saves time. */

import { hash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../foundation/write-atomically.js";
import { cacheFolder } from "../judge/programs/build/cache.js";

const MAX_ENTRIES = 200_000;

export const digestOf = (...parts: unknown[]): string =>
  hash("sha256", JSON.stringify(parts), "base64").slice(0, 24);

/** The build leaves a hash of all that it wrote, since two builds with one version number may judge differently. */
const buildId = (): string => readFileSync(new URL("../build-id", import.meta.url), "utf8");

interface Policy<Value> {
  isUsable?(known: Value): boolean;
  /** False where it may be due to the moment, as on a busy machine. It then holds for this run alone. */
  isLasting?(value: Value): boolean;
}

export class VerdictCache {
  private readonly file?: string;
  private readonly entries = new Map<string, unknown>();
  private readonly fleeting = new Set<string>();

  /** With no folder, nothing outlasts the run. */
  constructor(folder?: string, startsAfresh = false) {
    this.file = folder && join(cacheFolder(), "verdicts", `${hash("sha256", realpathSync(folder))}.json`);
    try {
      const saved = this.file && !startsAfresh && JSON.parse(readFileSync(this.file, "utf8"));
      if (saved && saved.build === buildId()) this.entries = new Map(saved.entries);
    } catch {
      // There has been no earlier run.
    }
  }

  async get<Value>(
    parts: unknown[],
    find: () => Promise<Value>,
    { isUsable = () => true, isLasting = () => true }: Policy<Value> = {},
  ): Promise<Value> {
    const key = digestOf(...parts);
    const known = this.entries.get(key) as Value | undefined;
    const value = known !== undefined && isUsable(known) ? known : await find();
    // The entries that were last used come last, and are kept.
    this.entries.delete(key);
    this.entries.set(key, value);
    if (!isLasting(value)) this.fleeting.add(key);
    return value;
  }

  save(): void {
    const entries = [...this.entries].filter(([key]) => !this.fleeting.has(key)).slice(-MAX_ENTRIES);
    try {
      if (this.file) writeAtomically(this.file, JSON.stringify({ build: buildId(), entries }));
    } catch {
      // The next run finds it all out again.
    }
  }
}
