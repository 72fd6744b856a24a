import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { UserError } from "../../foundation/errors.js";
import type { LoadedProblem } from "../../judge/folder/load-problem.js";
import { answerBeside, savedSeeds, savedTests } from "../../judge/folder/saved-tests.js";
import { isSolverModule, withSolverModule } from "../../judge/problem/modules.js";
import { type HuntResult, hunt } from "../../stress/hunt/hunt.js";
import { type HuntOptions, LAST_FAILURE, type SearchOptions } from "../../stress/hunt/options.js";
import { exitStatusOf } from "../exit.js";
import { readSource } from "../files/read-source.js";
import { filesOf, type JudgingFlags, judgingWords, problemAtHand } from "../problem-at-hand.js";
import { drawCounterexample, drawEnd, drawExplanation } from "../render/finding.js";
import { drawPass } from "../render/pass.js";
import { withProgress } from "../render/progress.js";
import {
  asArguments,
  asWords,
  commandLine,
  type SavedCounterexample,
  saveCounterexample,
  withReplay,
} from "../render/replay.js";
import { say, sayJson, verbosity, warn } from "../render/terminal.js";
import { block, counted, fact } from "../render/text.js";
import { runOrWatch } from "../watch.js";
import { noFormat, requireProblemThenProgram } from "../wrong-guesses.js";

interface Flags extends SearchOptions, JudgingFlags {
  readonly time?: number;
  readonly shrinkTime?: number;
  readonly profile?: string;
  readonly input?: string;
  readonly solver?: string;
  readonly sanitize: boolean;
  readonly explain: boolean;
  readonly watch?: boolean;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  if (flags.solver === undefined) requireProblemThenProgram("hunt", first, second);
  else if (second !== undefined || flags.watch || !isSolverModule(flags.solver))
    throw new UserError(
      "--solver takes a JavaScript or TypeScript module in the place of a target, and no --watch",
    );
  const last = flags.solver ?? second;
  const [name, target] = last === undefined ? [undefined, first] : [first, last];
  // V8 would spend longer on optimising a grammar than a hunt does on parsing. A user's module may need it to.
  if (!flags.solver) setFlagsFromString("--liftoff-only");
  let lastFailure: string | undefined;
  await runOrWatch(flags, [name, target], async (signal, alsoWatch) => {
    const loaded = await problemAtHand(name, [target], flags);
    alsoWatch?.(filesOf(loaded));
    lastFailure =
      (await huntOnce(name, target, loaded, flags, { signal, lastFailure, onDependencies: alsoWatch })) ??
      lastFailure;
  });
}

/** Gives the counterexample. */
async function huntOnce(
  name: string | undefined,
  target: string,
  { problem, options: loaded, place }: LoadedProblem,
  flags: Flags,
  control: Pick<HuntOptions, "signal" | "lastFailure" | "onDependencies">,
): Promise<string | undefined> {
  if (!problem && loaded.generator === undefined && flags.input === undefined)
    throw noFormat(target, ", or give a generator with --gen");
  if (!problem && flags.range) throw new UserError("--range narrows a format, and there is none");
  const triesSaved = problem && flags.seed === undefined;
  const options = {
    ...flags,
    ...loaded,
    ...control,
    seconds: flags.time,
    shrinkSeconds: flags.shrinkTime,
    input: flags.input === undefined ? undefined : await readSource(flags.input),
    answer: flags.input === undefined ? undefined : answerBeside(flags.input),
    saved: triesSaved ? savedTests(place) : [],
    savedSeeds: triesSaved ? savedSeeds(place) : [],
    onNote: warn,
  };
  const [hunted, subject] =
    problem && flags.solver ? [await withSolverModule(problem, target), basename(target)] : [problem, target];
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
    hunt(hunted, subject, {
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
    ...asArguments(name, flags.solver ? undefined : target),
    ...asWords({ solver: flags.solver }),
    ...judgingWords(flags),
    ...(flags.sanitize ? [] : ["--no-sanitize"]),
    ...asWords({ profile: result.profile ?? undefined }),
  ];
  // Saved inputs take part in the search, and a hunt with a seed has none.
  const isOfSeed =
    result.source === "generated" &&
    options.saved.length + options.savedSeeds.length === 0 &&
    !control.lastFailure;
  const kept = saved && {
    ...withReplay(saved, words),
    again: isOfSeed ? commandLine("hunt", ...words, ...searchWords(result, flags)) : undefined,
  };
  process.exitCode = exitStatusOf(result.verdict, result.isInterrupted);
  if (flags.json) sayJson({ ...result, ...kept });
  else if (counterexample && kept) {
    const end = block([
      drawEnd(
        {
          ...result,
          counterexample,
          skipsProbes: !flags.explain || result.isInterrupted || result.warnings.length > 0,
        },
        kept,
        problem,
      ),
      ...remarks(result, target),
    ]);
    if (end) say(end);
  } else {
    const [headline, facts] = drawPass(result, flags.input !== undefined);
    say(headline, block([facts, ...remarks(result, target)]));
  }
  return counterexample?.input;
}

/** It goes as far as the failing case, however long that takes. */
function searchWords({ seed, cases }: HuntResult, { shard, shrinkTime }: Flags): string[] {
  const part = shard && `${shard.index}/${shard.count}`;
  return asWords({ seed, cases: cases * (shard?.count ?? 1), shard: part, "shrink-time": shrinkTime });
}

function whereFound({ source, verdict, cases, seed }: HuntResult): string {
  if (source === "input") return "on this input";
  if (verdict === "undefined-behaviour") return `in a hunt of ${counted(cases, "case")} with seed ${seed}`;
  if (source === "generated") return `on case ${cases.toLocaleString("en")} of seed ${seed}`;
  return `on ${source === "sample" ? "a sample" : "a saved input"} (seed ${seed})`;
}

function remarks({ verdict, program, counterexample, warnings }: HuntResult, target: string): string[] {
  const built =
    verbosity.isVerbose && program && counterexample && /\d/.test(program.builtAs)
      ? [fact("built as", program.builtAs)]
      : [];

  const hints = [
    verdict === "time-limit" && program?.speedHint,
    program &&
      counterexample?.actual === "" &&
      isSolverModule(target) &&
      `if it is a module that exports solve, name it as --solver ${asArguments(target)[0]}`,
  ].flatMap((hint) => (hint ? fact("hint", hint) : []));
  return [...hints, ...built, ...warnings.map((warning) => fact("warning", warning))];
}
