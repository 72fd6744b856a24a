import { basename, dirname, join } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { isFile } from "../../foundation/files.js";
import { SAMPLES_FOLDER } from "../../judge/folder/problem-folder.js";
import { answerPathBeside, type SavedPlace, savedTests, stemOf } from "../../judge/folder/saved-tests.js";
import { solutionKindOf } from "../../judge/solutions.js";
import { runTests, type TestResult } from "../../stress/run-tests.js";
import { EXIT_STATUSES } from "../exit.js";
import { noteFailure } from "../last-failure.js";
import { type JudgingFlags, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { withProgress } from "../render/progress.js";
import { mention } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { drawTests } from "../render/tests.js";
import { saveCutParts } from "../render/whole-outputs.js";
import { runOrWatch } from "../watch.js";
import { aimOf } from "../wrong-guesses.js";

interface Flags extends JudgingFlags {
  readonly solver?: string;
  readonly watch?: boolean;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const aim = aimOf("test", first, second, flags.solver);
  let failed: string | undefined;
  await runOrWatch(flags, [aim.problem, aim.solution], async (signal, alsoWatch) => {
    const { problem, options, place } = await problemAtHand(
      aim.problem,
      [aim.solution],
      flags,
      WITHOUT_GENERATOR,
      alsoWatch,
    );
    const saved = savedTests(place, true);
    alsoWatch?.([place.folder, ...saved.map(({ name }) => answerPathBeside(name) ?? name)]);
    if (!options.samples?.length && !problem?.samples.length && saved.length === 0)
      throw new UserError(
        `there is no sample here. Save one as ${SAMPLES_FOLDER}/1.in and 1.out, if ${mention("init")} finds none in the statement. To hunt with no sample and no format, ${mention("new", "gen.py")} starts a generator`,
      );
    const results = await withProgress((onProgress) =>
      runTests(problem, aim.solution, { ...options, saved, first: failed, signal, onProgress }),
    );
    const { name: failure, detail } = results.tests.find(({ conclusion }) => conclusion === "failed") ?? {};
    failed = failure ?? failed;
    const isProgram = solutionKindOf(problem, aim.solution, options.modules) === "program";
    const debug = failure && isProgram ? noteFailure(aim.solution, failure, flags) : undefined;
    // A debug build has this machine's `long`, and so would not fail.
    const next = detail?.startsWith("32-bit-long") ? undefined : debug;
    process.exitCode = EXIT_STATUSES[results.conclusion];
    if (flags.json) sayJson(results);
    else say(...drawTests(results, (test) => saveOutputs(test, aim.solution, place), next));
  });
}

/** The next run of that test replaces them. */
function saveOutputs(test: TestResult, solution: string, { folder, root }: SavedPlace): string[] {
  const name = stemOf(test.name)
    .split("/")
    .slice(-2)
    .join("-")
    .replace(/[^\p{L}\p{N}_-]+/gu, "-");
  const stem = join(dirname(folder), "outputs", `${basename(solution)}-${name}`);
  return saveCutParts(
    test.failing ?? test,
    stem,
    !test.failing && isFile(test.name) && answerPathBeside(test.name) !== undefined,
    root,
  );
}
