/** Tries a package's own validators, as its submissions are tried: each must say no to what is wrong, and yes to what is right. */

import { readFileWithin } from "../foundation/files.js";
import { MAX_INPUT_BYTES } from "../foundation/limits.js";
import { type Case, ordinarily } from "../generators/case.js";
import type { Warning } from "../judge/findings/warnings.js";
import { SPOILT_ANSWERS, tryChecker, tryInteractor } from "../judge/helper-trials.js";
import type { Checker } from "../judge/helpers/helper-runs.js";
import { unlessHelperBreaks } from "../judge/helpers/reference.js";
import { accepts } from "../judge/jury.js";
import type { Submission } from "../judge/package.js";
import type { Solution } from "../judge/programs/solution.js";
import { type LoadedTest, smallestFirst } from "./loaded-test.js";
import type { PackageJudge } from "./package-judge.js";

/** A validator that takes this does not even read all of the values. */
export const GARBLED = "junk instead of the last value";

/** No problem allows it, even in a string. C's strings would end at a null character. */
const NO_VALUE = "\u0001?";

const JUNK: Record<string, (text: string) => string> = {
  [GARBLED]: (text) => text.replace(/\S+(?=\s*$)/, NO_VALUE),
  "junk after the end": (text) => `${text}${NO_VALUE}\n`,
  "a space at the end of a line": (text) => text.replace("\n", " \n"),
  "an empty line at the start": (text) => `\n${text}`,
};

const RESPACED: Record<string, (text: string) => string> = {
  "a space at the end of each line": (text) => text.replaceAll("\n", " \n"),
  "an empty line at the end": (text) => `${text}\n`,
  "no line end at the end": (text) => text.trimEnd(),
};

const CHECKER_TRIALS = 3;

/** Whether an input gets past every input validator. One that crashes has not let it through. */
export const letsThrough = (packageJudge: PackageJudge, input: Case): Promise<boolean | undefined> =>
  unlessHelperBreaks(async () => accepts(await packageJudge.jury(), input));

/** The kinds of junk that get through in the smallest valid test. It is not known without such a test, or unless every validator runs. */
export async function junkLetThrough(
  packageJudge: PackageJudge,
  tests: readonly LoadedTest[],
): Promise<string[] | undefined> {
  for (const test of (await packageJudge.hasWholeValidator()) ? smallestFirst(tests) : []) {
    if ((await packageJudge.validityOf(test)).refusal) continue;
    return packageJudge.cache.get(["junk", await packageJudge.validatorsKey(), test.digest], async () => {
      const { text, flags } = test.read();
      const taken: string[] = [];
      for (const [junk, spoil] of Object.entries(JUNK))
        if (spoil(text) !== text && (await letsThrough(packageJudge, { text: spoil(text), flags })))
          taken.push(junk);
      return taken;
    });
  }
  return undefined;
}

/** The names of the inputs that are meant to be refused, and are not. A validator that cannot be run might refuse any. */
export async function invalidLetThrough(packageJudge: PackageJudge): Promise<string[]> {
  const { invalidTests = [] } = packageJudge.setting;
  const names: string[] = [];
  for (const { name, input, flags } of (await packageJudge.hasWholeValidator()) ? invalidTests : []) {
    // The file is not cleaned up first, since its line ends may be the very mistake.
    const text = readFileWithin(input, MAX_INPUT_BYTES).toString();
    if (await letsThrough(packageJudge, { text, flags })) names.push(name);
  }
  return names;
}

/** A jury tries its checker and interactor as it opens, but a package's has no solution then, and knows only the samples. Gives their lesser bugs. */
export async function tryJudges(
  packageJudge: PackageJudge,
  submission: Submission,
  tests: readonly LoadedTest[],
): Promise<Warning[]> {
  const { jury, helpers } = await packageJudge.open();
  // On the very smallest tests, any answer may be right.
  const chosen = smallestFirst(tests)
    .sort((a, b) => Number(b.isSample) - Number(a.isSample))
    .slice(0, SPOILT_ANSWERS);
  const digests = chosen.map(({ name, digest, answerDigest }) => [name, digest, answerDigest]);
  return packageJudge.cache.get(["helpers", await packageJudge.keyOf(submission), digests], async () => {
    const inputs = chosen.map((test) => ordinarily(test.read()));
    const model = await packageJudge.runnerOf(submission);
    const { interactor } = helpers;
    if (!interactor || !(await tryInteractor(jury, model, interactor, inputs)))
      await tryChecker(jury, interactor && model, inputs);
    return jury.checker && !interactor ? bugsOf(jury.checker, model, chosen.slice(0, CHECKER_TRIALS)) : [];
  });
}

/** Only the tests on which `model` prints something right are tried. One is enough for the white space. */
async function bugsOf(checker: Checker, model: Solution, tests: LoadedTest[]): Promise<Warning[]> {
  const bugs: Warning[] = [];
  let hasTriedSpaces = false;
  for (const { name: test, read } of tests) {
    const input = ordinarily(read());
    const takes = async (text: string): Promise<boolean> =>
      (await unlessHelperBreaks(() => checker.check(input, Buffer.from(text), input.answer)))?.state ===
      "accepted";
    const outcome = await model.run(input);
    const right = outcome.state === "answered" ? outcome.output.toString() : "";
    if (!right.trim() || !(await takes(right))) continue;
    for (const [change, respace] of Object.entries(RESPACED))
      if (!hasTriedSpaces && bugs.length === 0 && !(await takes(respace(right))))
        bugs.push({ kind: "checker-minds-spaces", change, test });
    hasTriedSpaces = true;
    if (await takes("")) return [{ kind: "checker-accepts-nothing", test }, ...bugs];
  }
  return bugs;
}
