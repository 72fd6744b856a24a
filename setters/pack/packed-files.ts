/** The files of a package that is being packed. */

import { join } from "node:path";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import type { PackageFiles } from "../../judge/folder/packages/package-files.js";

/** By their names in the package. */
export type PackedFiles = Record<string, Uint8Array>;

/** A link within the package becomes a copy. */
export function copied(own: PackageFiles, names: string[]): PackedFiles {
  return Object.fromEntries(
    names
      .flatMap((name) => own.walk(name))
      .map((name) => [name, readFileWithin(join(own.root, name), MAX_INPUT_BYTES)]),
  );
}
