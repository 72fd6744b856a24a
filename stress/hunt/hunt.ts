import { isDeepStrictEqual } from "node:util";
import { hasFields } from "../../format/model.js";
import { narrow } from "../../format/narrow.js";
import { requireWithinByteLimit } from "../../format/volume.js";
import { UserError } from "../../foundation/errors.js";
import { isSameFile } from "../../foundation/files.js";
import { type Conclusion, conclude } from "../../judge/conclusion.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import { tryGenerator } from "../../judge/helper-trials.js";
import { gapsOf, isReplay, type Jury } from "../../judge/jury.js";
import { requireNoneRefused } from "../../judge/known-tests.js";
import { programOf, withJury } from "../../judge/open.js";
import type { Problem } from "../../judge/problem/problem.js";
import { requireProblem } from "../../judge/problem/validation.js";
import type { Usage } from "../../judge/programs/program-runner.js";
import type { Solution } from "../../judge/programs/solution.js";
import type { Limits } from "../../judge/statement.js";
import type { Explanation } from "../explain/explain.js";
import { huntingOf } from "../hunting.js";
import type { InputStatistics } from "../input-statistics.js";
import { findFailure } from "../search/find-failure.js";
import type { Draw } from "../search/strategies.js";
import { caveatsOf, requireSomethingTested, reservationsOf } from "./caveats.js";
import { type Counterexample, described, explainingFailed, type Finding, investigate } from "./finding.js";
import { type HuntOptions, type HuntSettings, resolveOptions } from "./options.js";
import { findUnrun, type Traced } from "./unrun.js";
import { avoiding } from "./within-constraints.js";

interface Findings extends Omit<Finding, "counterexample"> {
  readonly counterexample: Counterexample | null;
}

export interface HuntResult extends Findings, Traced {
  /** The inputs tried, not counting shrinking. */
  readonly cases: number;
  /** How many of their answers were compared with the right ones. Null when one failed. */
  readonly compared: number | null;
  /** Every valid input was tried, and each answer was compared with the right one. */
  readonly isExhaustive: boolean;
  /** Where it is inconclusive, a warning says why. */
  readonly conclusion: Conclusion;
  /** The conclusion is `passed`. */
  readonly isEarned: boolean;
  /** Where the failing input came from, and the strategy that made it. Null on a pass. */
  readonly source: Draw["source"] | null;
  readonly strategy: string | null;
  readonly seed: number;
  /** The timings that it went by. With the seed, it gives the same hunt again. Null where it needed none. */
  readonly profile: string | null;
  /** Spent searching. */
  readonly seconds: number;
  readonly coverage: InputStatistics;
  readonly limits: Limits;
  /** Null unless the target is a program. */
  readonly program: Usage | null;
  /** What the format admits that it leaves out. A counterexample may break one of these. */
  readonly notStated: readonly string[];
  readonly isInterrupted: boolean;
}

export type Target<Input, Answer> = string | ((input: NoInfer<Input>) => NoInfer<Answer>);

export interface Streaming {
  /** Hears of the result so far: as soon as the counterexample is shrunk, and again with each part of its explanation. */
  onFinding?(soFar: HuntResult): void;
}

/**
 * Finds, shrinks and explains a counterexample. The target is a function, the name of one of the problem's
 * solvers, or the path of a module or a program. The problem may be left out when `options.generator` stands in for it.
 */
export async function hunt<Input, Answer>(
  problem: Problem<Input, Answer> | undefined,
  target: Target<Input, Answer>,
  options: HuntOptions & Streaming = {},
): Promise<HuntResult> {
  if (problem !== undefined) requireProblem(problem);
  if (problem && typeof target === "function") {
    const name = `${target.name || "anonymous"}()`;
    const solvers = { ...problem.solvers, [name]: { summary: name, solve: target } };
    return hunt({ ...problem, solvers }, name, options);
  }
  if (typeof target !== "string")
    throw new UserError(
      "the target must be a solver's name or a function of the problem's input, or the path of a module or a program",
    );
  const settings = resolveOptions(options);
  const { generator, input, ranges = {}, checker, flags, reference } = settings;
  if (!generator && input === undefined) {
    if (!problem || !hasFields(problem.format))
      throw new UserError("a hunt needs a problem, a format or a generator");
    requireWithinByteLimit(narrow(problem.judgeFormat, ranges));
  }
  if (!checker && !flags?.length && isSameFile(target, reference))
    throw new UserError(
      `${target} is both the solution and its own brute force, so the two could never differ. Name another program with --ref`,
    );
  return withJury(problem, target, settings, (jury, runner) => huntBefore(jury, runner, settings));
}

