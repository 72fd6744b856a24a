/** The second part of a hunt: shrinks a failure, has the oracle confirm it, and looks for its cause. */
import { describeSize } from "../problems/format/measure.js";
import type { Format } from "../problems/format/model.js";
import { type Case, TableCase } from "./case.js";
import { diagnose } from "./causes/diagnose.js";
import { type Cause, Lab, unlessHelperBreaks } from "./causes/lab.js";
import { causeOfReport, crashMessage } from "./causes/runtime.js";
import { firstDifference } from "./compare.js";
import type { Report } from "./contestant.js";
import { type Court, judge, type Ruling, type Verdict } from "./judge.js";
import type { HuntOptions } from "./options.js";
import { whyNaiveIsSkipped } from "./oracle.js";
import type { Problem } from "./problem.js";
import { BrokenHelper } from "./reference.js";
import { shrink } from "./shrink/shrink.js";
import { runSolver } from "./solver-contestant.js";

const DEFAULT_SHRINK_SECONDS = 15;
const DIAGNOSIS_SECONDS = 60;
/** A brute force is still asked about a shrunk input of this length, whatever the original was. */
const SMALL_BYTES = 1000;

export interface Counterexample {
  readonly input: string;
  /** Null when no reference could give it. */
  readonly expected: string | null;
  /** Null when the target gave no answer. */
  readonly actual: string | null;
  /** The signal, the measured figure, or the checker's words. */
  readonly detail: string | null;
  readonly stderr: string | null;
  readonly size: string;
  readonly sizeBeforeShrinking: string;
  /** False when shrinking was stopped with candidates left to try. */
  readonly isFullyShrunk: boolean;
  /** Why `naive` did not confirm the expected answer, where there is a `naive` and it did not. */
  readonly naiveSkipped: string | null;
}

export interface Finding {
  readonly verdict: Verdict;
  readonly counterexample: Counterexample;
  readonly cause: Cause | null;
  readonly sanitizer: Report[];
}

export interface Scene {
  readonly problem?: Problem;
  readonly format?: Format;
  readonly court: Court;
  /** Stands in for shrinking where there is no format: more inputs, of which smaller ones are tried. */
  readonly alternatives?: () => AsyncIterable<Case>;
}

type Options = Pick<HuntOptions, "shrinkSeconds" | "signal" | "onProgress">;

export async function investigate(scene: Scene, original: Ruling, options: Options): Promise<Finding> {
  const { court, problem, format } = scene;
  const unlessInterrupted = async <Result>(task: () => Promise<Result>): Promise<Result | undefined> => {
    try {
      return await task();
    } catch (error) {
      if (options.signal?.aborted && error === options.signal.reason) return undefined;
      throw error;
    }
  };
  const inspect = async (input: Case): Promise<Report[]> => {
    const hasLimitVerdict = original.verdict.endsWith("-limit");
    return (
      (hasLimitVerdict ? undefined : await unlessInterrupted(async () => court.target.inspect?.(input))) ?? []
    );
  };

  const [firstReport] = original.verdict === "undefined-behaviour" ? await inspect(original.input) : [];
  let best = original;
  const stillFails = async (input: Case): Promise<boolean> => {
    const ruling = await unlessHelperBreaks(() => retry(court, input, original.verdict, firstReport));
    if (ruling?.verdict !== original.verdict) return false;
    best = ruling;
    return true;
  };
  options.onProgress?.({ phase: "shrinking" });
  const isFullyShrunk = await unlessInterrupted(() => minimise(scene, original.input, stillFails, options));

  const { input, verdict } = best;
  const expected = best.expected ?? (await unlessInterrupted(() => expectedFor(court, input)));
  const naiveSkipped = confirmWithNaive(scene, input, expected);
  const sanitizer = await inspect(input);

  options.onProgress?.({ phase: "diagnosing" });
  const findCause = async (): Promise<Cause | undefined> => {
    if (verdict === "undefined-behaviour") return sanitizer.map(causeOfReport).find(Boolean);
    if (verdict.endsWith("-limit")) return undefined;
    if (!problem || !format || !input.table) return crashMessage(best);
    const failure = { ...best, expected, input: new TableCase(format, input.table) };
    return diagnose(new Lab(problem, format, court, failure, stopAfter(DIAGNOSIS_SECONDS, options.signal)));
  };

  const size = ({ table, text }: Case): string =>
    (format && table && describeSize(format, table)) || `${Buffer.byteLength(text)} bytes`;
  const counterexample = {
    input: input.text,
    expected: expected ?? null,
    actual: best.actual ?? null,
    detail: best.detail || null,
    stderr: best.stderr || null,
    size: size(input),
    sizeBeforeShrinking: size(original.input),
    isFullyShrunk: isFullyShrunk ?? false,
    naiveSkipped: naiveSkipped ?? null,
  };
  return { verdict, counterexample, cause: (await unlessInterrupted(findCause)) ?? null, sanitizer };
}

function stopAfter(seconds: number, signal?: AbortSignal): () => boolean {
  const deadline = performance.now() + 1000 * seconds;
  return () => Boolean(signal?.aborted) || performance.now() > deadline;
}

/** Does only as much as the verdict in question needs. */
async function retry(
  court: Court,
  input: Case,
  verdict: Verdict,
  report?: Report,
): Promise<Ruling | undefined> {
  if (!(await court.accepts(input))) return undefined;
  if (verdict !== "undefined-behaviour") {
    return judge(court, input, {
      skipsAnswer: verdict !== "wrong-answer",
      measure: verdict === "memory-limit",
    });
  }
  const reports = await court.target.inspect?.(input);
  if (!reports?.some(({ where }) => where === report?.where)) return undefined;
  const ruling = await judge(court, input);
  return ruling.verdict === "pass" ? { ...ruling, verdict } : ruling;
}

/** Returns whether it ran to its end. */
async function minimise(
  { format, alternatives }: Scene,
  start: Case,
  stillFails: (input: Case) => Promise<boolean>,
  { shrinkSeconds = DEFAULT_SHRINK_SECONDS, signal }: Options,
): Promise<boolean> {
  const shouldStop = stopAfter(shrinkSeconds, signal);
  if (format && start.table) return (await shrink(format, start.table, stillFails, shouldStop)).isComplete;
  let shortest = start.text.length;
  for await (const input of alternatives?.() ?? []) {
    if (shouldStop()) break;
    if (input.text.length < shortest && (await stillFails(input))) shortest = input.text.length;
  }
  return true;
}

async function expectedFor({ reference }: Court, input: Case): Promise<string | undefined> {
  if (!reference) return undefined;
  // A brute force may well crash on an input that it was never meant for.
  return input.text.length > SMALL_BYTES
    ? unlessHelperBreaks(() => reference.answer(input))
    : reference.answer(input);
}

/** Returns why `naive` was skipped, if it was. */
function confirmWithNaive(
  { problem, court }: Scene,
  { table, text }: Case,
  expected?: string,
): string | undefined {
  if (!problem?.builtIn || !table || expected === undefined || court.target.name === "naive")
    return undefined;
  const why = whyNaiveIsSkipped(problem, problem.adapt(table));
  const outcome = why ? undefined : runSolver(problem, "naive", table);
  if (outcome?.state === "answered" && firstDifference(outcome.output, expected)) {
    throw new BrokenHelper(`the reference ${court.reference?.name} disagrees with naive`, "", text);
  }
  return why;
}
