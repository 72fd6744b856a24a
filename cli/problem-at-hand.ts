import { dirname, join } from "node:path";
import { join as joinWords } from "shlex";
import type { Format } from "../format/model.js";
import type { NamedRange } from "../format/narrow.js";
import { maxOf } from "../format/values/ranges.js";
import type { Helpers, Role } from "../judge/folder/problem-folder.js";
import { savedTests } from "../judge/folder/saved-tests.js";
import { generatorCommand } from "../judge/helpers/helper-runs.js";
import { type LoadedProblem, loadProblemFor } from "./load-problem.js";
import { asWords } from "./render/replay.js";
import { warn } from "./render/terminal.js";
import { counted } from "./render/text.js";

/** The flags of every command that judges a program. */
export interface JudgingFlags extends Helpers {
  readonly solver?: string | string[];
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
export async function problemAtHand(
  name: string | undefined,
  programs: string[],
  flags: JudgingFlags,
  roles?: Role[],
  watch?: (paths: readonly string[]) => void,
): Promise<LoadedProblem> {
  const loaded = await loadProblemFor(name, programs, flags, roles, watch);
  watch?.(filesOf(loaded));
  const { format, samples = [], helpers = {} } = loaded.folder ?? {};
  const own = loaded.folder?.package;
  const secret = samples.filter(({ isSecret }) => isSecret).length;
  const found = [
    format,
    samples.length > secret && counted(samples.length - secret, "sample"),
    secret > 0 && counted(secret, "secret test"),
    ...Object.values(helpers),
    ...(own && flags.validator === undefined ? own.validators.map(({ path }) => path) : []),
  ].filter(Boolean);
  if (found.length > 0) warn(`using ${found.join(", ")}`);
  if (loaded.folder?.isOfOtherProblem)
    warn(
      `this folder's samples are not those that CPH has for ${programs[0]}, so its format and helpers are left out too. To hunt, give each problem a folder`,
    );
  for (const part of own?.unsupported ?? []) warn(`not supported: ${part}`);
  const { timeLimit: seconds, memoryLimit: megabytes, tolerance, range: ranges } = flags;
  if (loaded.problem) warnOfWiderRanges(loaded.problem.judgeFormat, ranges);
  return {
    ...loaded,
    options: {
      ...loaded.options,
      limits: { seconds, megabytes },
      flags: flags.flags,
      tolerance,
      ranges,
      modules: [flags.solver ?? []].flat(),
      saved: savedTests(loaded.place),
      onNote: warn,
      onDependencies: watch,
    },
  };
}

function warnOfWiderRanges(format: Format, ranges: JudgingFlags["range"] = {}): void {
  for (const [name, { max }] of Object.entries(ranges)) {
    const fields = format.integers.filter((field) => field.name === name && !field.spelling);
    const highest = fields.map(({ id }) => format.ranges[id].max);
    if (fields.length > 0 && highest.every((own) => Number(max) > Number(own)))
      warn(
        `--range only narrows, so ${name} stops at ${highest.reduce(maxOf)}. To go higher, change the format`,
      );
  }
}

/** All that decides a verdict, as it is typed. */
export function judgingWords(flags: JudgingFlags): string[] {
  const { ref, gen, checker, validator, interactor, tolerance, timeLimit, memoryLimit, range = {} } = flags;
  return [
    ...asWords({ ref, gen, checker, validator, interactor, tolerance }),
    ...asWords({
      "time-limit": timeLimit,
      "memory-limit": memoryLimit,
      flags: flags.flags && joinWords(flags.flags),
    }),
    ...Object.entries(range).flatMap(([name, { min, max }]) => ["--range", `${name}=${min}..${max}`]),
  ];
}

/** The helpers and the tests that were picked up. */
function filesOf({ folder, options }: LoadedProblem): string[] {
  const { reference, generator, checker, interactor, validator, package: own } = options;
  const helpers = [
    reference,
    generator && generatorCommand(generator).path,
    checker,
    interactor,
    validator,
    ...(own?.validators.map(({ path }) => path) ?? []),
  ];
  const tests = own?.tests.flatMap(({ input, answer }) => [dirname(input), input, answer]) ?? [];
  const settings = own
    ? [".timelimit", "domjudge-problem.ini", "data", "data/secret"].map((name) => join(own.path, name))
    : [];
  return [folder?.path, ...helpers, ...tests, ...settings].filter((file) => file !== undefined);
}
