/** Keeps built programs by a key. It only ever saves time, so whatever goes wrong with it is a miss. */
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const MAX_BUILDS = 200;

function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "gridbench");
}

export function restoreBuild(key: string, into: string): boolean {
  try {
    const entry = join(cacheFolder(), key);
    utimesSync(entry, new Date(), new Date());
    cpSync(entry, into, { recursive: true });
    return true;
  } catch {
    return false;
  }
}

export function keepBuild(key: string, from: string): void {
  const folder = cacheFolder();
  let draft: string | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    draft = mkdtempSync(join(folder, "draft-"));
    cpSync(from, draft, { recursive: true });
    renameSync(draft, join(folder, key));
    const entries = readdirSync(folder).map((name) => join(folder, name));
    const newestFirst = entries.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const entry of newestFirst.slice(MAX_BUILDS)) rmSync(entry, { recursive: true });
  } catch {
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
}
