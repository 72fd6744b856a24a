/** The files of a package. No name and no link in it leads outside it, and whatever is passed over is noted. */

import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import { readFileWithin } from "../../../foundation/files.js";
import { toText } from "../../../foundation/text.js";

const MAX_SETTINGS_BYTES = 16 * 2 ** 20;
const MAX_DEPTH = 16;
const MAX_NAMED = 4;

/** Whether a path, which need not exist yet, lies inside a folder when every link is followed. */
export function isInside(folder: string, path: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })) return isInside(folder, dirname(path));
  return existsSync(path) && relative(realpathSync(folder), realpathSync(path)).split(sep)[0] !== "..";
}

export function requireInside(folder: string, path: string): string {
  if (!isInside(folder, path))
    throw new UserError(`${path} is a link that leads outside the package, or nowhere`);
  return path;
}

export class PackageFiles {
  private readonly passedOver = new Map<string, Set<string>>();

  constructor(readonly root: string) {}

  /** The path of what has this name within the package, if there is such a thing. */
  find(name: string): string | undefined {
    const path = join(this.root, name);
    if (!lstatSync(path, { throwIfNoEntry: false }) && !relative(this.root, path).startsWith(".."))
      return undefined;
    if (!isInside(this.root, path))
      return void this.passOver("paths that lead outside the package, or nowhere", name);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() || stats?.isDirectory()
      ? path
      : void this.passOver("things that are no files", name);
  }

  isFolder(name: string): boolean {
    const path = this.find(name);
    return path !== undefined && statSync(path).isDirectory();
  }

  text(name: string): string | undefined {
    const path = this.find(name);
    return path && toText(readFileWithin(path, MAX_SETTINGS_BYTES));
  }

  /** The names of what is in a folder, in the judges' order. */
  list(folder: string): string[] {
    if (!this.isFolder(folder)) return [];
    const real = (name: string): string => realpathSync(join(this.root, name));
    const names = readdirSync(join(this.root, folder)).filter(
      (name) => !name.startsWith(".") && name !== "__pycache__",
    );
    return names
      .sort()
      .map((name) => join(folder, name))
      .filter((name) => {
        if (!this.find(name)) return false;
        const isCircle =
          `${real(folder)}${sep}`.startsWith(real(name) + sep) || name.split(sep).length > MAX_DEPTH;
        if (isCircle) this.passOver("links that lead in a circle", name);
        return !isCircle;
      });
  }

  /** Every file at or below a name. */
  walk(name: string): string[] {
    if (this.isFolder(name)) return this.list(name).flatMap((inner) => this.walk(inner));
    return this.find(name) ? [name] : [];
  }

  passOver(kind: string, ...names: string[]): void {
    this.passedOver.set(kind, new Set([...(this.passedOver.get(kind) ?? []), ...names]));
  }

  get unsupported(): string[] {
    return [...this.passedOver].map(([kind, names]) =>
      names.size > 0 ? `${kind}: ${someOf([...names])}` : kind,
    );
  }
}

export function someOf(names: readonly string[], most = MAX_NAMED): string {
  return names.length > most + 1
    ? `${names.slice(0, most).join(", ")} and ${names.length - most} more`
    : names.join(", ");
}
