/** The files of a package that is being packed, and which of the setter's files have gone into them. */

import { basename, join, relative } from "node:path";
import { type ZippableFile, zipSync } from "fflate";
import { type Document, parseDocument } from "yaml";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import { toText } from "../../foundation/text.js";
import { KATTIS_FILE } from "../packages/kattis.js";
import { PackageFiles } from "../packages/package-files.js";

const [EXECUTABLE, PLAIN, FOLDER] = [0o100755, 0o100644, 0o40755];
const UNIX = 3;
/** The comment on one entry, by which an archive is known as one that may be replaced. */
export const PACKED_MARK = "packed by gridbench";

/** Nobody expects these in the zip. */
const NO_PART = /^(?:results|problem\.format|problem\.xml|.*\.(?:zip|kpp))$/;

export class PackedFiles {
  /** By their names in the zip. */
  readonly contents = new Map<string, Uint8Array>();
  readonly source: PackageFiles;
  private readonly used = new Set<string>();

  constructor(root: string) {
    this.source = new PackageFiles(root);
  }

  /** `from` are the paths of the setter's files that it stands for. */
  set(name: string, content: string | Uint8Array, ...from: (string | undefined)[]): void {
    this.contents.set(name, typeof content === "string" ? Buffer.from(content) : content);
    this.use(...from);
  }

  use(...paths: (string | undefined)[]): void {
    for (const path of paths) if (path) this.used.add(relative(this.source.root, path));
  }

  /** Each file at or below these names, as it is. A link within the package becomes a copy. */
  copy(names: readonly string[]): void {
    for (const name of names.flatMap((one) => this.source.walk(one))) {
      const path = join(this.source.root, name);
      this.set(name, readFileWithin(path, MAX_INPUT_BYTES), path);
    }
  }

  text(name: string): string {
    return toText(this.contents.get(name) ?? "");
  }

  /** A copy of `problem.yaml`, with its comments. */
  get settings(): Document {
    return parseDocument(this.text(KATTIS_FILE), { uniqueKeys: false });
  }

  get isLegacy(): boolean {
    return String(this.settings.get("problem_format_version") ?? "legacy").startsWith("legacy");
  }

  /** Whether there is a file or a folder of this name, with any ending. */
  has(name: string): boolean {
    return [...this.contents.keys()].some(
      (file) => file.startsWith(name) && /^(?:[./]|$)/.test(file.slice(name.length)),
    );
  }

  /** This name, or where it is taken, the same with a number. */
  freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.has(name); number++) name = `${wanted}-${number}`;
    return name;
  }

  /** The setter's files that are not in the zip. A folder stands for all that it holds. */
  leftOut(folder = "."): string[] {
    return this.source.list(folder).flatMap((name) => {
      if (this.used.has(name) || NO_PART.test(name)) return [];
      if (!this.source.isFolder(name)) return name;
      if ([...this.used].some((file) => file.startsWith(`${name}/`))) return this.leftOut(name);
      return this.source.walk(name).length > 0 ? `${name}/` : [];
    });
  }

  zipped(): Uint8Array {
    const entries = [...this.contents]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, content]): [string, ZippableFile] => {
        const isScript = ["build", "run"].includes(basename(name)) || toText(content.subarray(0, 2)) === "#!";
        const comment = name === KATTIS_FILE ? PACKED_MARK : undefined;
        return [name, [content, { os: UNIX, attrs: (isScript ? EXECUTABLE : PLAIN) * 2 ** 16, comment }]];
      });
    // DOMjudge finds a submission of several files by its folder's own entry.
    const folders = entries.flatMap(([name]) =>
      [...name.matchAll(/\//g)].map(({ index }): [string, ZippableFile] => [
        name.slice(0, index + 1),
        [new Uint8Array(), { os: UNIX, attrs: FOLDER * 2 ** 16 }],
      ]),
    );
    return zipSync(Object.fromEntries([...folders, ...entries]), { level: 4 });
  }
}
