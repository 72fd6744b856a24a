/** The temporary folder of one run. A run that is killed leaves it behind, so each run clears away those of dead ones. */

import { lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { claim, isAbandoned } from "../../../foundation/claim.js";
import { killStrays } from "./processes.js";

const PREFIX = "gridbench-";
/** The name alone proves nothing: `gridbench-master` may be the user's. */
const CLAIM = ".claim";

export function newScratchFolder(): string {
  // A class path cannot hold a colon.
  const parent = resolve(tmpdir()).includes(":") ? "/tmp" : resolve(tmpdir());
  const folder = mkdtempSync(join(parent, PREFIX));
  claim(join(folder, CLAIM));
  return folder;
}

export function removeScratchFolder(folder: string): void {
  remove(folder);
  try {
    const others = readdirSync(dirname(folder)).filter((name) => name.startsWith(PREFIX));
    for (const other of others.map((name) => join(dirname(folder), name)))
      if (isLeftOver(other)) remove(other);
  } catch {
    // Another run is clearing them too, or the folder cannot be listed.
  }
}

function isLeftOver(folder: string): boolean {
  const stats = lstatSync(folder);
  return stats.isDirectory() && stats.uid === process.getuid?.() && isAbandoned(join(folder, CLAIM));
}

function remove(folder: string): void {
  killStrays(folder);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
