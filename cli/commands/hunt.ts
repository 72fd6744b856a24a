import { setFlagsFromString } from "node:v8";
import { UserError } from "../../foundation/errors.js";

import { answerBeside, savedSeeds } from "../../judge/folder/saved-tests.js";
import { isScript } from "../../judge/problem/modules.js";
import { type HuntResult, hunt } from "../../stress/hunt/hunt.js";
import { type HuntOptions, LAST_FAILURE, type SearchOptions } from "../../stress/hunt/options.js";
import { canAsk, type Hunted, settle } from "../ask-if-valid.js";
import { EXIT_STATUSES } from "../exit.js";
import { readSource } from "../files/read-source.js";
import { saveTimings, timingsBeside } from "../files/saved-timings.js";
import { nextStep } from "../last-failure.js";
import type { LoadedProblem } from "../load-problem.js";
import { type JudgingFlags, judgingWords, problemAtHand } from "../problem-at-hand.js";
import { drawWarnings } from "../render/conclusion.js";
import { drawCounterexample, drawEnd, drawExplanation, drawNext } from "../render/finding.js";
import { drawPass } from "../render/pass.js";
import { withProgress } from "../render/progress.js";
import {
  asWords,
  commandLine,
  mention,
  type SavedCounterexample,
  saveCounterexample,
  withReplay,
} from "../render/replay.js";
import { say, sayJson, verbosity, warn } from "../render/terminal.js";
import { block, counted, fact } from "../render/text.js";
import { runOrWatch } from "../watch.js";
import { type Aim, aimOf, noFormat } from "../wrong-guesses.js";

interface Flags extends SearchOptions, JudgingFlags {
  readonly time?: number;
  readonly shrinkTime?: number;
  readonly profile?: string;
  readonly input?: string;
  readonly solver?: string;
  readonly sanitize: boolean;
  readonly explain?: boolean;
  readonly watch?: boolean;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const aim = aimOf("hunt", first, second, flags.solver);
  // V8 would spend longer on optimising a grammar than a hunt does on parsing. A user's module may need it to.
  if (![first, aim.solution].some(isScript)) setFlagsFromString("--liftoff-only");
  let lastFailure: string | undefined;
  await runOrWatch(flags, [aim.problem, aim.solution], async (signal, alsoWatch) => {
    const load = (): Promise<LoadedProblem> =>
      problemAtHand(aim.problem, [aim.solution], flags, undefined, alsoWatch);
    const loaded = await load();
    const hunted = await huntOnce(aim, loaded, flags, { signal, lastFailure });
    lastFailure = hunted.result.counterexample?.input ?? lastFailure;
    if (flags.watch || flags.json || signal.aborted || !canAsk()) return;

    const invalidInput = await settle(aim, loaded, flags, hunted);
    if (invalidInput === undefined) return;
    say("\nLooking for a failing input that is more like the samples.\n");
    const other = await huntOnce(aim, await load(), flags, { signal, invalidInput });
    if (!signal.aborted && (await settle(aim, loaded, flags, other)) !== undefined)
      say(
        fact(
          "next",
          `run ${mention("new", "rule.py")}, and fill in the rules. A hunt then tries only valid inputs`,
        ),
      );
  });
}

