import { lstatSync, mkdirSync, readlinkSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "./errors.js";
import { explainFileError } from "./files.js";

const MAX_LINKS = 40;

/** A reader sees the old file or the new, and a failed write leaves the old one whole. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  try {
    const target = behindLinks(path);
    mkdirSync(dirname(target), { recursive: true });
    // The library's own write would take a short one, on a disk that fills up, for a whole one.
    writeFileAtomic.sync(target, "", { tmpfileCreated: (draft) => writeFileSync(draft, content) });
  } catch (error) {
    throw new UserError(`cannot write ${path}: ${explainFileError(error)}`);
  }
}

/** Unlike `realpath`, this follows a link to a file that is not there yet. */
function behindLinks(start: string): string {
  let path = start;
  for (
    let links = 0;
    links < MAX_LINKS && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    links++
  ) {
    path = resolve(realpathSync(dirname(path)), readlinkSync(path));
  }
  return path;
}

/** Refuses a path at which anything lies, even a link to nothing. */
export function writeNew(path: string, content: string | Uint8Array): void {
  if (lstatSync(path, { throwIfNoEntry: false }))
    throw new UserError(`will not replace ${path}. Name another file, or delete that one`);
  writeAtomically(path, content);
}
