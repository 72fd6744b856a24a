/** Says why a shrunk counterexample fails: by a named cause, and in general by when, how and where. */

import type { Cause } from "../../findings/causes.js";
import type { Evidence } from "../../findings/evidence.js";
import type { Warning } from "../../findings/warnings.js";
import { stopAfter } from "../../foundation/control.js";
import { type Case, TableCase } from "../../generators/case.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import type { Judgement } from "../../judge/judge.js";
import type { Report } from "../../programs/runner.js";
import { diagnose } from "../causes/diagnose.js";
import { findVariation } from "../causes/nondeterminism.js";
import { causeOfCrash, causeOfReport } from "../causes/runtime.js";
import { uninitialised } from "../causes/uninitialised.js";
import type { Hunting } from "../hunting.js";
import { ProbeInputs } from "../probes/probe-inputs.js";
import { OutOfTime, Probes } from "../probes/probes.js";
import { MAX_SURVEYED_BYTES, Survey } from "../probes/survey.js";
import { countWithin } from "../profile/profile.js";
import { findHow } from "./how.js";
import { findMendingEdits } from "./lines/mending-edits.js";
import { findSuspects, type Suspect } from "./lines/suspects.js";
import { findWhen, type When } from "./when/when.js";

export interface Explanation {
  cause?: Cause;
  when?: When;
  how?: Evidence;
  /** At most three, and none where a cause is named. */
  suspects?: Suspect[];
  /** What was cut short, or cut down. */
  warnings?: (Warning | false)[];
}

export interface Explaining extends Hunting {
  /** The user's generator's inputs, where no others are sure to be valid. */
  readonly generated?: AsyncIterator<Case, void>;
}

/** Every step goes by a count. This only ends one that a busy machine has slowed far beyond that. */
const EXPLAINING_SECONDS = 30;
const SURVEYED = { most: 140, seconds: 6 };
/** A slower run is not timed a second time. */
const REPEATED_SECONDS = 0.25;

export const isExplained = ({ verdict }: Judgement): boolean =>
  verdict === "wrong-answer" || verdict === "runtime-error";

export async function explain(
  explaining: Explaining,
  shrunk: Judgement,
  reports: Report[],
  signal?: AbortSignal,
): Promise<Explanation> {
  const { jury, target, profile, constants } = explaining;
  const { outcome, verdict, input } = shrunk;
  if (outcome.state !== "answered" && outcome.cause) return { cause: outcome.cause };
  if (verdict === "undefined-behaviour") return { cause: reports.map(causeOfReport).find(Boolean) };
  if (!isExplained(shrunk)) return {};

  const cost = await profile.cost("probe", () => secondsOf(explaining, shrunk));
  const variation = await findVariation(explaining, shrunk, cost);
  const { problem, format } = jury;
  // No probe can be believed of a program that passes at times.
  if (!problem || !format || !input.table || variation?.passes) {
    const crash = causeOfCrash(shrunk);
    // How deep a stack can go varies by itself, with what has been compiled so far.
    const isTelling =
      !variation?.passes || crash?.fault === "stack-overflow" || crash?.fault === "recursion-limit";
    if (crash && isTelling) return { cause: crash };
    return { cause: (await uninitialised(target, shrunk, reports)) ?? variation };
  }

  const failure = { ...shrunk, input: new TableCase(format, input.table) };
  const capacities = await unlessHelperBreaks(() => profile.small());
  const sampler = new Sampler({ format, shapes: problem.shapes }, "probes", capacities);
  const inputs = new ProbeInputs(sampler, failure.input, constants, Boolean(problem.hasFastReferences));
  const isOutOfTime = stopAfter(EXPLAINING_SECONDS, signal);
  const probes = new Probes({ ...explaining, problem, format, failure, reports, inputs, cost, isOutOfTime });
  const found: Explanation = { cause: variation, warnings: [] };
  try {
    found.cause = (await diagnose(probes)) ?? variation;
    if (!variation && input.text.length <= MAX_SURVEYED_BYTES)
      await unlessHelperBreaks(() => addSurvey(found, new Survey(probes, explaining.generated)));
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    found.warnings?.push(!signal?.aborted && { kind: "explaining-cut", seconds: EXPLAINING_SECONDS });
  }
  found.warnings?.push(probes.overruns > 0 && { kind: "probes-cut", count: probes.overruns });
  return found;
}

/** Each part is added as it is found, so that running out of time loses only the later ones. */
async function addSurvey(found: Explanation, survey: Survey): Promise<void> {
  const { jury, cost } = survey.probes.of;
  const count = countWithin(SURVEYED.seconds, cost, SURVEYED.most);
  await survey.fill(count);
  const edits = found.cause ? [] : await findMendingEdits(survey);
  found.suspects = edits;
  found.when = await findWhen(survey);
  if (found.cause) return;
  found.how = jury.checker ? undefined : findHow(survey.all);
  if (edits.length === 0) found.suspects = await findSuspects(survey);
  if (!found.when && found.suspects.length === 0 && count < SURVEYED.most / 2)
    found.warnings?.push({ kind: "few-probes", count: survey.all.length });
}

/** Of both programs, on the counterexample. Noise only ever adds time, so the quicker of two runs is the truer. */
async function secondsOf({ jury, target }: Hunting, { input, expected }: Judgement): Promise<number> {
  const once = async (): Promise<number> => {
    const answer = expected && (await unlessHelperBreaks(async () => jury.reference?.attempt(input)));
    return ((await target.run(input)).seconds ?? 0) + (answer?.seconds ?? 0);
  };
  const first = await once();
  return first > REPEATED_SECONDS ? first : Math.min(first, await once());
}
