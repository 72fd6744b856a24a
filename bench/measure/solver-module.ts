/** A user's JavaScript or TypeScript module that exports `solve`. It is loaded as it is, since bundling would change its speed. */
import { existsSync } from "node:fs";
import { register } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "../../problems/errors.js";
import type { Solver } from "../../solvers/solver.js";

export const isSolverModule = (name: string): boolean => /\.[cm]?[jt]s$/.test(name);

let hasHooks = false;

export async function loadSolve(path: string): Promise<Solver<unknown, unknown>["solve"]> {
  if (!existsSync(path)) throw new UserError(`cannot read ${path}: there is no such file`);
  if (path.endsWith("ts") && !hasHooks) {
    register("./typescript-hooks.js", import.meta.url);
    hasHooks = true;
  }
  const module = await import(pathToFileURL(resolve(path)).href).catch((error) => {
    throw new UserError(`cannot load ${path}: ${error.message ?? error}`);
  });
  const solve = module.solve ?? module.default?.solve;
  if (typeof solve !== "function") throw new UserError(`${path} must export a function named solve`);
  return solve;
}
