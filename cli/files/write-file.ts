import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../../problems/errors.js";
import { explainFileError } from "../../problems/files.js";

/** A reader sees the old file or the new, and a failed write leaves the old one whole. */
export function writeAtomically(path: string, text: string): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    // A rename would put a file in the place of /dev/stdout or a pipe.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      writeFileSync(path, text);
      return;
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text, { flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new UserError(`cannot write ${path}: ${explainFileError(error)}`);
  }
}
