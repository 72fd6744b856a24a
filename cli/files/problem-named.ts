import { existsSync } from "node:fs";
import { basename } from "node:path";
import { problems } from "../../catalog.js";
import { choose, FormatError, UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_FORMAT_BYTES } from "../../foundation/limits.js";
import { defineProblem } from "../../stress/define-problem.js";
import type { Problem } from "../../stress/problem.js";

/** One of the suite's own problems, or a format file. */
export function problemNamed(name: string): Problem {
  const isFile = name.endsWith(".format") || (!Object.hasOwn(problems, name) && existsSync(name));
  if (!isFile) return choose("problem", name, problems);
  try {
    return defineProblem({ name: basename(name, ".format"), format: readFileWithin(name, MAX_FORMAT_BYTES) });
  } catch (error) {
    throw error instanceof FormatError ? new UserError(`${name}: ${error.message}`) : error;
  }
}
