/** The files of a package that is being packed. */

import { basename, join } from "node:path";
import { type ZippableFile, zipSync } from "fflate";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import { toText } from "../../foundation/text.js";
import { KATTIS_FILE } from "../../judge/folder/packages/kattis.js";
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

const [EXECUTABLE, PLAIN] = [0o100755, 0o100644];
const UNIX = 3;
/** The comment on one entry, by which an archive is known as one that may be replaced. */
export const PACKED_MARK = "packed by gridbench";

export function zipped(files: PackedFiles): Uint8Array {
  const entryOf = (name: string): ZippableFile => {
    const isScript = ["build", "run"].includes(basename(name)) || toText(files[name].subarray(0, 2)) === "#!";
    const comment = name === KATTIS_FILE ? PACKED_MARK : undefined;
    return [files[name], { os: UNIX, attrs: (isScript ? EXECUTABLE : PLAIN) * 2 ** 16, comment }];
  };
  return zipSync(
    Object.fromEntries(
      Object.keys(files)
        .sort()
        .map((name) => [name, entryOf(name)]),
    ),
    { level: 4 },
  );
}
