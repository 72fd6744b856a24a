/** Finds the smallest input that draws the same verdict. */

import type { IntegerField } from "../../format/items.js";
import { type Format, valueFields } from "../../format/model.js";
import { type Table, withValues } from "../../format/table.js";
import { clamp } from "../../format/values/ranges.js";
import { type Control, stopAfter, unlessInterrupted } from "../../foundation/control.js";
import { type Case, repairedCase } from "../../generators/case.js";
import { unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { isLimit, type Judgement, judge, judgeOrdinarily } from "../../judge/judge.js";
import { accepts, isReplay, trialInputs } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import { OUT_OF_STACK, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { Hunting } from "../hunting.js";
import { itemsOf, search } from "../search/search.js";
import { shrink } from "./shrink.js";

export interface ShrinkOptions extends Control {
  readonly shrinkSeconds: number;
}

/** A smaller input must be this much slower than a verdict needs, so that it still fails on a quieter machine. */
const TIME_MARGIN = 1.5;

/** With no format to shrink by, this many more inputs are drawn in the hope of a smaller failure. */
const ALTERNATIVES = 200;
const SPARE_SECONDS = 0.3;
const COSTLY_BYTES = 10_000;
const SLOWDOWN = 4;
const STACK_MARGIN = 3;

interface Minimised {
  readonly best: Judgement;
  readonly isComplete: boolean;
  /** The candidates that might have been kept, had one of the programs been given longer. */
  readonly overruns: number;
}

/** Candidates may run in a fork server, but the result must fail in ordinary processes. */
export async function minimise(
  hunting: Hunting,
  original: Judgement,
  options: ShrinkOptions,
): Promise<Minimised> {
  const shrunk = await shrinkFailure(hunting, original, options);
  const { best } = shrunk;
  if (best === original) return shrunk;
  const again = await unlessInterrupted(options.signal, () =>
    unlessHelperBreaks(() => judgeOrdinarily(hunting.jury, hunting.target, best)),
  );
  if (options.signal?.aborted || again?.verdict === best.verdict) return { ...shrunk, best: again ?? best };
  hunting.jury.shells.stopForkServers();
  return shrinkFailure(hunting, original, options);
}

async function shrinkFailure(
  hunting: Hunting,
  original: Judgement,
  { shrinkSeconds, signal }: ShrinkOptions,
): Promise<Minimised> {
  const { jury } = hunting;
  const { format } = jury;
  const shouldStop = stopAfter(shrinkSeconds, signal);
  let best = original;
  const kept = [original];

  let overruns = 0;
  const stillFails = async (input: Case): Promise<boolean> => {
    const judgement = await unlessHelperBreaks(() => retry(hunting, input, original));
    const isCut = judgement?.verdict === "time-limit" || judgement?.answer?.state === "too-large";
    if (isCut && original.verdict === "wrong-answer") overruns++;
    if (judgement?.verdict !== original.verdict || (judgement.doubt === "undeclined" && !best.doubt))
      return false;
    best = judgement;
    kept.push(best);

    return true;
  };

  const findSmaller = async (): Promise<boolean> => {
    const { table } = original.input;
    // An answer that came with the input says nothing of any other.
    if (original.verdict === "wrong-answer" && original.expected && !jury.reference && !jury.checker)
      return true;
    if (format && table) {
      const aids = {
        shapes: jury.problem?.shapes,
        isSlowToRun: programOf(hunting.target)?.program.language?.isSlowToStart,
        costly: await costlyNames(hunting, format, table, original),
      };
      return (await shrink(format, table, stillFails, shouldStop, aids)).isComplete;
    }
    const alternatives = isReplay(jury) ? [] : itemsOf(trialInputs(jury, ALTERNATIVES));
    const tryIfShorter = async ({ input }: { input: Case }): Promise<undefined> => {
      if (input.text.length < best.input.text.length) await stillFails(input);
    };
    await search(alternatives, tryIfShorter, { isOver: shouldStop });
    return true;
  };
  const isComplete = (await unlessInterrupted(signal, findSmaller)) ?? false;

  // Shrinking ends at the very edge of a limit, where a replay could pass. So the input must fail twice.
  for (const judgement of isLimit(original.verdict) ? kept.slice(-2).reverse() : []) {
    const holds =
      judgement === original ||
      (await unlessInterrupted(signal, () => stillFails(judgement.input))) !== false;
    best = holds ? judgement : original;
    if (holds) break;
  }
  // V8's frames change size as it compiles them, so a fresh process may get through an input that only just fills the stack.
  if (hunting.target.kind !== "program" && OUT_OF_STACK.test(best.outcome.stderr ?? "")) {
    const least = STACK_MARGIN * best.input.text.length;
    best = kept.findLast(({ input }) => input.text.length >= least) ?? original;
  }
  return { best, isComplete, overruns };
}

/** Where the output is far longer than the input, the names without which most of it goes. Unlike time, that never varies. */
async function costlyNames(
  { target, jury }: Hunting,
  format: Format,
  input: Table,
  { actual, input: { text } }: Judgement,
): Promise<IntegerField[]> {
  const costly: IntegerField[] = [];
  if (!actual || actual.length < Math.max(COSTLY_BYTES, 4 * text.length)) return costly;
  for (const field of valueFields(format)) {
    const simplest = clamp(0n, format.ranges[field.id]);
    const least = repairedCase(
      format,
      withValues(input, field, () => simplest),
    );
    const judgement =
      least && (await unlessHelperBreaks(() => judge(jury, target, least, { ignoresAnswer: true })));
    if (judgement?.actual && judgement.actual.length < actual.length / 4) costly.push(field);
  }
  // A name may help only by holding down a later one that it bounds.
  return costly.reverse();
}

/** Does only as much as the verdict in question needs. */
async function retry(hunting: Hunting, input: Case, original: Judgement): Promise<Judgement | undefined> {
  const { jury, target } = hunting;
  const { verdict, reportedAt, isChecked, doubt, outcome } = original;
  const limit = TIME_ALLOWANCE * jury.limits.seconds;
  // A candidate that runs far longer than the original most likely loops for ever, which is another verdict.
  if (verdict === "wrong-answer")
    return judge(jury, target, input, {
      seconds: Math.min(limit, SPARE_SECONDS + SLOWDOWN * (outcome.seconds ?? limit)),
    });
  if (verdict !== "undefined-behaviour")
    return judge(jury, target, input, {
      ignoresAnswer: true,
      measure: verdict === "memory-limit",
      seconds: verdict === "time-limit" ? TIME_MARGIN * limit : undefined,
    });

  const reports = (await accepts(jury, input)) ? await target.inspect?.(input) : undefined;
  if (!reports?.some(({ location }) => location === reportedAt)) return undefined;
  const judgement = await judge(jury, target, input, { ignoresAnswer: !isChecked && !doubt });
  return judgement.verdict === "pass" && !judgement.isSkipped
    ? { ...judgement, verdict, reportedAt }
    : judgement;
}
