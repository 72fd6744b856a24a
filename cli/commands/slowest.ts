import { slowest } from "../../bench/slowest/slowest.js";
import type { NamedRange } from "../../format/narrow.js";
import type { JudgingFlags } from "../common-flags.js";
import { FOUND_SOMETHING, INTERRUPTED, onInterrupt } from "../exit.js";
import { saveInput } from "../files/counterexamples.js";
import { problemAtHand } from "../files/problem-at-hand.js";
import type { Helpers } from "../files/problem-folder.js";
import { asArgument, asWords, commandLine } from "../files/replay.js";
import { withProgress } from "../render/progress.js";
import { drawSlowest } from "../render/slowest.js";
import { say, sayJson } from "../render/terminal.js";
import { noFormat, requireProblemThenProgram } from "../wrong-guesses.js";

interface Flags extends JudgingFlags, Pick<Helpers, "validator"> {
  readonly time?: number;
  readonly seed?: number;
  readonly range?: Record<string, NamedRange>;
  readonly json?: boolean;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  requireProblemThenProgram("slowest", first, second);
  const [name, target] = second === undefined ? [undefined, first] : [first, second];
  const { problem, helpers, place } = problemAtHand(name, [target], flags, ["validator"]);
  if (!problem) throw noFormat(target);
  const limits = { seconds: flags.timeLimit, megabytes: flags.memoryLimit };
  const options = {
    seed: flags.seed,
    seconds: flags.time,
    ranges: flags.range,
    flags: flags.flags,
    validator: helpers.validator,
    limits,
    signal: onInterrupt(),
  };
  const { input, ...result } = await withProgress((onProgress) =>
    slowest(problem, target, { ...options, onProgress }),
  );

  // A later hunt must not simply try it again, since it may be one that earns only a warning.
  const saved = saveInput(place, { input, suffix: "-slow" });
  const words = [...(name === undefined ? [] : [name]), target].map(asArgument);
  const replay =
    saved.state === "saved"
      ? commandLine(
          "hunt",
          ...words,
          ...asWords({ "time-limit": flags.timeLimit, flags: flags.flags?.join(" "), input: saved.path }),
        )
      : undefined;
  process.exitCode =
    result.verdict === "time-limit" ? FOUND_SOMETHING : result.isInterrupted ? INTERRUPTED : 0;
  if (flags.json) sayJson({ ...result, saved, replay });
  else say(...drawSlowest({ ...result, input }, { saved, replay }));
}
