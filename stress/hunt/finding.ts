/** The second part of a hunt: shrinks a failure, has it explained, and puts that into words. */

import { unlessInterrupted } from "../../foundation/control.js";
import { describeCase } from "../../generators/case.js";
import { firstDifference } from "../../judge/compare.js";
import { type CauseText, describeCause } from "../../judge/findings/causes.js";
import { describeDoubt } from "../../judge/findings/doubts.js";
import { describeEvidence } from "../../judge/findings/evidence.js";
import { describeWarnings, type Warning } from "../../judge/findings/warnings.js";
import { BrokenHelper, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { differenceOf, isLimit, type Judgement, type Verdict } from "../../judge/judge.js";
import { doubtOf } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import { type NaiveCost, naiveCost } from "../../judge/problem/naive-budget.js";
import { runSolver } from "../../judge/problem/solver-runner.js";
import type { Report } from "../../judge/programs/solution.js";
import { TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import { type RunRecord, recordOf } from "../../judge/run-record.js";
import { type Explanation, explain } from "../explain/explain.js";
import { findFailingTest } from "../failing-test.js";
import type { Suspect } from "../fixes/suggest.js";
import type { Hunting } from "../hunting.js";
import type { Draw } from "../search/strategies.js";
import { minimise, type ShrinkOptions } from "../shrink/minimise.js";
import { describePlain } from "../shrink/plain-content.js";
import { ruleOutOthers } from "./blame.js";
import { type Held, withinConstraints } from "./within-constraints.js";

export interface Counterexample extends RunRecord {
  readonly size: string;
  readonly sizeBeforeShrinking: string;
  /** It is not the input on which the failure was found, though it may be of the same size. */
  readonly isShrunk: boolean;
  /** False when shrinking was stopped with candidates left to try. */
  readonly isFullyShrunk: boolean;
  /** Where it is large and each name has one value throughout: what those are. Its size is then what matters. */
  readonly plainContent: string | null;
  /** Why `naive` did not confirm the expected answer, where there is a `naive` and it did not. */
  readonly naiveSkipped: string | null;
  /** Nothing but the user's word, in giving it, shows that it is valid. */
  readonly isVouchedFor: boolean;
  /** The seed for which the user's generator printed it. */
  readonly generatorSeed: number | null;
}

export interface Finding {
  readonly verdict: Verdict;
  readonly counterexample: Counterexample;
  /** Where the counterexample was given, a smaller input that fails too, but may not be valid. The explanation is of this one. */
  readonly smaller: RunRecord | null;
  /** Why the verdict is `unconfirmed`, and what would settle it. */
  readonly doubt: string | null;
  /** Where the only doubt is a rule that the format does not check. */
  readonly verdictIfValid: Verdict | null;
  /** Null when no cause is confirmed. */
  readonly cause: CauseText | null;
  /** The rule is in the `where` notation, and is null where the program is wrong on nearly everything. */
  readonly when: { readonly rule: string | null; readonly evidence: string } | null;
  /** The way in which every wrong answer is wrong. */
  readonly how: string | null;
  /** At most three: suggested fixes. */
  readonly suspects: (Omit<Suspect, "evidence"> & { readonly evidence: string })[];
  /** The names of the format that the cause and the rule speak of. */
  readonly names: string[];
  /** What the sanitizers said about the counterexample. */
  readonly sanitizer: {
    readonly where: string;
    readonly message: string;
    readonly isFatal: boolean;
    readonly isCause: boolean;
  }[];
  readonly warnings: string[];
}

export async function investigate(
  hunting: Hunting,
  { judgement: original, draw }: { judgement: Judgement; draw?: Draw },
  options: ShrinkOptions & { readonly explain?: boolean; onFinding?(soFar: Finding): void },
): Promise<Finding> {
  const { jury, target } = hunting;
  const { signal, onProgress, onFinding = () => {}, explain: explains = true } = options;
  if (original.outcome.hashSeed) programOf(target)?.reseed(original.outcome.hashSeed);
  const context: Held =
    (await unlessInterrupted(signal, () => withinConstraints(hunting, original.input))) ?? hunting;
  onProgress?.({ phase: "shrinking" });

  const shrinking = { ...context, jury: context.shrinking ?? context.jury };
  const { best, isComplete, overruns } = await minimise(shrinking, original, options);
  const isKept = Boolean(best.doubt) && !original.doubt;
  await unlessInterrupted(signal, () => ruleOutOthers(hunting, isKept ? original : best));

  // A brute force may crash on an input that it was never meant for.
  const mayCrash = best.doubt || original.input.isBeyondReference;
  const { text, table, answer } = best.input;
  const ask = async (): Promise<Buffer | undefined> =>
    jury.reference?.output({ text, table, isOrdinary: true }, TIME_ALLOWANCE * jury.limits.seconds);
  const expected =
    best.expected ??
    answer ??
    (await unlessInterrupted(signal, mayCrash ? () => unlessHelperBreaks(ask) : ask));
  const shrunk = { ...best, expected };
  const whole = isKept ? original : shrunk;
  const isShrunk = ({ input }: Judgement): boolean => input.text !== original.input.text;
  // One test of a given input is as valid as all of it, and needs no reference.
  const alone =
    !isShrunk(whole) && !original.doubt && original.input.isGiven
      ? await unlessInterrupted(signal, () => findFailingTest(jury, target, original))
      : undefined;
  const shown = alone && !alone.place.isRightAlone ? alone.judgement : whole;
  const naive = confirmWithNaive(hunting, shown);
  const counterexample = {
    ...recordOf(shown),
    size: describeCase(jury.format, shown.input),
    sizeBeforeShrinking: describeCase(jury.format, original.input),
    isShrunk: isShrunk(shown),
    isFullyShrunk: isComplete,
    plainContent: describePlain(jury.format, shown.input) ?? null,
    naiveSkipped: naive?.state === "skipped" ? naive.reason : null,
    isVouchedFor:
      !shown.doubt && doubtOf(jury, { text: shown.input.text }, Boolean(shown.expected)) !== undefined,
    generatorSeed: (isShrunk(shown) ? undefined : draw?.seed) ?? null,
  };
  const lacksReference = Boolean(jury.format && !jury.reference && differenceOf(shown) && !shown.doubt);
  let reports: Report[] = [];
  const explanation: Explanation = {
    suspects: [],
    warnings: [
      overruns > 0 && { kind: "shrinking-cut", count: overruns },
      lacksReference && { kind: "not-shrunk" },
    ],
  };
  const soFar = (): Finding => ({
    verdict: shown.doubt ? "unconfirmed" : shown.verdict,
    counterexample,
    smaller: isKept && shrunk.input.text !== shown.input.text ? recordOf(shrunk) : null,
    doubt: shown.doubt ? describeDoubt(shown.doubt) : null,
    verdictIfValid: shown.doubt === "unstated" ? shown.verdict : null,
    ...described(explanation, reports),
  });
  onFinding(soFar());

  onProgress?.({ phase: "explaining" });
  try {
    // A bad write can send a program into an endless loop, but is caught long before that.
    reports = (await target.inspect?.(best.input, isLimit(best.verdict) ? 1 : undefined)) ?? [];
    // Where many answers are right, there is nothing to explain in a difference.
    if (!explains || best.doubt === "checker") return soFar();
    const explaining = { ...context, failure: shrunk, reports, original: original.input };
    await explain(explaining, explanation, () => onFinding(soFar()), options);
  } catch (error) {
    explanation.warnings.push(explainingFailed(error, signal));
  }
  return soFar();
}

/** No failure of a compiler's or a tracer's, or of our own, may cost the user a result. */
export function explainingFailed(error: unknown, signal?: AbortSignal): Warning | false {
  const [reason] = String((error as Error).message).split("\n");
  return !signal?.aborted && { kind: "explaining-failed", reason };
}

export function described(
  { cause, when, how, suspects, warnings }: Explanation,
  reports: Report[] = [],
): Omit<Finding, "verdict" | "counterexample" | "smaller" | "doubt" | "verdictIfValid"> {
  return {
    cause: cause ? describeCause(cause) : null,
    when: when ? { rule: when.rule?.text ?? null, evidence: describeEvidence(when.evidence) } : null,
    how: how ? describeEvidence(how) : null,
    suspects: suspects.map((suspect) => ({ ...suspect, evidence: describeEvidence(suspect.evidence) })),
    names: [...new Set([...(cause && "names" in cause ? cause.names : []), ...(when?.rule?.names ?? [])])],
    sanitizer: reports.map(({ location, message, isFatal }) => ({
      where: location,
      message,
      isFatal,
      isCause: cause?.kind === "sanitizer" && cause.location === location && cause.message === message,
    })),
    warnings: describeWarnings(warnings),
  };
}

function confirmWithNaive({ jury, target }: Hunting, { input, expected }: Judgement): NaiveCost | undefined {
  const { problem, leniency, reference } = jury;
  if (!problem?.naiveUpdates || !input.table || !expected || target.name === "naive") return undefined;
  const cost = naiveCost(problem, input.table);
  const outcome = cost.state === "affordable" ? runSolver(problem, "naive", input.table) : undefined;
  if (outcome?.state === "answered" && firstDifference(expected, outcome.output, leniency))
    throw new BrokenHelper(`the brute force ${reference?.name} disagrees with naive`, "", input.text);
  return cost;
}
