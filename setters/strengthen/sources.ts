/** Decides what new inputs may be made from. A test that may be invalid, or whose answer may be one of many, would be worse than none. */

import { requireWithinByteLimit } from "../../format/volume.js";
import { UserError } from "../../foundation/errors.js";
import { Random } from "../../foundation/random.js";
import { withLineFeeds } from "../../foundation/text.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { type Case, readIfValid } from "../../generators/case.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { NO_HINTS } from "../../generators/edits/mutations/mutation.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { FORMAT_FILE, helpersIn } from "../../judge/folder/problem-folder.js";
import { generatorCommand, generatorFrom, type UserGenerator } from "../../judge/helpers/helper-runs.js";
import { gapsOf, generatorSeed } from "../../judge/jury.js";
import type { Problem } from "../../judge/problem/problem.js";
import { buildHelper } from "../../judge/programs/build/build.js";
import type { Source } from "../../stress/search/search.js";
import { type Draw, generated, inTurns, type Strategy } from "../../stress/search/strategies.js";
import { GARBLED, junkLetThrough } from "../judge-trials.js";
import type { PackageJudge } from "../package-judge.js";
import { varied } from "./variation.js";

export async function sourcesOf(
  packageJudge: PackageJudge,
  seed: number,
  given: readonly string[],
): Promise<Sources> {
  const { setting } = packageJudge;
  const { jury, helpers } = await packageJudge.open();
  const { hasFinishedValidator: hasValidator, vouches } = helpers;
  const gaps = gapsOf(jury);
  const untrusted = (gap: string, remedy: string): string =>
    `no test can be trusted while ${FORMAT_FILE} has this line: ${gap}\n${remedy}, or delete the line if it does not matter`;
  const manyAnswers = jury.lacksChecker && gaps.find(({ kind }) => kind === "checker");
  if (manyAnswers)
    throw new UserError(untrusted(manyAnswers.text, "Run `gridbench new checker.py`, and fill it in"));

  const { gen } = helpersIn(setting.path, ["gen"]);
  const commands = new Set([...(gen ? [gen] : []), ...given]);

  // A validator that runs is taken to check the rules. The layout and the ranges are often left to one that does not.
  const unchecked = gaps.find(({ kind }) =>
    kind === "rule" ? !hasValidator : kind !== "checker" && !vouches,
  );
  const problem = unchecked ? undefined : packageJudge.problem;
  if (!problem && !hasValidator && commands.size === 0) {
    const reason = unchecked
      ? untrusted(unchecked.text, "Check it in a few lines, with `gridbench new rule.py`")
      : `new tests come from ${FORMAT_FILE}, from a generator, or from varying the tests under a validator, and this package has none of those. \`gridbench init\` drafts a format`;
    const unrun = setting.lacksValidator ? setting.unsupported : [];
    throw new UserError([reason, ...unrun].join("\nLeft out: "));
  }

  const junk = await junkLetThrough(packageJudge, packageJudge.tests);
  const variesText = junk !== undefined && !junk.includes(GARBLED);
  const drawable = (): typeof problem => {
    if (problem) requireWithinByteLimit(problem.judgeFormat);
    return problem;
  };
  // A format whose inputs are too large to draw is no obstacle where there are others.
  const drawn = variesText || commands.size > 0 ? unlessThrown(UserError, drawable) : drawable();
  const generators = new Map<string, UserGenerator>();
  for (const command of commands) {
    const { path, args } = generatorCommand(command);
    generators.set(command, generatorFrom(jury.shells, await buildHelper(jury.shells, path), args));
  }
  return new Sources(seed, drawn, variesText, generators);
}

export const inRounds = (count: number, round: Strategy[]): Source<Draw> =>
  inTurns(Array(count).fill(round).flat());

export class Sources {
  readonly failures: Warning[] = [];

  constructor(
    readonly seed: number,
    /** Absent where there is no format that inputs can be drawn from. */
    readonly problem: Problem | undefined,
    /** A validator checks every rule, so a test may be varied blindly. */
    private readonly variesText: boolean,
    private readonly generators: Map<string, UserGenerator>,
  ) {}

  /** Without these, there are only small changes to the tests, which keep to the format. */
  get goesBeyondFormat(): boolean {
    return this.variesText || this.generators.size > 0;
  }

  /** Draws from the format, in a stream of this name. */
  sampler(name: string, isOutOfTime?: () => boolean): Sampler | undefined {
    if (!this.problem) return undefined;
    const { judgeFormat: format, shapes } = this.problem;
    return new Sampler({ format, shapes, isOutOfTime }, `${this.seed}/${name}`);
  }

  /**
   * The setter's generators, and variations of `starts`, to which more valid inputs may be added as they are found. Hard problems
   * need structure that no format states. Each draw's strategy says where it is from.
   */
  ownStrategies(name: string, starts: readonly Case[]): Strategy[] {
    const [key, sampler] = [`${this.seed}/${name}`, this.sampler(name)];
    const varying =
      (vary: (start: Case, random: Random, turn: number) => Case | undefined): Strategy =>
      (turn) => {
        const random = new Random(`${key}/${turn}`);
        const input = starts.length > 0 ? vary(random.pick(starts), random, turn) : undefined;
        return generated("a test, varied", input);
      };
    return [
      ...[...this.generators.keys()].map((command) => this.generating(command, key)),
      this.variesText && varying(({ text }, random) => ({ text: varied(text, random) })),
      sampler &&
        varying((start, _, turn) => {
          const table = start.table ?? readIfValid(sampler.space.format, start.text)?.table;
          return table && sampler.mutated(turn, { hints: NO_HINTS, starts: [table] });
        }),
    ].filter((strategy) => typeof strategy === "function");
  }

  /** A generator that fails is not run again. */
  private generating(command: string, key: string): Strategy {
    return async (turn) => {
      const [seed, generator] = [generatorSeed(key, turn), this.generators.get(command)];
      try {
        const input = generator && { text: withLineFeeds(await generator(seed)) };
        return generated(`${command}, with the seed ${seed}`, input, { seed });
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.generators.delete(command);
        return void this.failures.push({ kind: "generator-failed", reason: error.message });
      }
    };
  }
}
