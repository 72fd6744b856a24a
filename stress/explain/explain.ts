/** Says why a shrunk counterexample fails: by a named cause, and in general by when, how and where. */

import type { Format } from "../../format/model.js";
import { stopAfter } from "../../foundation/control.js";
import { withinCapacity } from "../../generators/cases/capacity.js";
import { type Hints, NO_HINTS } from "../../generators/edits/mutations/mutation.js";
import { type Case, TableCase } from "../case.js";
import { diagnose } from "../causes/diagnose.js";
import { findVariation } from "../causes/nondeterminism.js";
import { Prober, unlessOutOfTime } from "../causes/prober.js";
import { causeOfReport, crashMessage } from "../causes/runtime.js";
import { uninitialised } from "../causes/uninitialised.js";
import type { Judge, Judgement } from "../judge/judge.js";
import { unlessHelperBreaks } from "../judge/reference.js";
import type { CapacityLearner } from "../judge/reference-capacity.js";
import type { Cause, Report } from "../judge/runner.js";
import type { Problem } from "../problem.js";
import { FormatCases } from "../search/format-cases.js";
import { findHow } from "./how.js";
import { MAX_SURVEYED_BYTES, printedBy, Survey } from "./survey.js";
import { findWhen, type When } from "./when/when.js";
import { findMendingEdits } from "./where/mending-edits.js";
import { findSuspects, type Suspect } from "./where/suspects.js";

export interface Explanation {
  /** Null when no cause is confirmed. */
  readonly cause: Cause | null;
  readonly when: When | null;
  /** The way in which every wrong answer is wrong. */
  readonly how: string | null;
  /** At most three, and none where a cause is named. */
  readonly suspects: Suspect[];
}

export interface ExplainContext {
  readonly format?: Format;
  readonly judge: Judge;
  /** What the hunt has learned of the programs. */
  readonly constants?: Hints;
  readonly learner?: CapacityLearner;
  /** The user's generator's inputs, where no others are sure to be valid. */
  readonly generated?: AsyncIterator<Case, void>;
}

export const NO_EXPLANATION: Explanation = { cause: null, when: null, how: null, suspects: [] };

const DIAGNOSIS_SECONDS = 20;
const SURVEYED = 140;
/** These bind only a slow program or a busy machine: for gathering the probes, for the whole of the rule, and for the lines. */
const FILL_SECONDS = 1;
const WHEN_SECONDS = 6;
const SUSPECTS_SECONDS = 3;

export const isExplained = ({ verdict }: Judgement): boolean =>
  verdict === "wrong-answer" || verdict === "runtime-error";

export async function explain(
  problem: Problem | undefined,
  { format, judge, constants = NO_HINTS, learner, generated }: ExplainContext,
  shrunk: Judgement,
  reports: Report[],
  signal?: AbortSignal,
): Promise<Explanation> {
  const named = (cause?: Cause): Explanation => ({ ...NO_EXPLANATION, cause: cause ?? null });
  if (shrunk.cause) return named(shrunk.cause);
  if (!isExplained(shrunk))
    return named(
      shrunk.verdict === "undefined-behaviour" ? reports.map(causeOfReport).find(Boolean) : undefined,
    );
  const { table } = shrunk.input;
  const varying = findVariation(judge, shrunk);
  const withoutProbes = async (): Promise<Explanation> => {
    const variation = await varying;
    const message = crashMessage(shrunk);
    // How deep a stack can go varies by itself, with what has been compiled so far.
    const crash = variation?.isIntermittent && message?.id !== "stack-overflow" ? undefined : message;
    return named(crash ?? (await uninitialised({ judge, failure: shrunk, reports })) ?? variation?.cause);
  };
  if (!problem || !format || !table) return withoutProbes();
  // Its failure is heard below.
  varying.catch(() => {});

  const failure = { ...shrunk, input: new TableCase(format, table) };
  const [capacity] = (await unlessHelperBreaks(async () => learner?.ofSmallCases())) ?? [];
  const proberFor = (seconds: number): Prober =>
    new Prober(
      problem,
      format,
      judge,
      failure,
      reports,
      stopAfter(seconds, signal),
      capacity && withinCapacity(format, capacity),
    );
  const prober = proberFor(DIAGNOSIS_SECONDS);
  const [diagnosed, variation] = await Promise.all([diagnose(prober), varying]);
  if (variation?.isIntermittent) return withoutProbes();
  const cause = diagnosed ?? variation?.cause;
  if (variation || failure.input.text.length > MAX_SURVEYED_BYTES) return named(cause);

  // The waits for a traced build, and for the reference to be timed, are not the survey's.
  await Promise.all([
    cause ? undefined : judge.target.tracer?.isReady(),
    unlessHelperBreaks(async () => (capacity && !generated ? learner?.ofMutations(capacity) : undefined)),
  ]);
  const cases = generated
    ? printedBy(generated)
    : new FormatCases({ format, shapes: problem.shapes }, 0, [], constants, capacity && learner);
  const survey = new Survey(proberFor(WHEN_SECONDS), cases);
  // The finding stands, even if a helper breaks on one of these inputs.
  const tentatively = <Result>(task: () => Promise<Result>): Promise<Result | undefined> =>
    unlessHelperBreaks(() => unlessOutOfTime(task));
  const shared = generated ? [] : await prober.commonProbesSoFar();
  await tentatively(() => survey.fill(SURVEYED, shared, stopAfter(FILL_SECONDS)));

  const [edits, when] = await Promise.all([
    cause ? [] : findMendingEdits(survey, constants),
    tentatively(() => findWhen(survey, constants.numbers)),
  ]);
  if (cause) return { ...named(cause), when: when ?? null };
  const suspects =
    edits.length > 0
      ? edits
      : await unlessOutOfTime(() => findSuspects(proberFor(SUSPECTS_SECONDS), survey.probes));
  return {
    cause: null,
    when: when ?? null,
    how: (!judge.parts.checker && findHow(survey.probes)) || null,
    suspects: suspects ?? [],
  };
}
