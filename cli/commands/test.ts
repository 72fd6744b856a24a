import { UserError } from "../../foundation/errors.js";
import { SAMPLES_FOLDER } from "../../judge/folder/problem-folder.js";
import { answerPathBeside, savedTests } from "../../judge/folder/saved-tests.js";
import { runTests } from "../../stress/run-tests.js";
import { COULD_NOT_RUN, FOUND_SOMETHING } from "../exit.js";
import { filesOf, type JudgingFlags, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { withProgress } from "../render/progress.js";
import { commandLine } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { drawTests, hasFailed, isInDoubt } from "../render/tests.js";
import { runOrWatch } from "../watch.js";
import { requireOneProgram } from "../wrong-guesses.js";

export async function run(programs: string[], flags: JudgingFlags & { watch?: boolean }): Promise<void> {
  requireOneProgram("test", programs);
  let first: string | undefined;
  await runOrWatch(flags, programs, async (signal, alsoWatch) => {
    const loaded = await problemAtHand(undefined, programs, flags, WITHOUT_GENERATOR);
    const { problem, options, place } = loaded;

    const saved = savedTests(place, true);
    alsoWatch?.([
      ...filesOf(loaded),
      place.folder,
      ...saved.map(({ name }) => answerPathBeside(name) ?? name),
    ]);
    if (!options.samples?.length && saved.length === 0)
      throw new UserError(
        `there is no sample here. Save one as ${SAMPLES_FOLDER}/1.in and 1.out, or have \`${commandLine("init", "statement.txt")}\` do it`,
      );
    const results = await withProgress((onProgress) =>
      runTests(problem, programs[0], {
        ...options,
        saved,
        first,
        signal,
        onProgress,
        onDependencies: alsoWatch,
      }),
    );
    const failure = results.tests.find(hasFailed);
    first = failure?.name ?? first;
    process.exitCode = failure ? FOUND_SOMETHING : results.tests.some(isInDoubt) ? COULD_NOT_RUN : 0;
    if (flags.json) sayJson(results);
    else say(...drawTests(results));
  });
}