async function huntOnce(
  aim: Aim,
  { problem, options: loaded, place, folder }: LoadedProblem,
  flags: Flags,
  control: Pick<HuntOptions, "signal" | "lastFailure" | "invalidInput">,
): Promise<Hunted> {
  if (!problem && loaded.generator === undefined && flags.input === undefined)
    throw noFormat(aim.solution, true);
  if (!problem && flags.range)
    throw new UserError(
      "--range narrows a value of the format, and there is no format here. Leave it out, or draft one with gridbench init",
    );

  const triesSaved = problem && flags.seed === undefined;
  const timed = [loaded.reference, aim.problem ?? folder?.format];
  const options = {
    ...flags,
    ...loaded,
    ...control,
    profile: flags.profile ?? (flags.input && timingsBeside(flags.input, timed)),
    seconds: flags.time,
    shrinkSeconds: flags.shrinkTime,
    input: flags.input === undefined ? undefined : await readSource(flags.input),
    answer: flags.input === undefined ? undefined : answerBeside(flags.input),
    defersSaved: !triesSaved,
    savedSeeds: triesSaved ? savedSeeds(place) : [],
  };
  let saved: SavedCounterexample | undefined;
  let partsShown = 0;
  const show = ({ counterexample, ...soFar }: HuntResult): void => {
    if (!counterexample) return;
    const finding = { ...soFar, counterexample };
    const isNew = !saved;
    saved ??= saveCounterexample(place, finding);
    if (flags.json) return;
    if (isNew) say(...drawCounterexample(finding, whereFound(finding), saved, problem));
    for (const part of drawExplanation(finding).slice(partsShown)) {
      say(part);
      partsShown++;
    }
  };
  const result = await withProgress((onProgress, interject) =>
    hunt(problem, aim.solution, {
      ...options,
      onProgress,
      onFinding: (soFar) => interject(() => show(soFar)),
      onKnownPass(names) {
        const last = names.includes(LAST_FAILURE) ? ", the last failure among them" : "";
        if (flags.watch)
          interject(() => warn(`it passes ${counted(names.length, "known test")}${last}. The hunt goes on`));
      },
    }),
  );

  const { counterexample } = result;
  const words = [
    ...aim.words,
    ...judgingWords(flags),
    ...(flags.sanitize ? [] : ["--no-sanitize"]),
    ...(flags.explain ? ["--explain"] : []),
  ];
  const path = saved?.saved.state === "saved" ? saved.saved.path : undefined;
  if (path && result.profile) saveTimings(path, result.profile, timed, place.root);
  // Saved inputs take part in the search, and a hunt with a seed has none.
  const isOfSeed =
    result.source === "generated" &&
    !(triesSaved && loaded.saved?.length) &&
    !control.lastFailure &&
    !control.invalidInput;
  const kept = saved && {
    ...withReplay(saved, words),
    next: path && nextStep(aim, flags, result, path, Boolean(problem && !loaded.generator)),
    again: isOfSeed ? commandLine("hunt", ...words, ...searchWords(result, flags)) : undefined,
  };
  process.exitCode = EXIT_STATUSES[result.conclusion];
  if (flags.json) sayJson({ ...result, ...kept });
  else if (counterexample && kept) {
    const end = block([
      drawEnd(
        {
          ...result,
          counterexample,
          isUnexplained: flags.explain === false || result.isInterrupted || result.warnings.length > 0,
        },
        problem,
      ),
      ...remarks(result),
      drawNext(kept),
    ]);
    if (end) say(end);
  } else {
    const [summary, facts] = drawPass(result, flags.input !== undefined);
    say(summary, block([facts, ...remarks(result)]));
  }
  return { result, saved };
}

/** It goes as far as the failing case, however long that takes. */
function searchWords({ seed, cases, profile }: HuntResult, { shard, shrinkTime }: Flags): string[] {
  const part = shard && `${shard.index}/${shard.count}`;
  return asWords({
    seed,
    cases: cases * (shard?.count ?? 1),
    shard: part,
    "shrink-time": shrinkTime,
    profile: profile ?? undefined,
  });
}

function whereFound({ source, verdict, cases, seed }: HuntResult): string {
  if (source === "input") return "on this input";
  if (verdict === "undefined-behaviour") return `in a hunt of ${counted(cases, "case")} with seed ${seed}`;
  if (source === "generated") return `on case ${cases.toLocaleString("en")} of seed ${seed}`;
  return `on ${source === "sample" ? "a sample" : "a saved input"} (seed ${seed})`;
}

function remarks({ program, counterexample, warnings }: HuntResult): (string | false | null | undefined)[] {
  return [
    verbosity.isVerbose &&
      program &&
      counterexample &&
      /\d/.test(program.builtAs) &&
      fact("built as", program.builtAs),
    ...drawWarnings(warnings),
  ];
}
