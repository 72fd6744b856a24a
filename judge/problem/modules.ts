/** The user's JavaScript or TypeScript modules. Each is loaded as it is, since bundling would change its speed. */

import { readFileSync } from "node:fs";
import { createRequire, register } from "node:module";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isAsyncFunction } from "node:util/types";
import type * as Esbuild from "esbuild";
import { UserError } from "../../foundation/errors.js";
import { isFile } from "../../foundation/files.js";
import { toText } from "../../foundation/text.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { UNNAMED } from "./define-problem.js";
import { exportedBy, type Problem } from "./problem.js";
import type { Solver } from "./solver.js";

/** Hears of the files that a module is made of. It is then loaded afresh, since they may have changed. */
type Watcher = (paths: readonly string[]) => void;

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
  const path = place.startsWith("file:") ? fileURLToPath(place) : place;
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

let hasHooks = false;

async function importModule(path: string, watch?: Watcher): Promise<Module> {
  if (!isFile(path)) throw new UserError(`cannot read ${path}: there is no such file`);
  // The hooks cost a thread, which a timed process should do without.
  if (!hasHooks && (watch || path.endsWith("ts") || !findsLibrary(path))) {
    register("./module-hooks.js", import.meta.url);
    hasHooks = true;
  }
  watch?.(outlineOf(path)?.files ?? []);
  const url = pathToFileURL(resolve(path)).href + (watch ? `?saved=${Date.now()}` : "");
  return load("./import.cjs")(url).catch((error: Error) => {
    throw new UserError(`cannot load ${path}: ${error.message ?? error}`);
  });
}

function findsLibrary(path: string): boolean {
  const needsIt = toText(readFileSync(path)).includes("gridbench");
  return !needsIt || Boolean(unlessThrown(Error, () => createRequire(resolve(path)).resolve("gridbench")));
}

/** The bundler reads it and what it imports, and runs nothing. Gives nothing where it has a mistake. */
function outlineOf(path: string): { exports: string[]; text: string; files: string[] } | undefined {
  const { buildSync }: typeof Esbuild = load("esbuild");
  const options = {
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    logLevel: "silent",
  } as const;
  const built = unlessThrown(Error, () =>
    buildSync({ ...options, entryPoints: [resolve(path)], write: false, metafile: true, tsconfigRaw: {} }),
  );
  if (!built) return undefined;
  const [{ exports }] = Object.values(built.metafile.outputs);
  return { exports, text: built.outputFiles[0].text, files: Object.keys(built.metafile.inputs) };
}
