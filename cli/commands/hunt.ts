import { basename } from "node:path";
import { isSolverModule, withSolverModule } from "../../bench/measure/solver-module.js";
import type { NamedRange } from "../../format/narrow.js";
import { UserError } from "../../foundation/errors.js";
import { type HuntResult, hunt } from "../../stress/hunt/hunt.js";
import type { HuntOptions } from "../../stress/hunt/options.js";
import type { Problem } from "../../stress/problem.js";
import { type JudgingFlags, requireSeedForShard, type SearchFlags } from "../common-flags.js";
import { COULD_NOT_RUN, FOUND_SOMETHING, INTERRUPTED } from "../exit.js";
import { answerBeside, savedInputs, savedSeeds } from "../files/counterexamples.js";
import { problemAtHand } from "../files/problem-at-hand.js";
import type { Helpers } from "../files/problem-folder.js";
import { readSource } from "../files/read-source.js";
import { asArgument, asWords, type SavedCounterexample, saveCounterexample } from "../files/replay.js";
import { drawFinding, drawNotStated } from "../render/finding.js";
import { drawPass } from "../render/pass.js";
import { withProgress } from "../render/progress.js";
import { say, sayJson, warn } from "../render/terminal.js";
import { counted, fact } from "../render/text.js";
import { runOrWatch } from "../watch.js";
import { noFormat, requireProblemThenProgram } from "../wrong-guesses.js";

interface Flags extends SearchFlags, JudgingFlags, Helpers {
  readonly time?: number;
  readonly shrinkTime?: number;
  readonly range?: Record<string, NamedRange>;
  readonly input?: string;
  readonly solver?: string;
  readonly sanitize: boolean;
  readonly explain: boolean;
  readonly tolerance?: number;
  readonly watch?: boolean;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  requireSeedForShard(flags);
  if (flags.solver === undefined) requireProblemThenProgram("hunt", first, second);
  else if (second !== undefined || flags.watch || !isSolverModule(flags.solver))
    throw new UserError(
      "--solver takes a JavaScript or TypeScript module in the place of a target, and no --watch",
    );
  const last = flags.solver ?? second;
  const [name, target] = last === undefined ? [undefined, first] : [first, last];
  let lastFailure: string | undefined;
  await runOrWatch(
    flags.watch,
    [name, target, flags.ref, flags.checker, flags.validator, flags.interactor],
    async (signal) => {
      lastFailure = (await huntOnce(name, target, flags, { signal, lastFailure })) ?? lastFailure;
    },
  );
}

/** Gives the counterexample. */
async function huntOnce(
  name: string | undefined,
  target: string,
  flags: Flags,
  control: Pick<HuntOptions, "signal" | "lastFailure">,
): Promise<string | undefined> {
  const { problem, samples, helpers, place } = problemAtHand(name, [target], flags);
  if (!problem) requireStandIn(target, { ...flags, ...helpers });
  const options = {
    ...flags,
    ...helpers,
    ...control,
    samples,
    seconds: flags.time,
    shrinkSeconds: flags.shrinkTime,
    ranges: flags.range,
    input: flags.input === undefined ? undefined : await readSource(flags.input),
    answer: flags.input === undefined ? undefined : answerBeside(flags.input),
    saved: problem && flags.seed === undefined ? savedInputs(place) : [],
    savedSeeds: problem && flags.seed === undefined ? savedSeeds(place) : [],
    limits: { seconds: flags.timeLimit, megabytes: flags.memoryLimit },
    reference: helpers.ref,
    generator: helpers.gen,
    onNote: warn,
  };
  const [hunted, subject] =
    problem && flags.solver ? [await withSolverModule(problem, target), basename(target)] : [problem, target];
  const result = await withProgress((onProgress) => hunt(hunted, subject, { ...options, onProgress }));

  const { counterexample } = result;
  const positionals = [name, flags.solver ? undefined : target]
    .filter((word) => word !== undefined)
    .map(asArgument);
  const kept =
    counterexample &&
    saveCounterexample(place, { ...result, counterexample }, [...positionals, ...replayFlags(flags)]);
  const found = result.verdict === "unconfirmed" ? COULD_NOT_RUN : FOUND_SOMETHING;
  process.exitCode = counterexample ? found : result.isInterrupted ? INTERRUPTED : 0;
  if (flags.json) sayJson({ ...result, ...kept });
  else draw(result, kept, problem, { ...flags, target });
  return counterexample?.input;
}

function draw(
  result: HuntResult,
  kept: SavedCounterexample | null,
  problem: Problem | undefined,
  { input, explain, target }: Flags & { target: string },
): void {
  const { counterexample } = result;

  const blocks =
    counterexample && kept
      ? drawFinding({ ...result, counterexample, skipsProbes: !explain }, whereFound(result), kept, problem)
      : drawPass(result, input !== undefined);
  say(...blocks.slice(0, -1), [blocks.at(-1), ...remarks(result, target)].filter(Boolean).join("\n"));
}

function whereFound({ source, verdict, cases, seed }: HuntResult): string {
  if (source === "input") return "on this input";
  if (verdict === "undefined-behaviour") return `in a hunt of ${counted(cases, "case")} with seed ${seed}`;
  if (source === "generated") return `on case ${cases.toLocaleString("en")} of seed ${seed}`;
  return `on ${source === "sample" ? "a sample" : "a saved input"} (seed ${seed})`;
}

const PYPY_HINT = "it ran under CPython. If you submit to PyPy, make its first line `#!/usr/bin/env pypy3`";

function remarks(
  { verdict, program, counterexample, warnings, notStated, source }: HuntResult,
  target: string,
): string[] {
  const built =
    program && counterexample && /\d/.test(program.builtAs) ? [fact("built as", program.builtAs)] : [];
  const doubts = counterexample && notStated.length > 0 && source !== "input" ? drawNotStated(notStated) : [];
  const hints = [
    verdict === "time-limit" && program?.builtAs === "Python" && PYPY_HINT,
    program &&
      counterexample?.actual === "" &&
      isSolverModule(target) &&
      `if it is a module that exports solve, name it as --solver ${asArgument(target)}`,
  ].flatMap((hint) => (hint ? fact("hint", hint) : []));
  return [...doubts, ...hints, ...built, ...warnings.map((warning) => fact("warning", warning))];
}

function requireStandIn(only: string, { gen, input, range }: Flags): void {
  if (gen === undefined && input === undefined) throw noFormat(only, ", or give a generator with --gen");
  if (range) throw new UserError("--range narrows a format, and there is none");
}

/** All that decides a verdict. */
function replayFlags(flags: Flags): string[] {
  const { ref, checker, validator, tolerance, timeLimit, memoryLimit, range = {} } = flags;
  const valued = {
    solver: flags.solver,
    ref,
    gen: flags.gen,
    checker,
    validator,
    interactor: flags.interactor,
    tolerance,
    "time-limit": timeLimit,
    "memory-limit": memoryLimit,
    flags: flags.flags?.join(" "),
  };
  return [
    ...asWords(valued),
    ...Object.entries(range).flatMap(([name, { min, max }]) => ["--range", `${name}=${min}..${max}`]),
    ...(flags.sanitize ? [] : ["--no-sanitize"]),
  ];
}