/** The same, before a jury that is open already. */
export async function huntBefore(
  opened: Jury,
  target: Solution,
  settings: HuntSettings & Streaming,
): Promise<HuntResult> {
  const { seed, signal, shard, lastFailure, invalidInput } = settings;
  const { jury, rules } =
    invalidInput === undefined ? { jury: opened, rules: undefined } : avoiding(opened, invalidInput);
  requireNoneRefused(jury.tests);
  const hunting = await huntingOf(jury, target, settings.profile, settings.seconds);
  const program = programOf(target);
  const unseeded = isReplay(jury) ? undefined : await tryGenerator(jury);
  // A saved input may have been shrunk past a rule that only the generator knows.
  const tests = jury.tests
    .filter(({ source, refusal }) => !refusal && (source !== "saved" || jury.validity !== "generator"))
    .sort((a, b) => Number(b.input.text === lastFailure) - Number(a.input.text === lastFailure));
  const start = performance.now();
  const searched = await findFailure(hunting, { ...settings, tests });
  const seconds = (performance.now() - start) / 1000;
  const { hit, slow, trials } = searched;
  const { statistics } = trials;
  const failure = hit ?? trials.setAside;
  const isPass = !failure && !signal?.aborted;
  if (isPass) await requireSomethingTested(jury, trials);

  const { conclusion, reasons } = await conclude({
    jury,
    solutions: [target],
    scorecard: failure ? trials.scorecard.add(failure.judgement) : trials.scorecard,
    claim: isReplay(jury) ? "tests" : "answers",
    tried: tests,
    reservations: [...reservationsOf(jury, searched), rules && { kind: "near-samples", rules }],
    signal,
  });
  const hasTriedAll =
    isPass &&
    searched.hasEnumerated &&
    statistics.unchecked === statistics.declined &&
    (shard?.count ?? 1) === 1 &&
    !jury.shells.hasForkDiffered;
  const isNarrowed = !isDeepStrictEqual(jury.format?.ranges, jury.problem?.judgeFormat.ranges);
  const usage = program?.usage ?? null;
  const overruns = trials.overruns.filter((position) => hit && position < hit.cases).length;
  const warnings = describeWarnings([
    unseeded,
    // The caveats have the reason for that.
    ...reasons.filter(({ kind }) => kind !== "nothing-compared" || statistics.unchecked === 0),
    ...(program?.notes ?? []),
    ...(hit || failure?.judgement.doubt || rules ? [] : caveatsOf(hunting, searched)),
    hasTriedAll && isNarrowed && { kind: "narrowed" },
    overruns > 0 && { kind: "cases-cut", count: overruns },
    slow && { kind: "also-slow", cases: slow.cases },
  ]);
  const resultOf = (finding: Findings, traced: Traced = { unrun: [], traced: 0 }): HuntResult => ({
    ...finding,
    ...traced,
    // Shrinking may settle a doubt, or raise one.
    conclusion: failure ? (finding.verdict === "unconfirmed" ? "unconfirmed" : "failed") : conclusion,
    isEarned: conclusion === "passed",
    // The search has gone on past a sanitizer's report, and found every answer right.
    cases: Math.max(failure?.cases ?? 0, failure && !failure.judgement.reportedAt ? 0 : statistics.cases),
    compared: hit ? null : statistics.cases - statistics.unchecked,
    isExhaustive: Boolean(hasTriedAll) && !isNarrowed,
    source: failure?.draw.source ?? null,
    strategy: failure?.draw.strategy ?? null,
    seed,
    profile: hunting.profile.text || null,
    seconds,
    coverage: statistics,
    limits: jury.limits,
    program: usage,
    notStated: gapsOf(jury).flatMap(({ kind, text }) => (kind === "checker" ? [] : text)),
    warnings: [...warnings, ...finding.warnings],
    isInterrupted: Boolean(signal?.aborted),
  });

  const onFinding = (soFar: Finding): void => settings.onFinding?.(resultOf(soFar));
  if (failure) return resultOf(await investigate(hunting, failure, { ...settings, onFinding }));
  const isTraced = !isReplay(jury) && settings.explain !== false;
  const explanation: Explanation = { suspects: [], warnings: [] };
  const warn = (error: unknown): undefined => void explanation.warnings.push(explainingFailed(error, signal));
  const traced = isTraced ? await findUnrun(target, trials.inputs, seconds).catch(warn) : undefined;
  const nothing = { counterexample: null, smaller: null, doubt: null, verdictIfValid: null };
  return resultOf({ verdict: "pass", ...nothing, ...described(explanation) }, traced);
}
