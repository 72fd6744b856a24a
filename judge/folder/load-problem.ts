/** The problem that a command is about: the one that it names, or else the one in the program's folder. */

import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { choose, FormatError, UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_FORMAT_BYTES } from "../../foundation/limits.js";
import type { JuryOptions } from "../options.js";
import { defineProblem } from "../problem/define-problem.js";
import type { Problem } from "../problem/problem.js";
import { FORMAT_FILE, folderOf, type Helpers, type ProblemFolder, type Role } from "./problem-folder.js";
import { counterexamplesOf, type SavedPlace } from "./saved-tests.js";

export interface LoadedProblem {
  readonly problem?: Problem;
  /** Absent where the problem was named. */
  readonly folder?: ProblemFolder;
  /** The helpers that were given, and then those of the folder, and the samples. */
  readonly options: JuryOptions;
  readonly place: SavedPlace;
}

export function loadProblemFor(
  catalog: Record<string, Problem>,
  name: string | undefined,
  programs: string[],
  given: Helpers,
  roles?: Role[],
): LoadedProblem {
  const folder = name === undefined ? folderOf(programs, given, roles) : undefined;
  const format = name ?? folder?.format;
  const problem = format === undefined ? undefined : problemNamed(catalog, format);
  const { ref, gen, checker, validator, interactor } = { ...given, ...folder?.helpers };
  // Every folder's format has the same name, so its counterexamples stay with it.
  const home = format && basename(format) === FORMAT_FILE ? dirname(format) : folder?.path;
  return {
    problem,
    folder,
    options: { reference: ref, generator: gen, checker, validator, interactor, samples: folder?.samples },
    place: counterexamplesOf(problem?.name ?? basename(programs[0]), home),
  };
}

/** One of the catalog's, or a format file. */
export function problemNamed(catalog: Record<string, Problem>, name: string): Problem {
  const isFile = name.endsWith(".format") || (!Object.hasOwn(catalog, name) && existsSync(name));
  if (!isFile) return choose("problem", name, catalog);
  try {
    return defineProblem({ name: basename(name, ".format"), format: readFileWithin(name, MAX_FORMAT_BYTES) });
  } catch (error) {
    throw error instanceof FormatError ? new UserError(`${name}: ${error.message}`) : error;
  }
}
