/** From a word on the command line, or in a call of the library, to the solution that it names. */

import { existsSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { choose, UserError } from "../foundation/errors.js";
import { isSameFile } from "../foundation/files.js";
import { isScript, isSolverModule, loadSolve } from "./problem/modules.js";
import type { Problem } from "./problem/problem.js";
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
  {
    name = basename(path),
    seconds,
    watch,
  }: { name?: string; seconds: number; watch?: (paths: readonly string[]) => void },
): Promise<Solution> {
  if (!problem)
    throw new UserError(
      `${path} exports solve, which gets the values of a format. Name a problem or a .format file before it`,
    );
  const solvers = { [name]: { summary: name, solve: await loadSolve(path, watch) } };
  return { ...solverRunner({ ...problem, solvers }, name, seconds), kind: "module", id: resolve(path) };
}
