/** Finds the smallest input that draws the same verdict. */
import type { Format } from "../problems/format/model.js";
import type { Case } from "./case.js";
import { stopAfter, unlessInterrupted } from "./interruption.js";
import { type Court, isLimit, judge, type Ruling } from "./judge.js";
import type { HuntOptions } from "./options.js";
import { unlessHelperBreaks } from "./reference.js";
import { shrink } from "./shrink/shrink.js";

const DEFAULT_SHRINK_SECONDS = 15;

export interface Scene {
  readonly format?: Format;
  readonly court: Court;
  /** Stands in for shrinking where there is no format: more inputs, of which the smaller are tried. */
  readonly alternatives?: () => AsyncIterable<Case>;
}

export async function minimise(
  { format, court, alternatives }: Scene,
  original: Ruling,
  { shrinkSeconds = DEFAULT_SHRINK_SECONDS, signal }: Pick<HuntOptions, "shrinkSeconds" | "signal">,
): Promise<{ best: Ruling; isComplete: boolean }> {
  const shouldStop = stopAfter(shrinkSeconds, signal);
  let [best, runnerUp] = [original, original];
  const stillFails = async (input: Case): Promise<boolean> => {
    const ruling = await unlessHelperBreaks(() => retry(court, input, original));
    if (ruling?.verdict !== original.verdict) return false;
    [best, runnerUp] = [ruling, best];
    return true;
  };

  const search = async (): Promise<boolean> => {
    const { table } = original.input;
    if (format && table) return (await shrink(format, table, stillFails, shouldStop)).isComplete;
    for await (const input of alternatives?.() ?? []) {
      if (shouldStop()) break;
      if (input.text.length < best.input.text.length) await stillFails(input);
    }
    return true;
  };
  const isComplete = (await unlessInterrupted(signal, search)) ?? false;

  // Shrinking ends at the very edge of a limit, where a replay could pass. So the input must fail twice.
  for (const ruling of isLimit(original.verdict) ? [best, runnerUp] : []) {
    const holds =
      ruling === original || (await unlessInterrupted(signal, () => stillFails(ruling.input))) !== false;
    best = holds ? ruling : original;
    if (holds) break;
  }
  return { best, isComplete };
}

/** Does only as much as the verdict in question needs. */
async function retry(
  court: Court,
  input: Case,
  { verdict, reportedAt, isChecked }: Ruling,
): Promise<Ruling | undefined> {
  if (!(await court.accepts(input))) return undefined;
  if (verdict !== "undefined-behaviour") {
    return judge(court, input, {
      skipsAnswer: verdict !== "wrong-answer",
      measure: verdict === "memory-limit",
    });
  }
  const reports = await court.target.inspect?.(input);
  if (!reports?.some(({ where }) => where === reportedAt)) return undefined;
  const ruling = await judge(court, input, { skipsAnswer: !isChecked });
  return ruling.verdict === "pass" ? { ...ruling, verdict } : ruling;
}
