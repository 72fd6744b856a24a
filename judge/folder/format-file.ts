/** The problem that a format file describes. */

import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type FormatSettings, hasFields } from "../../format/model.js";
import { FormatError, UserError } from "../../foundation/errors.js";
import { isFile, readFileWithin } from "../../foundation/files.js";
import { MAX_FORMAT_BYTES } from "../../foundation/limits.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { defineProblem } from "../problem/define-problem.js";
import type { Problem } from "../problem/problem.js";
import { FORMAT_FILE } from "./problem-folder.js";

/** What a folder's format gives: a problem, or only settings where it has no fields. */
export interface Described {
  readonly problem?: Problem;
  readonly settings?: FormatSettings;
}

/** A generator that has been named takes the place of the fields, which then need not be right. */
export function describedIn(folder: string, hasGenerator = false): Described {
  const path = join(folder, FORMAT_FILE);
  if (!existsSync(path)) return {};
  if (hasGenerator) return { settings: unlessThrown(UserError, () => problemAt(path))?.format.settings };
  const problem = problemAt(path);
  return { problem: hasFields(problem.format) ? problem : undefined, settings: problem.format.settings };
}

export function isOnlySettings(path: string): boolean {
  return unlessThrown(Error, () => !hasFields(problemAt(path).format)) ?? false;
}

export function problemAt(path: string): Problem {
  try {
    const format = readFileWithin(path, MAX_FORMAT_BYTES);
    const url = isFile(path) ? pathToFileURL(realpathSync(path)).href : undefined;
    return defineProblem({ name: basename(path, ".format"), format, url });
  } catch (error) {
    throw error instanceof FormatError ? new UserError(`${path}: ${error.message}`) : error;
  }
}
