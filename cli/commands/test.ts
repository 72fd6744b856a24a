import { UserError } from "../../foundation/errors.js";
import { SAMPLES_FOLDER } from "../../judge/folder/problem-folder.js";
import { answerPathBeside, savedTests } from "../../judge/folder/saved-tests.js";
import { runTests } from "../../stress/run-tests.js";
import { EXIT_STATUSES } from "../exit.js";
import { type JudgingFlags, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { withProgress } from "../render/progress.js";
import { commandLine } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { drawTests } from "../render/tests.js";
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
        `there is no sample here. Save one as ${SAMPLES_FOLDER}/1.in and 1.out, or have \`${commandLine("init", "statement.txt")}\` do it`,
      );
    const results = await withProgress((onProgress) =>
      runTests(problem, aim.solution, { ...options, saved, first: failed, signal, onProgress }),
    );
    failed = results.tests.find(({ conclusion }) => conclusion === "failed")?.name ?? failed;
    process.exitCode = EXIT_STATUSES[results.conclusion];
    if (flags.json) sayJson(results);
    else say(...drawTests(results));
  });
}
