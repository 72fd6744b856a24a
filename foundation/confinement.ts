/** Keeps reading and writing inside a folder that somebody else has made. */

import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { UserError } from "./errors.js";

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
