/** What a skeleton can be for, and the one line of it that is left to its user. */

import type { Format } from "../../format/model.js";

export type TaskRole = keyof typeof TASKS;
export type SkeletonRole = TaskRole | "validator" | "gen";

/** The function that the user fills in, what it gets besides a test's values, and what it is to do. */
export const TASKS = {
  solution: { name: "solve", extras: [], todo: "TODO: print the answer to this test" },
  rule: { name: "keeps_rules", extras: [], todo: "TODO: return whether this test keeps the rules" },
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

export const GENERATOR_TODO = "TODO: print one valid input";

/** The rules of its `not stated` lines. */
export const uncheckedIn = ({ gaps }: Format): string[] =>
  gaps.flatMap(({ kind, text }) => (kind === "checker" ? [] : text.replace(/\p{Cc}/gu, " ")));

/** What the format leaves out, for the head of a `rule` function. */
export function rulesToCheck(format: Format): string[] {
  const rules = uncheckedIn(format).map((rule) => `- ${rule}`);
  return [
    rules.length > 0 ? "The format does not check these:" : "For what the format does not check.",
    ...rules,
  ];
}

/** How a validator ends: as testlib's do, or as Kattis's. */
export interface ExitStatuses {
  readonly valid: number;
  readonly invalid: number;
}

export interface SkeletonLanguage {
  readonly extensions: readonly string[];
  withTask(format: Format, role: TaskRole): string | undefined;
  readonly generator?: string;
  validator?(format: Format, statuses: ExitStatuses): string;
}

/** The line, counted from 1, on which a skeleton still waits to be filled in. */
export function unfilledLine(source: string): number | undefined {
  const todos = [GENERATOR_TODO, ...Object.values(TASKS).map(({ todo }) => todo)];
  const isUnfilled = (line: string): boolean =>
    /^\s*(?:raise|throw) /.test(line) && todos.some((todo) => line.includes(`"${todo}"`));
  return source.split("\n").findIndex(isUnfilled) + 1 || undefined;
}

/** Starts a comment for each gap of the format. While a validator has one, it proves no input valid. */
export const UNCHECKED = "Not checked yet:";

export const BREAKS_A_RULE = "this input breaks a rule";

/** A generator's seed leaves this remainder for its turn, from which the skeleton takes its size. */
export const SEED_PERIOD = 1000;
