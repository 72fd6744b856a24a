/** What a skeleton can be for, and the one line of it that is left to its user. */

import type { Format } from "../../format/model.js";

export type SkeletonRole = "solution" | "checker" | "interactor" | "validator";

/** The function that the user fills in, what it gets besides a test's values, and what it is to do. */
export const TASKS = {
  solution: { name: "solve", extras: [], todo: "TODO: print the answer to this test" },
  checker: {
    name: "check",
    extras: ["out", "jury"],
    todo: "TODO: read the answer from out, and call fail if it is wrong",
  },
  interactor: {
    name: "interact",
    extras: ["program"],
    todo: "TODO: talk to program, and call fail if it goes wrong",
  },
} as const;

/** How a validator ends: as testlib's do, or as Kattis's. */
export interface ExitStatuses {
  readonly valid: number;
  readonly invalid: number;
}

export interface SkeletonLanguage {
  readonly extensions: readonly string[];
  withTask(format: Format, role: keyof typeof TASKS): string | undefined;
  validator?(format: Format, statuses: ExitStatuses): string;
}

/** The line, counted from 1, on which a skeleton still waits to be filled in. */
export function unfilledLine(source: string): number | undefined {
  const isUnfilled = (line: string): boolean =>
    /^\s*(?:raise|throw) /.test(line) && Object.values(TASKS).some(({ todo }) => line.includes(`"${todo}"`));
  return source.split("\n").findIndex(isUnfilled) + 1 || undefined;
}

/** Starts a comment for each gap of the format. While a validator has one, it proves no input valid. */
export const UNCHECKED = "Not checked yet:";
