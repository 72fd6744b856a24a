/** Decides what new inputs may be made from. A test that may be invalid, or whose answer may be one of many, would be worse than none. */

import { requireWithinByteLimit } from "../../format/volume.js";
import { UserError } from "../../foundation/errors.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { FORMAT_FILE, helpersIn } from "../../judge/folder/problem-folder.js";
import { gapsOf } from "../../judge/jury.js";
import { UNCHECKED } from "../../judge/skeletons/roles.js";
import { GARBLED } from "../judge-trials.js";
import type { PackageJudge } from "../package-judge.js";
import { junkLetThrough } from "../test-faults.js";
import { OwnInputs } from "./own-inputs.js";
import type { Strengthening } from "./strengthening.js";

export async function sourcesOf(
  packageJudge: PackageJudge,
  seed: number,
  given: readonly string[],
): Promise<Pick<Strengthening, "problem" | "own">> {
  const { setting } = packageJudge;
  const [jury, { validators, vouches }] = [await packageJudge.jury(), await packageJudge.helpers()];
  const gaps = gapsOf(jury);
  const refusal = (gap: string, remedy: string): UserError =>
    new UserError(
      `no test can be trusted while ${FORMAT_FILE} has this line: ${gap}\n${remedy}, or delete the line if it does not matter`,
    );
  const manyAnswers = jury.lacksChecker && gaps.find(({ kind }) => kind === "checker");
  if (manyAnswers) throw refusal(manyAnswers.text, "Run `gridbench new checker.py`, and fill it in");

  const { gen } = helpersIn(setting.path, ["gen"]);
  const generators = new Set([...(gen ? [gen] : []), ...given]);
  const hasValidator = validators.some(({ source }) => !source?.text.includes(UNCHECKED));
  const isWhole = await packageJudge.hasWholeValidator();
  // A validator that runs is taken to check the rules. The layout and the ranges are often left to one that does not.
  const unchecked = gaps.find(({ kind }) => (kind === "rule" ? !hasValidator : kind === "guess" && !vouches));
  const problem = unchecked ? undefined : packageJudge.problem;
  if (!problem && !hasValidator && generators.size === 0) {
    const unrun = setting.unsupported
      .filter((part) => part.includes("validators/"))
      .map((part) => `\nLeft out: ${part}`);
    const error = unchecked
      ? refusal(unchecked.text, "Check it in a few lines, with `gridbench new rule.py`")
      : new UserError(
          `new tests come from ${FORMAT_FILE}, from a generator, or from varying the tests under a validator, and ${setting.path} has none of those. \`gridbench init\` drafts a format`,
        );
    throw new UserError(error.message + unrun.join(""));
  }

  const junk = await junkLetThrough(packageJudge, setting.tests.map(packageJudge.testOf));
  const variesText = isWhole && junk !== undefined && !junk.includes(GARBLED);
  const drawable = (): typeof problem => {
    if (problem) requireWithinByteLimit(problem.judgeFormat);
    return problem;
  };
  // A format whose inputs are too large to draw is no obstacle where there are others.
  const drawn = variesText || generators.size > 0 ? unlessThrown(UserError, drawable) : drawable();
  const own = new OwnInputs({ seed, problem: drawn, variesText });
  for (const command of generators) await own.addGenerator(jury.shells, command);
  return { problem: drawn, own };
}
