/** Writes results, and never over anything but an earlier result of the same kind. */

import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { MAX_RUN_BYTES } from "../../bench/runs/run-file.js";
import { UserError } from "../../foundation/errors.js";
import { explainFileError, isSameFile } from "../../foundation/files.js";
import { toText } from "../../foundation/text.js";

const MAX_LINKS = 40;

export interface OutputKind {
  /** Such as "a saved run". */
  readonly name: string;
  /** Whether a file is an output of this kind, from this release or an earlier one. */
  recognises(text: string): boolean;
}

/** Refuses a path before any work is done for it. Gives the function that writes it, and that looks once more. */
export function claimOutput(
  path: string,
  kind: OutputKind,
  others: (string | undefined)[] = [],
): (text: string) => void {
  const check = (): void => {
    if (isDevice(path)) return;
    if (others.some((other) => isSameFile(path, other))) {
      throw new UserError(`will not write ${path}, since this command uses that file for something else`);
    }
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    if (stats.isDirectory()) throw new UserError(`cannot write ${path}: it is a folder`);
    if (stats.size > 0 && (stats.size > MAX_RUN_BYTES || !kind.recognises(toText(readFileSync(path))))) {
      throw new UserError(
        `will not replace ${path}, which is not ${kind.name}. Name another file, or delete that one`,
      );
    }
    accessSync(path, constants.W_OK);
  };
  check();
  return (text) => {
    check();
    writeAtomically(path, text);
  };
}

/** A reader sees the old file or the new, and a failed write leaves the old one whole. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  let draft: string | undefined;
  try {
    if (isDevice(path)) {
      // Standard output may be a file, with its own position in it.
      if (path === "/dev/stdout") process.stdout.write(content);
      else writeFileSync(path, content, { flag: "a" });
      return;
    }
    const target = behindLinks(path);
    mkdirSync(dirname(target), { recursive: true });
    draft = join(dirname(target), `.gridbench-${randomUUID()}`);
    const mode = statSync(target, { throwIfNoEntry: false })?.mode;
    writeFileSync(draft, content, { flush: true, flag: "wx", mode });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, target);
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    throw new UserError(`cannot write ${path}: ${explainFileError(error)}`);
  }
}

function isDevice(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return (
    /^\/dev\/(?:std(?:out|err)|fd\/\d+)$/.test(path) ||
    (stats !== undefined && !stats.isFile() && !stats.isDirectory())
  );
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
