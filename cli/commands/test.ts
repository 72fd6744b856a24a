import { UserError } from "../../foundation/errors.js";
import { runTests } from "../../stress/test/run-tests.js";
import type { JudgingFlags } from "../common-flags.js";
import { FOUND_SOMETHING } from "../exit.js";
import { savedTests } from "../files/counterexamples.js";
import { problemAtHand } from "../files/problem-at-hand.js";
import { type Helpers, SAMPLES_FOLDER } from "../files/problem-folder.js";
import { commandLine } from "../files/replay.js";
import { withProgress } from "../render/progress.js";
import { say, sayJson } from "../render/terminal.js";
import { drawTests } from "../render/tests.js";
import { runOrWatch } from "../watch.js";
import { requireOneProgram } from "../wrong-guesses.js";

interface Flags extends JudgingFlags, Helpers {
  readonly tolerance?: number;
  readonly watch?: boolean;
  readonly json?: boolean;
}

export async function run(programs: string[], flags: Flags): Promise<void> {
  requireOneProgram("test", programs);
  let first: string | undefined;
  await runOrWatch(flags.watch, [...programs, flags.ref, flags.checker, flags.interactor], async (signal) => {
    const { problem, samples, helpers, place } = problemAtHand(undefined, programs, flags, [
      "ref",
      "checker",
      "interactor",
    ]);
    const counterexamples = savedTests(place);
    if (samples.length + counterexamples.length === 0)
      throw new UserError(
        `there is no sample here. Save one as ${SAMPLES_FOLDER}/1.in and 1.out, or have \`${commandLine("init", "statement.txt")}\` do it`,
      );
    const { checker, interactor, ref: reference } = helpers;
    const limits = { seconds: flags.timeLimit, megabytes: flags.memoryLimit };
    const options = {
      samples,
      counterexamples,
      first,
      checker,
      interactor,
      reference,
      limits,
      flags: flags.flags,
      tolerance: flags.tolerance,
      signal,
    };
    const results = await withProgress((onProgress) =>
      runTests(problem, programs[0], { ...options, onProgress }),
    );
    const failure = results.tests.find(({ verdict }) => verdict !== "pass");
    first = failure?.name ?? first;
    process.exitCode = failure ? FOUND_SOMETHING : 0;
    if (flags.json) sayJson(results);
    else say(...drawTests(results, problem?.format.notStated));
  });
}
