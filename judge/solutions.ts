/** From a word on the command line, or in a call of the library, to the solution that it names. */

import { existsSync, readFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { choose, UserError } from "../foundation/errors.js";
import { isSameFile } from "../foundation/files.js";
import { toText } from "../foundation/text.js";
import { isScript, isSolverModule, loadSolve, type Watcher } from "./problem/modules.js";
import { isOfLibrary } from "./problem/plain-copy.js";
import { moduleOf, type Problem } from "./problem/problem.js";
import { solverRunner } from "./problem/solver-runner.js";
import type { Solution } from "./programs/solution.js";

/** Of the words that name solutions, each is a solver's name or a path. Files that share a base name keep their folders. */
export function shortNameOf(word: string, words: readonly string[]): string {
  const isShared = words.some((other) => basename(other) === basename(word) && !isSameFile(other, word));
  return isShared ? relative(".", word) : basename(word);
}

/** `modules` are known to be modules, whatever else they do. */
export function solutionKindOf(
  problem: Problem | undefined,
  word: string,
  modules: readonly string[] = [],
): Solution["kind"] {
  const solvers = problem?.solvers ?? {};
  // A word that is neither a solver nor a file is most likely a mistyped solver.
  if (Object.keys(solvers).length > 0 && !existsSync(word) && !/[./]/.test(word))
    choose("solver", word, solvers);
  if (Object.hasOwn(solvers, word)) return "solver";
  return (modules.includes(word) && isScript(word)) || isSolverModule(word) ? "module" : "program";
}

/** A module is a solver that the problem did not come with. */
export async function moduleRunner(
  problem: Problem | undefined,
  path: string,
  { name = basename(path), seconds, watch }: { name?: string; seconds: number; watch?: Watcher },
): Promise<Solution> {
  if (!problem)
    throw new UserError(
      `${path} exports solve, which gets the values of a format. Name a problem or a .format file before it`,
    );
  const solvers = { [name]: { summary: name, solve: await loadSolve(path, watch) } };
  return { ...solverRunner({ ...problem, solvers }, name, seconds), kind: "module", id: resolve(path) };
}

/** The user's file that a module or a solver stands in. */
export interface Script {
  readonly path: string;
  readonly text: string;
  /** Its name, where the file is a problem module. */
  readonly solver?: string;
}

export function scriptOf(problem: Problem | undefined, { kind, id }: Solution): Script | undefined {
  const module = kind === "solver" && problem && moduleOf(problem);
  const path = module ? fileURLToPath(module) : kind === "module" && id;
  if (!path || isOfLibrary(path)) return undefined;
  const text = toText(readFileSync(path)).replaceAll("\r\n", "\n");
  return { path, text, solver: module ? id : undefined };
}
