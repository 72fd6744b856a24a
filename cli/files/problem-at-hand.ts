/** The problem that a command is about: the one that it names, or else the one in the program's folder. */

import { basename, dirname } from "node:path";
import type { Test } from "../../stress/case.js";
import type { Problem } from "../../stress/problem.js";
import { warn } from "../render/terminal.js";
import { counterexamplesOf, type SavedPlace } from "./counterexamples.js";
import { describeFolder, FORMAT_FILE, folderOf, type Helpers, type Role } from "./problem-folder.js";
import { problemNamed } from "./problem-named.js";

export interface ProblemAtHand {
  readonly problem?: Problem;
  readonly samples: Test[];
  /** Those of the flags, and then those of the folder. */
  readonly helpers: Helpers;
  readonly place: SavedPlace;
}

export function problemAtHand(
  name: string | undefined,
  programs: string[],
  flags: Helpers,
  roles?: Role[],
): ProblemAtHand {
  const { ref, gen, checker, validator, interactor } = flags;
  const given = { ref, gen, checker, validator, interactor };
  const folder = name === undefined ? folderOf(programs, given, roles) : undefined;
  const found = folder && describeFolder(folder);
  if (found) warn(`using ${found}`);
  const format = name ?? folder?.format;
  const problem = format === undefined ? undefined : problemNamed(format);
  // Every folder's format has the same name, so its counterexamples stay with it.
  const home = format && basename(format) === FORMAT_FILE ? dirname(format) : folder?.path;
  return {
    problem,
    samples: folder?.samples ?? [],
    helpers: { ...given, ...folder?.helpers },
    place: counterexamplesOf(problem?.name ?? basename(programs[0]), home),
  };
}
