/** The second part of a hunt: shrinks a failure, has it explained, and puts that into words. */

import { type CauseText, describeCause } from "../../findings/causes.js";
import { describeEvidence } from "../../findings/evidence.js";
import { describeWarnings } from "../../findings/warnings.js";
import { unlessInterrupted } from "../../foundation/control.js";
import { type Case, describeCase } from "../../generators/case.js";
import { firstDifference } from "../../judge/compare.js";
import { BrokenHelper, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import type { Validator } from "../../judge/helpers/testlib.js";
import { isLimit, type Judgement, type Verdict } from "../../judge/judge.js";
import { knowsRules, trialInputs } from "../../judge/jury.js";
import { type NaiveCost, naiveCost } from "../../judge/problem/naive-budget.js";
import { runSolver } from "../../judge/problem/solver-runner.js";
import { type RunRecord, recordOf } from "../../judge/run-record.js";
import type { Report } from "../../programs/runner.js";
import { type Explaining, type Explanation, explain, isExplained } from "../explain/explain.js";
import type { Suspect } from "../explain/lines/suspects.js";
import type { Hunting } from "../hunting.js";
import type { Draw } from "../search/rounds.js";
import { habitsOf } from "../shrink/generator-habits.js";
import { minimise, type ShrinkOptions } from "../shrink/minimise.js";
import { requireTargetAtFault } from "./blame.js";

export interface Counterexample extends RunRecord {
  readonly size: string;
  readonly sizeBeforeShrinking: string;
  /** False when shrinking was stopped with candidates left to try. */
  readonly isFullyShrunk: boolean;
  /** Why `naive` did not confirm the expected answer, where there is a `naive` and it did not. */
  readonly naiveSkipped: string | null;
  /** What the user's generator printed, where only that is sure to be valid. It fails too. */
  readonly generated: {
    readonly seed: number | null;
    readonly input: string;
    readonly expected: string | null;
  } | null;
}

export interface Finding {
  readonly verdict: Verdict;
  readonly counterexample: Counterexample;
  /** Null when no cause is confirmed. */
  readonly cause: CauseText | null;
  /** The rule is in the `where` notation, and is null where the program is wrong on nearly everything. */
  readonly when: { readonly rule: string | null; readonly evidence: string } | null;
  /** The way in which every wrong answer is wrong. */
  readonly how: string | null;
  /** At most three, and none where a cause is named. */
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

/** Each costs a run of the generator, so an explanation cannot draw as many as it would from a format. */
const SURVEYED_OF_A_GENERATOR = 400;

export async function investigate(
  hunting: Hunting,
  { judgement: original, draw }: { judgement: Judgement; draw?: Draw },
  options: ShrinkOptions & { readonly explain?: boolean },
): Promise<Finding> {
  const { jury, target } = hunting;
  const { signal, onProgress, explain: explains = true } = options;
  // Only the original is sure to be valid, where a generator made it by rules that we do not know.
  const convictsByOriginal = jury.format !== undefined && !knowsRules(jury);
  const context =
    (convictsByOriginal && (await unlessInterrupted(signal, () => withinHabits(hunting, original.input)))) ||
    hunting;
  onProgress?.({ phase: "shrinking" });
  // Shrinking leaves a core free for the traced build. If that fails, so does the explanation that waits for it.
  if (explains && jury.format && isExplained(original)) target.tracer?.isReady().catch(() => {});
  const { best, isComplete, overruns } = await minimise(context, original, options);
  const convicting = convictsByOriginal ? original : best;
  await unlessInterrupted(signal, () => requireTargetAtFault(hunting, convicting));

  const { input, verdict } = best;
  const answer = async (): Promise<Buffer | undefined> =>
    jury.reference?.output({ text: input.text, table: input.table, isOrdinary: true });
  // A brute force may well crash on an input that it was never meant for.
  const mayCrash = original.input.isBeyondReference || best !== convicting;
  const expected =
    best.expected ??
    input.answer ??
    (await unlessInterrupted(signal, mayCrash ? () => unlessHelperBreaks(answer) : answer));
  const shrunk = { ...best, expected };
  const naive = confirmWithNaive(hunting, shrunk);
  // A bad write can send a program into an endless loop, but is caught long before that.
  const seconds = isLimit(verdict) ? 1 : undefined;
  const reports = (await unlessInterrupted(signal, async () => target.inspect?.(input, seconds))) ?? [];

  onProgress?.({ phase: "diagnosing" });
  const explanation =
    convicting.isInDoubt || !explains
      ? undefined
      : await unlessInterrupted(signal, () => explain(context, shrunk, reports, signal));
  const counterexample = {
    ...recordOf(shrunk),
    size: describeCase(jury.format, input),
    sizeBeforeShrinking: describeCase(jury.format, original.input),
    isFullyShrunk: isComplete,
    naiveSkipped: naive?.state === "skipped" ? naive.reason : null,
    generated: convictsByOriginal
      ? { seed: draw?.seed ?? null, input: original.input.text, expected: recordOf(original).expected }
      : null,
  };
  const warnings: Explanation["warnings"] = [
    overruns > 0 && { kind: "shrinking-cut", count: overruns },
    ...(explanation?.warnings ?? []),
  ];
  return {
    verdict: convicting.isInDoubt ? "unconfirmed" : verdict,
    counterexample,
    ...described({ ...explanation, warnings }, reports),
  };
}

export function described(
  { cause, when, how, suspects = [], warnings = [] }: Explanation = {},
  reports: Report[] = [],
): Omit<Finding, "verdict" | "counterexample"> {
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

/** The same hunt, held to whatever holds in all of the generator's inputs. */
async function withinHabits(hunting: Hunting, found: Case): Promise<Explaining> {
  const { jury } = hunting;
  const tables = found.table ? [found.table] : [];
  for await (const { table } of trialInputs(jury)) if (table) tables.push(table);
  const habits = jury.format && habitsOf(jury.format, tables);
  const validator: Validator = async ({ table }) => ({
    state: table && habits?.holdIn(table) ? "accepted" : "rejected",
  });
  return {
    ...hunting,
    jury: { ...jury, format: habits?.format, validator },
    generated: trialInputs(jury, SURVEYED_OF_A_GENERATOR),
  };
}

function confirmWithNaive({ jury, target }: Hunting, { input, expected }: Judgement): NaiveCost | undefined {
  const { problem, leniency, reference } = jury;
  if (!problem?.naiveUpdates || !input.table || !expected || target.name === "naive") return undefined;
  const cost = naiveCost(problem, input.table);
  const outcome = cost.state === "affordable" ? runSolver(problem, "naive", input.table) : undefined;
  if (outcome?.state === "answered" && firstDifference(expected, outcome.output, leniency))
    throw new BrokenHelper(`the reference ${reference?.name} disagrees with naive`, "", input.text);
  return cost;
}
