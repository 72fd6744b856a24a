/** Says why a shrunk counterexample fails: by a named cause, by when and how, and by a suggested fix. */

import { type Case, TableCase } from "../../generators/case.js";
import { Sampler } from "../../generators/cases/sampler.js";
import type { Cause } from "../../judge/findings/causes.js";
import type { Evidence } from "../../judge/findings/evidence.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import type { Judgement } from "../../judge/judge.js";
import type { Report } from "../../judge/programs/solution.js";
import { vocabularyOf } from "../constants.js";
import { type Suspect, suggestedFixes } from "../fixes/suggest.js";
import { Effort } from "../further-tests/effort.js";
import { FurtherInputs } from "../further-tests/further-inputs.js";
import { FurtherTests } from "../further-tests/further-tests.js";
import { isSmall, Survey } from "../further-tests/survey.js";
import type { Hunting } from "../hunting.js";
import { mutatorOf } from "../mutants/mutator.js";
import { countWithin } from "../profile/profile.js";
import { diagnose } from "./causes/diagnose.js";
import { findVariation, uninitialised, type Variation } from "./causes/reruns.js";
import { causeOfCrash, causeOfReport } from "./causes/runtime.js";
import { findHow } from "./how.js";
import { findWhen, type When } from "./when/when.js";

export interface Explanation {
  cause?: Cause;
  when?: When;
  how?: Evidence;
  /** At most three. */
  readonly suspects: Suspect[];
  /** What was cut short, or cut down. */
  readonly warnings: (Warning | false)[];
}

interface Explaining extends Hunting {
  readonly failure: Judgement;
  /** What the sanitizers said about it. */
  readonly reports: Report[];
  /** The input as it was found. */
  readonly original: Case;
}

/** A brief explanation takes runs that are not the quickest for this many times as costly, and so makes fewer. */
const HASTE = 2;
const QUICKEST_COST = 16;
const SURVEYED = { most: 140, seconds: 6 };
/** A slower run is not timed a second time. */
const REPEATED_SECONDS = 0.25;

/** Fills in the explanation, and calls `onPart` after each part, so that it can be shown at once and Ctrl-C loses only the later ones. */
export async function explain(
  explaining: Explaining,
  explanation: Explanation,
  onPart: () => void,
  { signal, explain: isThorough = false }: { signal?: AbortSignal; explain?: boolean },
): Promise<void> {
  const { jury, target, profile, constants, failure, reports, original } = explaining;
  const { outcome, verdict, input } = failure;
  const give = (part: Partial<Explanation>): void => {
    Object.assign(explanation, part);
    onPart();
  };
  if (outcome.cause) return give({ cause: outcome.cause });
  const isReportAlone = verdict === "undefined-behaviour";
  const reported = isReportAlone ? reports.map(causeOfReport).find(Boolean) : undefined;
  if (reported) give({ cause: reported });
  if (verdict !== "wrong-answer" && verdict !== "runtime-error" && !isReportAlone) return;

  const measured = await profile.cost("probe", () => secondsOf(explaining));
  const cost = isThorough || measured === QUICKEST_COST ? measured : HASTE * measured;
  const { problem, format } = jury;
  const ofMutants: Warning[] = [];
  const vocabulary = vocabularyOf(explaining, format, failure);
  const opening = format && mutatorOf(jury, target, vocabulary, (warning) => ofMutants.push(warning));
  // The further tests leave a core free for that build. If it fails, so does the search for fixes alone, which waits for it.
  opening?.then((ready) => (isReportAlone ? undefined : ready?.runs())).catch(() => {});
  const variation = isReportAlone ? undefined : await findVariation(explaining, cost);
  // No further test can be believed of a program that passes at times.
  if (!problem || !format || !input.table || variation?.passes)
    return give({ cause: isReportAlone ? reported : await causeWithoutTests(explaining, variation) });

  const shrunk = { ...failure, input: new TableCase(format, input.table) };
  const ceilingSets = await unlessHelperBreaks(() => profile.small());
  const sampler = new Sampler({ format, shapes: problem.shapes }, "probes", ceilingSets);
  const inputs = new FurtherInputs(sampler, shrunk.input, constants, Boolean(problem.hasFastReferences));
  const effort = new Effort(jury.shells, isThorough, signal);
  const tests = new FurtherTests({ ...explaining, problem, format, failure: shrunk, inputs, cost, effort });
  const cause = isReportAlone
    ? reported
    : ((await effort.unlessCut(() => diagnose(tests))) ?? causeOfCrash(failure) ?? variation);
  give({ cause });

  const { suspects, warnings } = explanation;
  // Garbage in a variable may differ from run to run, and is still fixed by giving it a value.
  if (!variation || cause?.kind === "uninitialised") {
    const survey = new Survey(tests);
    // Only where the inputs that fail are just those that show the bug can they be set against the others.
    const isSurveyed = !isReportAlone && !variation && isSmall(shrunk.input);
    const count = countWithin(SURVEYED.seconds, cost, SURVEYED.most);
    effort.begin("when");
    const fitted = (): Promise<When | undefined> => survey.fill(count).then(() => findWhen(survey));
    const when = isSurveyed ? await effort.unlessCut(fitted) : undefined;
    give({ when, how: isSurveyed && !cause && !jury.checker ? findHow(survey.all) : undefined });

    const mutator = await opening;
    await effort.unlessCut(async () => {
      for await (const fix of mutator ? suggestedFixes({ survey, mutator, cause, original, effort }) : []) {
        suspects.push(fix);
        onPart();
      }
    });
    const isThin = isSurveyed && !cause && !when && suspects.length === 0 && count < SURVEYED.most / 2;
    warnings.push(isThin && { kind: "few-further-tests", count: survey.all.length });
  }
  warnings.push(
    ...ofMutants,
    // Whoever has a fix needs no more.
    effort.wasCut && suspects.length === 0 && !signal?.aborted && { kind: "explaining-cut", isThorough },
    tests.overruns > 0 && { kind: "further-tests-cut", count: tests.overruns },
  );
  onPart();
}

async function causeWithoutTests(explaining: Explaining, variation?: Variation): Promise<Cause | undefined> {
  const crash = causeOfCrash(explaining.failure);
  // How deep a stack can go varies by itself, with what has been compiled so far.
  const isTelling = !variation?.passes || crash?.bug === "stack-overflow" || crash?.bug === "recursion-limit";
  return (isTelling ? crash : undefined) ?? (await uninitialised(explaining)) ?? variation;
}

/** Of both programs, on the counterexample. Noise only ever adds time, so the quicker of two runs is the truer. */
async function secondsOf({ jury, target, failure: { input, expected } }: Explaining): Promise<number> {
  const once = async (): Promise<number> => {
    const answer = expected && (await unlessHelperBreaks(async () => jury.reference?.attempt(input)));
    return ((await target.run(input)).seconds ?? 0) + (answer?.seconds ?? 0);
  };
  const first = await once();
  return first > REPEATED_SECONDS ? first : Math.min(first, await once());
}
