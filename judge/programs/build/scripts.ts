/** A program that is a folder, as in Kattis's packages: its script `build` runs in a copy of it, and leaves one called `run`. */

import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import { isFile } from "../../../foundation/files.js";
import type { ShellPool } from "../run/shell-pool.js";
import { withConstants } from "./constants.js";
import { asExecutable, type Program } from "./program.js";
import { toolOf } from "./toolchain.js";

const pathsIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

export async function buildByScripts(shells: ShellPool, path: string): Promise<Program> {
  const folder = shells.newFolder();
  const [building, running] = ["build", "run"].map((script) => join(folder, script));
  if (!["build", "run"].some((script) => existsSync(join(path, script))))
    throw new UserError(`cannot read ${path}: it is a folder`);
  const { onDependencies, constants } = shells.options;
  onDependencies?.(pathsIn(path));
  const filter = (file: string): boolean => file === path || !basename(file).startsWith(".");
  cpSync(path, folder, { recursive: true, dereference: true, filter });
  for (const file of constants?.size ? pathsIn(folder).filter(isFile) : [])
    writeFileSync(file, withConstants(readFileSync(file, "latin1"), constants), "latin1");
  // An archive may have lost their permissions.
  for (const script of [building, running].filter(existsSync)) chmodSync(script, 0o755);
  const built = existsSync(building) ? await toolOf(shells)([building], { cwd: folder }) : undefined;
  if (built?.status) throw new UserError(`${path} does not build:\n${built.stderr}`);
  return { ...asExecutable(running), name: basename(path) };
}
