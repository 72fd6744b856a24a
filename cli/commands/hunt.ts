import { basename } from "node:path";
import { problems } from "../../catalog.js";
import { UserError } from "../../problems/errors.js";
import type { NamedRange } from "../../problems/format/narrow.js";
import { type HuntResult, hunt } from "../../stress/hunt/hunt.js";
import { type JudgingFlags, requireSeedForShard, type SearchFlags } from "../common-flags.js";
import { COULD_NOT_RUN, FOUND_SOMETHING, INTERRUPTED, onInterrupt } from "../exit.js";
import { answerBeside, savedInputs, savedSeeds } from "../files/counterexamples.js";
import { problemNamed } from "../files/problem-named.js";
import { readSource } from "../files/read-source.js";
import { asArgument, saveCounterexample } from "../files/replay.js";
import { drawFinding } from "../render/finding.js";
import { drawPass } from "../render/pass.js";
import { withProgress } from "../render/progress.js";
import { say, sayJson, warn } from "../render/terminal.js";
import { counted, fact } from "../render/text.js";

interface Flags extends SearchFlags, JudgingFlags {
  readonly time?: number;
  readonly shrinkTime?: number;
  readonly range?: Record<string, NamedRange>;
  readonly input?: string;
  readonly sanitize: boolean;
  readonly ref?: string;
  readonly gen?: string;
  readonly checker?: string;
  readonly validator?: string;
  readonly tolerance?: number;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  requireSeedForShard(flags);
  if (second === undefined) requireStandIn(first, flags);
  const problem = second === undefined ? undefined : problemNamed(first);
  const target = second ?? first;
  const options = {
    ...flags,
    seconds: flags.time,
    shrinkSeconds: flags.shrinkTime,
    ranges: flags.range,
    input: flags.input === undefined ? undefined : await readSource(flags.input),
    answer: flags.input === undefined ? undefined : answerBeside(flags.input),
    saved: problem && flags.seed === undefined ? savedInputs(problem.name) : [],
    savedSeeds: problem && flags.seed === undefined ? savedSeeds(problem.name) : [],
    limits: { seconds: flags.timeLimit, megabytes: flags.memoryLimit },
    reference: flags.ref,
    generator: flags.gen,
    signal: onInterrupt(),
    onNote: warn,
  };
  const result = await withProgress((onProgress) => hunt(problem, target, { ...options, onProgress }));

  const { counterexample } = result;
  const positionals = (second === undefined ? [first] : [first, second]).map(asArgument);
  const kept =
    counterexample &&
    saveCounterexample(problem?.name ?? basename(target), { ...result, counterexample }, [
      ...positionals,
      ...replayFlags(flags),
    ]);
  const found = result.verdict === "unconfirmed" ? COULD_NOT_RUN : FOUND_SOMETHING;
  process.exitCode = counterexample ? found : result.isInterrupted ? INTERRUPTED : 0;
  if (flags.json) return sayJson({ ...result, ...kept });

  const blocks =
    counterexample && kept
      ? drawFinding({ ...result, counterexample }, whereFound(result), kept, problem)
      : drawPass(result, flags.input !== undefined);
  say(...blocks.slice(0, -1), [blocks.at(-1), ...remarks(result)].filter(Boolean).join("\n"));
}

function whereFound({ source, verdict, cases, seed }: HuntResult): string {
  if (source === "input") return "on this input";
  if (verdict === "undefined-behaviour") return `in ${counted(cases, "case")} of seed ${seed}`;
  if (source === "generated") return `on case ${cases.toLocaleString("en")} of seed ${seed}`;
  return `on ${source === "sample" ? "a sample" : "a saved input"} (seed ${seed})`;
}

function remarks({ program, counterexample, warnings }: HuntResult): string[] {
  const built =
    program && counterexample && /\d/.test(program.builtAs) ? [fact("built as", program.builtAs)] : [];
  return [...built, ...warnings.map((warning) => fact("warning", warning))];
}

function requireStandIn(only: string, { gen, input, range }: Flags): void {
  if (Object.hasOwn(problems, only) || only.endsWith(".format")) {
    throw new UserError(`name a file or a solver to hunt in, as in: gridbench hunt ${only} mine.cpp`);
  }
  if (gen === undefined && input === undefined) {
    const names = Object.keys(problems).join(", ");
    throw new UserError(
      `name a problem (${names}) or a .format file before ${only}, or give a generator with --gen`,
    );
  }
  if (range) throw new UserError("--range narrows a format, and there is none");
}

/** All that decides a verdict. */
function replayFlags(flags: Flags): string[] {
  const { ref, checker, validator, tolerance, timeLimit, memoryLimit, range = {} } = flags;
  const valued = {
    ref,
    gen: flags.gen,
    checker,
    validator,
    tolerance,
    "time-limit": timeLimit,
    "memory-limit": memoryLimit,
    flags: flags.flags?.join(" "),
  };
  return [
    ...Object.entries(valued).flatMap(([flag, value]) =>
      value === undefined ? [] : [`--${flag}`, String(value)],
    ),
    ...Object.entries(range).flatMap(([name, { min, max }]) => ["--range", `${name}=${min}..${max}`]),
    ...(flags.sanitize ? [] : ["--no-sanitize"]),
  ];
}
