import { CHECKER_NEEDED } from "../../format/model.js";
import { narrow } from "../../format/narrow.js";
import { requireWithinByteLimit } from "../../format/volume.js";
import { unlessInterrupted } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import type { Limits } from "../../problems/statement.js";
import { type Explanation, NO_EXPLANATION } from "../explain/explain.js";
import { findUnrun, type Traced } from "../explain/where/unrun.js";
import type { Verdict } from "../judge/judge.js";
import { type Report, TIME_ALLOWANCE } from "../judge/runner.js";
import type { Problem } from "../problem.js";
import type { Usage } from "../programs/program-runner.js";
import type { Source } from "../search/case-source.js";
import type { Coverage } from "../search/coverage.js";
import { type Failure, findFailure } from "../search/find-failure.js";
import { habitsOf } from "../shrink/generator-habits.js";
import { requireProblem } from "../validation.js";
import { requireTargetAtFault } from "./blame.js";
import { caveatsOf, isExhaustive, requireSomethingTested } from "./caveats.js";
import { type Counterexample, type Investigation, investigate } from "./finding.js";
import { tryChecker, trySamples } from "./helper-trials.js";
import { type HuntOptions, resolveOptions, type Settings } from "./options.js";
import { type HuntSetup, setUpHunt } from "./setup.js";

/** With no format to shrink by, this many more inputs are drawn in the hope of a smaller failure. */
const ALTERNATIVES = 200;
/** Each costs a run of the generator, so an explanation cannot draw as many as it would from a format. */
const SURVEYED_OF_A_GENERATOR = 400;

export interface HuntResult extends Explanation, Traced {
  readonly verdict: Verdict;
  /** The inputs tried, not counting shrinking. */
  readonly cases: number;
  /** How many of their answers were compared with the right ones. Null when one failed. */
  readonly compared: number | null;
  /** Every valid input was tried, and each answer was compared with the right one. */
  readonly isExhaustive: boolean;
  /** Where the failing input came from. Null on a pass. */
  readonly source: Source | null;
  readonly seed: number;
  /** Spent searching. */
  readonly seconds: number;
  readonly counterexample: Counterexample | null;

  /** What the sanitizers said about the counterexample. */
  readonly sanitizer: Report[];
  readonly coverage: Coverage;
  readonly limits: Limits;
  /** Null unless the target is a program. */
  readonly program: Usage | null;
  /** What was left unchecked, and what came close to a limit. */
  readonly warnings: string[];
  /** What the format admits that it leaves out. A counterexample may break one of these. */
  readonly notStated: readonly string[];
  readonly isInterrupted: boolean;
}

/**
 * Finds, shrinks and explains a counterexample. The target is the name of one of the problem's
 * solvers, or a file. The problem may be left out when `options.generator` stands in for it.
 */
export async function hunt(
  problem: Problem | undefined,
  target: string,
  options: HuntOptions = {},
): Promise<HuntResult> {
  if (problem !== undefined) requireProblem(problem);
  if (typeof target !== "string")
    throw new UserError("the target must be a solver's name or a program's path");
  const settings = resolveOptions(options);
  const { seed, signal } = settings;
  requireSomeCases(problem, settings);
  settings.onProgress?.({ phase: "building" });
  const setup = await setUpHunt(problem, target, settings);
  try {
    const { source, limits, program } = setup;
    if (!source.isReplay) await trySamples(setup, settings.samples);
    await source.testGenerator();
    await tryChecker(setup);
    const start = performance.now();
    const searched = await findFailure(setup, settings);
    const { hit, reported, coverage } = searched;
    const seconds = (performance.now() - start) / 1000;
    const failure = hit ?? reported;
    if (!failure && !signal?.aborted) await requireSomethingTested(setup, coverage);

    const summary = {
      cases: hit?.cases ?? coverage.cases,
      source: failure?.source ?? null,
      isExhaustive: !failure && !signal?.aborted && isExhaustive(setup, coverage, settings.budget),
      seed,
      seconds,
      coverage,
      limits,
      notStated: (problem?.format.notStated ?? []).filter(
        (line) => !(settings.checker && line.startsWith(CHECKER_NEEDED)),
      ),
      program: program?.usage ?? null,
      compared: hit ? null : coverage.cases - coverage.unchecked,
      warnings: [
        ...source.notes,
        ...(program?.notes ?? []),
        ...(hit ? [] : caveatsOf(setup, searched)),
        ...(searched.slow && searched.slow !== hit
          ? [`it also took over twice the time limit, on case ${searched.slow.cases}`]
          : []),
      ],
    };
    const finding =
      failure &&
      (await investigate(problem, await investigationOf(setup, failure), failure.judgement, settings));
    const traced =
      failure || source.isReplay || !settings.explain
        ? undefined
        : await unlessInterrupted(signal, () => findUnrun(setup.judge.target, searched.inputs, seconds));
    return {
      ...(finding ?? nothingFound()),
      ...summary,
      ...(traced ?? { unrun: [], traced: 0 }),
      isInterrupted: Boolean(signal?.aborted),
    };
  } finally {
    setup.shells.close();
  }
}

function requireSomeCases(problem: Problem | undefined, { generator, input, ranges }: Settings): void {
  if (generator || input !== undefined) return;
  if (!problem) throw new UserError("a hunt needs a problem, a format or a generator");
  requireWithinByteLimit(narrow(problem.judgeFormat, ranges));
}

async function investigationOf(setup: HuntSetup, { judgement: found }: Failure): Promise<Investigation> {
  const { format, judge, source } = setup;
  const investigation: Investigation = {
    format,
    judge,
    seconds: TIME_ALLOWANCE * setup.limits.seconds,
    constants: source.formatCases?.constants,
    learner: source.isReplay ? undefined : source.formatCases?.learner,
    alternatives: source.isReplay ? undefined : () => source.trialInputs(ALTERNATIVES),
    onDifference: () => setup.shells.stopWarmRuns(),
    requireTargetAtFault: (failure) => requireTargetAtFault(setup, failure),
  };
  if (source.knowsRules || !format) return investigation;

  const inputs = [found.input];
  for await (const input of source.trialInputs()) inputs.push(input);
  const habits = habitsOf(
    format,
    inputs.flatMap(({ table }) => table ?? []),
  );
  const restricted = judge.restrictedTo(({ table }) => table !== undefined && habits.holdIn(table));
  return {
    ...investigation,
    format: habits.format,
    judge: restricted,
    convictsByOriginal: true,
    generated: source.trialInputs(SURVEYED_OF_A_GENERATOR),
  };
}

function nothingFound(): Pick<HuntResult, "verdict" | "counterexample" | "sanitizer"> & Explanation {
  return { verdict: "pass", counterexample: null, ...NO_EXPLANATION, sanitizer: [] };
}
