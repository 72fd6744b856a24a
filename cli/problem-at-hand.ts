import { problems } from "../catalog.js";
import type { NamedRange } from "../format/narrow.js";
import { type LoadedProblem, loadProblemFor } from "../judge/folder/load-problem.js";
import type { Helpers, Role } from "../judge/folder/problem-folder.js";
import { asWords } from "./render/replay.js";
import { warn } from "./render/terminal.js";
import { counted } from "./render/text.js";

/** The flags of every command that judges a program. */
export interface JudgingFlags extends Helpers {
  readonly timeLimit?: number;
  readonly memoryLimit?: number;
  readonly flags?: string[];
  readonly tolerance?: number;
  readonly range?: Record<string, NamedRange>;
  readonly json?: boolean;
}

/** A generator takes the place of the format's own inputs, which only a hunt can do with. */
export const WITHOUT_GENERATOR: Role[] = ["ref", "checker", "validator", "interactor"];

/** Loads the problem, says what was picked up, and adds the flags to its jury's options. */
export function problemAtHand(
  name: string | undefined,
  programs: string[],
  flags: JudgingFlags,
  roles?: Role[],
): LoadedProblem {
  const loaded = loadProblemFor(problems, name, programs, flags, roles);
  const { format, samples = [], helpers = {} } = loaded.folder ?? {};
  const found = [
    format,
    samples.length > 0 && counted(samples.length, "sample"),
    ...Object.values(helpers),
  ].filter(Boolean);
  if (found.length > 0) warn(`using ${found.join(", ")}`);
  const { timeLimit: seconds, memoryLimit: megabytes, tolerance, range: ranges } = flags;
  return {
    ...loaded,
    options: { ...loaded.options, limits: { seconds, megabytes }, flags: flags.flags, tolerance, ranges },
  };
}

/** All that decides a verdict, as it is typed. */
export function judgingWords(flags: JudgingFlags): string[] {
  const { ref, gen, checker, validator, interactor, tolerance, timeLimit, memoryLimit, range = {} } = flags;
  return [
    ...asWords({ ref, gen, checker, validator, interactor, tolerance }),
    ...asWords({ "time-limit": timeLimit, "memory-limit": memoryLimit, flags: flags.flags?.join(" ") }),
    ...Object.entries(range).flatMap(([name, { min, max }]) => ["--range", `${name}=${min}..${max}`]),
  ];
}
