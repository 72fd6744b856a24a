/** A user's JavaScript or TypeScript module that exports `solve`. It is loaded as it is, since bundling would change its speed. */
import { existsSync } from "node:fs";
import { register } from "node:module";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isAsyncFunction } from "node:util/types";
import { UserError } from "../../foundation/errors.js";
import type { Problem } from "./problem.js";
import type { Solver } from "./solver.js";

export const isSolverModule = (name: string): boolean => /\.[cm]?[jt]s$/.test(name);

let hasHooks = false;

export async function loadSolve(path: string): Promise<Solver<unknown, unknown>["solve"]> {
  if (!existsSync(path)) throw new UserError(`cannot read ${path}: there is no such file`);
  if (path.endsWith("ts") && !hasHooks) {
    register("./module-hooks.js", import.meta.url);
    hasHooks = true;
  }
  const module = await import(pathToFileURL(resolve(path)).href).catch((error) => {
    throw new UserError(`cannot load ${path}: ${error.message ?? error}`);
  });
  const solve = module.solve ?? module.default?.solve;
  if (typeof solve !== "function") throw new UserError(`${path} must export a function named solve`);
  if (isAsyncFunction(solve))
    throw new UserError(`solve in ${path} must return its answer, so it cannot be async`);
  return solve;
}

/** The problem with the module among its solvers, under the file's name. */
export async function withSolverModule(problem: Problem, path: string): Promise<Problem> {
  const name = basename(path);
  return {
    ...problem,
    solvers: { ...problem.solvers, [name]: { summary: name, solve: await loadSolve(path) } },
  };
}
