import { Bench } from "tinybench";

/** A first call that takes longer than this has warmed itself up. */
const WARM_UP_MS = 75;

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
}

const peakMegabytes = (): number => process.resourceUsage().maxRSS / 1024;

/** Times `task` on what `prepare` gives. Preparing is done afresh for each call, and is not timed. */
export function timeCalls<Input, Result>(
  prepare: () => Input,
  task: (input: Input) => Result,
): Timing<Result> {
  let input = prepare();
  const before = peakMegabytes();
  const start = performance.now();
  const first = task(input);
  const coldMs = performance.now() - start;
  const peak = peakMegabytes();

  let last = first;
  const beforeEach = (): void => {
    input = prepare();
  };
  const call = (): void => {
    last = task(input);
  };
  // tinybench's defaults would call a slow task 80 times, and its clock leaves out a slow `prepare`.
  // So the warm-up goes by the wall clock, and as many calls as it managed are then timed.
  let calls = 0;
  for (const end = performance.now() + WARM_UP_MS; coldMs < WARM_UP_MS && performance.now() < end; calls++) {
    beforeEach();
    call();
  }
  const bench = new Bench({ throws: true, warmup: false, iterations: calls + 1, time: 0 });
  const [{ result }] = bench.add("task", call, { async: false, beforeEach }).runSync();
  if (result.state !== "completed") throw new Error(`the timing ended as ${result.state}`);
  return {
    coldMs,
    warmMs: result.latency.p50,
    peakMegabytes: peak,
    addedMegabytes: peak - before,
    results: [first, last],
  };
}

const CONTROL = new Int32Array(2 ** 18);

/** Times work that never changes, to tell a slower machine from slower code. */
export function controlMs(): number {
  const once = (): number => {
    const start = performance.now();
    for (let step = 0, at = 0; step < 300_000; step++) {
      at = (Math.imul(at, 1664525) + 1013904223) | 0;
      CONTROL[at >>> 14] ^= step;
    }
    return performance.now() - start;
  };
  return Math.min(once(), once(), once());
}
