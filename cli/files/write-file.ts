/** Writes results, and never over anything but an earlier result of the same kind. */

import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { MAX_RUN_BYTES } from "../../bench/runs/run-file.js";
import { UserError } from "../../foundation/errors.js";
import { isSameFile } from "../../foundation/files.js";
import { toText } from "../../foundation/text.js";
import { writeAtomically } from "../../foundation/write-atomically.js";

export interface OutputKind {
  /** Such as "a saved run". */
  readonly name: string;
  /** Whether a file is an output of this kind, from this release or an earlier one. */
  recognises(text: string): boolean;
  /** It may be of any size, and is known by its last bytes. */
  readonly isArchive?: boolean;
}

/** Refuses a path before any work is done for it. Gives the function that writes it, and that looks once more. */
export function claimOutput(
  path: string,
  kind: OutputKind,
  others: (string | undefined)[] = [],
): (content: string | Uint8Array) => void {
  const check = (): void => {
    if (isDevice(path)) return;
    if (others.some((other) => isSameFile(path, other))) {
      throw new UserError(`will not write ${path}, since this command uses that file for something else`);
    }
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    if (stats.isDirectory()) throw new UserError(`cannot write ${path}: it is a folder`);
    const isOfKind = (): boolean =>
      kind.isArchive
        ? kind.recognises(readFileSync(path).subarray(-MAX_RUN_BYTES).toString("latin1"))
        : stats.size <= MAX_RUN_BYTES && kind.recognises(toText(readFileSync(path)));
    if (stats.size > 0 && !isOfKind()) {
      throw new UserError(
        `will not replace ${path}, which is not ${kind.name}. Name another file, or delete that one`,
      );
    }
    accessSync(path, constants.W_OK);
  };
  check();
  return (content) => {
    check();
    // Standard output may be a file, with its own position in it.
    if (path === "/dev/stdout") process.stdout.write(content);
    else if (isDevice(path)) writeFileSync(path, content, { flag: "a" });
    else writeAtomically(path, content);
  };
}

function isDevice(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return (
    /^\/dev\/(?:std(?:out|err)|fd\/\d+)$/.test(path) ||
    (stats !== undefined && !stats.isFile() && !stats.isDirectory())
  );
}
