/** The user's JavaScript or TypeScript modules. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isAsyncFunction } from "node:util/types";
import { UserError } from "../../foundation/errors.js";
import { isFile } from "../../foundation/files.js";
import { toText } from "../../foundation/text.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { UNNAMED } from "./define-problem.js";
import { BUNDLING, esbuild, plainCopyOf } from "./plain-copy.js";
import { exportedBy, type Problem } from "./problem.js";
import type { Solver } from "./solver.js";

/** Hears of the files that a module is made of. It is then loaded afresh, since they may have changed. */
export type Watcher = (paths: readonly string[]) => void;

const load = createRequire(import.meta.url);

export const isScript = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

export const isProblemModule = (path: string): boolean => /\.problem\.[cm]?[jt]s$/.test(path);

/** It exports `solve`, and reads nothing. Any other script is a program. */
export function isSolverModule(path: string): boolean {
  const outline = isScript(path) && outlineOf(path);
  if (!outline || /\bstdin\b|\breadline\b|\bread(?:File)?(?:Sync)?\(|ReadStream/i.test(outline.text))
    return false;
  // The bundler does not list what CommonJS exports, nor the members of a default export.
  return (
    outline.exports.includes("solve") ||
    /\bexport(?:s| default)\b[^;]*\bsolve\b/.test(toText(readFileSync(path)))
  );
}

export async function loadSolve(path: string, watch?: Watcher): Promise<Solver<unknown, unknown>["solve"]> {
  const module = await importModule(path, watch);
  const solve = module.solve ?? module.default?.solve;
  if (typeof solve !== "function") throw new UserError(`${path} must export a function named solve`);
  if (isAsyncFunction(solve))
    throw new UserError(`solve in ${path} must return its answer, so it cannot be async`);
  return solve;
}

/** `place` is a path, or an address that `moduleOf` has given. */
export async function loadProblem(place: string, watch?: Watcher): Promise<Problem> {
  const path = pathOf(place);
  const problem = (await importModule(path, watch)).default as Problem | undefined;
  if (!problem?.judgeFormat)
    throw new UserError(`the default export of ${path} must come from defineProblem`);
  const name = problem.name === UNNAMED ? basename(path).replace(/(?:\.problem)?\.\w+$/, "") : problem.name;
  return exportedBy(pathToFileURL(resolve(path)).href, { ...problem, name });
}

interface Module {
  readonly solve?: Solver<unknown, unknown>["solve"];
  readonly default?: Module;
}

/** The module itself where any runtime can import it as it is, and otherwise a copy. */
export async function importableUrlOf(place: string, watch?: Watcher): Promise<string> {
  const path = pathOf(place);
  const isCommonJs = /\.c?js$/.test(path) && !/^(?:import|export)\b/m.test(toText(readFileSync(path)));
  if (isCommonJs || !(watch || path.endsWith("ts") || !findsLibrary(path)))
    return pathToFileURL(resolve(path)).href;
  const { url, files } = await plainCopyOf(path);
  watch?.(files);
  return url;
}

async function importModule(path: string, watch?: Watcher): Promise<Module> {
  if (!isFile(path)) throw new UserError(`cannot read ${path}: there is no such file`);
  try {
    return await load("./import.cjs")(await importableUrlOf(path, watch));
  } catch (error) {
    throw new UserError(`cannot load ${path}: ${(error as Error).message ?? error}`);
  }
}

const pathOf = (place: string): string => (place.startsWith("file:") ? fileURLToPath(place) : place);

function findsLibrary(path: string): boolean {
  const needsIt = toText(readFileSync(path)).includes("gridbench");
  return !needsIt || Boolean(unlessThrown(Error, () => createRequire(resolve(path)).resolve("gridbench")));
}

/** The bundler reads it and what it imports, and runs nothing. Gives nothing where it has a mistake. */
function outlineOf(path: string): { exports: string[]; text: string } | undefined {
  const { buildSync } = esbuild();
  const built = unlessThrown(Error, () =>
    buildSync({ ...BUNDLING, entryPoints: [resolve(path)], packages: "external", metafile: true }),
  );
  if (!built) return undefined;
  const [{ exports }] = Object.values(built.metafile.outputs);
  return { exports, text: built.outputFiles[0].text };
}
