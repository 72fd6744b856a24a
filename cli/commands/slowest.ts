import { saveInput } from "../../judge/folder/saved-tests.js";
import { slowest } from "../../stress/slowest/slowest.js";
import { exitStatusOf, onInterrupt } from "../exit.js";
import { type JudgingFlags, judgingWords, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { withProgress } from "../render/progress.js";
import { asArguments, commandLine } from "../render/replay.js";
import { drawSlowest } from "../render/slowest.js";
import { say, sayJson } from "../render/terminal.js";
import { noFormat, requireProblemThenProgram } from "../wrong-guesses.js";

interface Flags extends JudgingFlags {
  readonly time?: number;
  readonly seed?: number;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  requireProblemThenProgram("slowest", first, second);
  const [name, target] = second === undefined ? [undefined, first] : [first, second];
  const { problem, options, place } = await problemAtHand(name, [target], flags, WITHOUT_GENERATOR);
  if (!problem) throw noFormat(target);
  const searching = { ...options, seed: flags.seed, seconds: flags.time, signal: onInterrupt() };
  const { input, ...result } = await withProgress((onProgress) =>
    slowest(problem, target, { ...searching, onProgress }),
  );

  const { verdict, aimsAtLibrary, isInterrupted } = result;
  // A later hunt tries it again only if it would fail it on that.
  const suffix =
    verdict === "unconfirmed" ? "-unconfirmed" : verdict === "pass" || aimsAtLibrary ? "-slowest" : "-slow";
  const saved = saveInput(place, { input, suffix });
  const words = [...asArguments(name, target), ...judgingWords(flags)];
  const replay = saved.state === "saved" ? commandLine("hunt", ...words, "--input", saved.path) : undefined;
  process.exitCode = exitStatusOf(verdict, isInterrupted);
  if (flags.json) sayJson({ ...result, saved, replay });
  else say(...drawSlowest({ ...result, input }, { saved, replay }));
}
