/** A problem's folder: its format, its samples and its helpers, each known by its name. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { isSameFile } from "../../foundation/files.js";
import { languageOf } from "../../programs/languages/all.js";
import type { Test } from "../known-tests.js";
import { testAt } from "./saved-tests.js";

export const FORMAT_FILE = "problem.format";
export const SAMPLES_FOLDER = "tests";
/** As gridbench, online-judge-tools and Kattis save them. */
const SAMPLE_FOLDERS = [SAMPLES_FOLDER, "test", "data/sample"];
const STEMS = {
  ref: "brute",
  gen: "gen",
  checker: "checker",
  validator: "validator",
  interactor: "interactor",
};

export type Role = keyof typeof STEMS;
export type Helpers = Partial<Record<Role, string>>;

export interface ProblemFolder {
  readonly path: string;
  /** Absent where there is none, or a generator has been named in its place. */
  readonly format?: string;
  readonly samples: Test[];
  /** Those that no flag has named. */
  readonly helpers: Helpers;
}

/** The program's own folder if that holds a problem, and otherwise the present one. `roles` are those that the command has a use for. */
export function folderOf(
  programs: string[],
  given: Helpers,
  roles = Object.keys(STEMS) as Role[],
): ProblemFolder {
  const holdsProblem = (path: string): boolean =>
    existsSync(join(path, FORMAT_FILE)) ||
    samplePaths(path).length > 0 ||
    sourcesIn(path, STEMS.gen).length > 0;
  const path = [dirname(programs[0])].find(holdsProblem) ?? ".";
  const helpers: Helpers = {};
  for (const role of roles.filter((other) => given[other] === undefined)) {
    // A brute force that is ranked among other programs is still their reference.
    const files = sourcesIn(path, STEMS[role]).filter(
      (file) => !programs.every((program) => isSameFile(file, program)),
    );
    if (files.length > 1)
      throw new UserError(
        `${files.join(" and ")} both fit --${role}. Name one with that flag, or move the other`,
      );
    if (files.length > 0) helpers[role] = files[0];
  }

  const format = join(path, FORMAT_FILE);
  return {
    path,
    format: given.gen === undefined && existsSync(format) ? format : undefined,
    samples: samplesIn(path),
    helpers,
  };
}

const namesIn = (folder: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];

export function isSource(path: string): boolean {
  return languageOf(path) !== undefined;
}

function sourcesIn(folder: string, stem: string): string[] {
  return namesIn(folder)
    .filter((name) => basename(name, extname(name)).toLowerCase() === stem && isSource(name))
    .map((name) => join(folder, name));
}

function samplePaths(folder: string): string[] {
  return SAMPLE_FOLDERS.flatMap((name) =>
    namesIn(join(folder, name))
      .filter((file) => file.endsWith(".in") && !file.startsWith("."))
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .map((file) => join(folder, name, file)),
  );
}

export function samplesIn(folder: string): Test[] {
  return samplePaths(folder).map(testAt);
}
