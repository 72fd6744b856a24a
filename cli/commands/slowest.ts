import { saveInput } from "../../judge/folder/saved-tests.js";
import { slowest } from "../../stress/slowest/slowest.js";
import { EXIT_STATUSES, onInterrupt } from "../exit.js";
import { type JudgingFlags, judgingWords, problemAtHand, WITHOUT_GENERATOR } from "../problem-at-hand.js";
import { withProgress } from "../render/progress.js";
import { commandLine } from "../render/replay.js";
import { drawSlowest } from "../render/slowest.js";
import { say, sayJson } from "../render/terminal.js";
import { aimOf, noFormat } from "../wrong-guesses.js";

interface Flags extends JudgingFlags {
  readonly time?: number;
  readonly seed?: number;
  readonly solver?: string;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const { problem: name, solution: target, words } = aimOf("slowest", first, second, flags.solver);
  const { problem, options, place } = await problemAtHand(name, [target], flags, WITHOUT_GENERATOR);
  if (!problem) throw noFormat(target);
  const searching = { ...options, seed: flags.seed, seconds: flags.time, signal: onInterrupt() };
  const { input, ...result } = await withProgress((onProgress) =>
    slowest(problem, target, { ...searching, onProgress }),
  );

  const { verdict, aimsAtLibrary } = result;
  // A later hunt tries it again only if it would fail it on that.
  const suffix =
    verdict === "unconfirmed" ? "-unconfirmed" : verdict === "pass" || aimsAtLibrary ? "-slowest" : "-slow";
  const saved = saveInput(place, { input, suffix });

  const replay =
    saved.state === "saved"
      ? commandLine("hunt", ...words, ...judgingWords(flags), "--input", saved.path)
      : undefined;
  process.exitCode = EXIT_STATUSES[result.conclusion];
  if (flags.json) sayJson({ ...result, saved, replay });
  else say(...drawSlowest({ ...result, input }, { saved, replay }));
}
