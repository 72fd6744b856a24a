import { Bench } from "tinybench";

const MEASURE_MS = 70;
/** V8 takes several calls to settle on its code. Slow calls get there within themselves, and stop sooner. */
const WARM_UP = { calls: 8, leastMs: 60, mostMs: 250 };

export interface Timing<Result> {
  /** The first call, which is all that a judge ever sees. */
  readonly coldMs: number;
  /** The median of the later calls. */
  readonly warmMs: number;
  /** The process's peak memory after the first call, and how much of it that call added. */
  readonly peakMegabytes: number;
  readonly addedMegabytes: number;
  /** Of the first call and of the last. */
  readonly results: Result[];
  /** Of the last call on the other input. */
  readonly otherResult?: Result;
}

const peakMegabytes = (): number => process.resourceUsage().maxRSS / 1024;

/**
 * Times `task` on what `prepare` gives, which is done afresh for each call. Between two timed calls it gets another input,
 * so that it gains nothing by remembering the last one. Neither is timed.
 */
export function timeCalls<Input, Result>(
  prepare: () => Input,
  task: (input: Input) => Result,
  prepareOther?: () => Input,
): Timing<Result> {
  let input = prepare();
  const before = peakMegabytes();
  const start = performance.now();
  const first = task(input);
  const coldMs = performance.now() - start;
  const peak = peakMegabytes();

  let last = first;
  let otherResult: Result | undefined;
  const beforeEach = (): void => {
    if (prepareOther) otherResult = task(prepareOther());
    input = prepare();
  };
  const call = (): void => {
    last = task(input);
  };
  // tinybench's defaults would call a slow task 80 times, and its clock leaves out a slow `prepare`.
  // So the warm-up goes by the wall clock, and its last call sizes the run.
  const elapsed = (): number => performance.now() - start;
  let lastMs = coldMs;
  for (
    let calls = 1;
    elapsed() < (calls < WARM_UP.calls ? WARM_UP.mostMs : coldMs + WARM_UP.leastMs);
    calls++
  ) {
    const callStart = elapsed();
    beforeEach();
    call();
    lastMs = elapsed() - callStart;
  }
  const iterations = Math.ceil(MEASURE_MS / Math.max(lastMs, 1e-3));
  const bench = new Bench({ throws: true, warmup: false, iterations, time: 0 });
  const [{ result }] = bench.add("task", call, { async: false, beforeEach }).runSync();
  if (result.state !== "completed") throw new Error(`the timing ended as ${result.state}`);
  return {
    coldMs,
    warmMs: result.latency.p50,
    peakMegabytes: peak,
    addedMegabytes: peak - before,
    results: [first, last],
    otherResult,
  };
}

export const otherFileOf = (file: string): string => `${file}-other`;
