/** Causes that the runtime or a sanitizer points to. */

import type { Cause, Report } from "../judge/runner.js";
import { type Diagnosis, isWrong, type Probe, type Prober } from "./prober.js";

const KINDS = [
  {
    id: "stack-overflow",
    sign: /RecursionError/,
    mend: "Python allows about 1,000 calls, unless sys.setrecursionlimit raises that. If the recursion should not be that deep, check its base case",
  },
  {
    id: "stack-overflow",
    sign: /StackOverflowError|Maximum call stack|overflowed its stack|stack exceeds|stack-overflow/,
    mend: "check that the recursion reaches its base case. If it must go this deep, make its frames smaller, or use a stack of your own",
  },
  {
    id: "out-of-bounds",
    sign: /IndexError|OutOfBoundsException|out of bounds|index out of range|out_of_range|buffer-(?:over|under)flow/,
    mend: "check the index before it is used, and the array's size against the limits",
  },
  {
    id: "bad-comparator",
    sign: /Comparison method violates its general contract|does not correctly implement a total order/,
    mend: "give 0 for equal elements, and compare with Long.compare or the like in the place of a subtraction",
  },
  {
    id: "division-by-zero",
    sign: /ZeroDivisionError|(?:division|divide|\/) by zero/i,
    mend: "handle the zero before dividing",
  },
  {
    id: "int32-overflow",
    sign: /(?:signed integer overflow|left shift of \d|shift exponent \d).*type 'int'/,
    mend: "widen an operand first, as in 1LL * a * b or 1LL << k",
  },
  {
    id: "int64-overflow",
    sign: /signed integer overflow.*type 'long/,
    mend: "use __int128, or reduce as you go",
  },
];

function causeIn(message: string, evidence: (line: string) => string): Cause | undefined {
  for (const { id, sign, mend } of KINDS) {
    const line = message.split("\n").findLast((text) => sign.test(text));
    if (line) return { id, evidence: evidence(line.trim()), mend };
  }
  return undefined;
}

export function causeOfReport({ where, message }: Report): Cause | undefined {
  return causeIn(message, () => `the sanitizer reports ${where}: ${message}`);
}

type Ending = Pick<Probe, "verdict" | "stderr">;

/** A failed assertion is the program's own check, and no memory error, whatever words it quotes. */
export function isCrash({ verdict, stderr = "" }: Ending): boolean {
  return verdict === "runtime-error" && !/assert/i.test(stderr);
}

/** The crash names its own cause. */
export function crashMessage(ending: Ending): Cause | undefined {
  return isCrash(ending) ? causeIn(ending.stderr ?? "", (line) => `it dies with: ${line}`) : undefined;
}

const PASSING_PROBES = 16;
const FAILING_PROBES = 6;

/** A report is the cause only if it comes with the failures and not with the passes: many are harmless. */
export const sanitizerReport: Diagnosis = async (prober) => {
  const { reports } = prober;
  if (reports.length === 0) return undefined;
  const probes = await prober.commonProbes();
  const failing = await placesReported(prober, probes.filter(isWrong).slice(0, FAILING_PROBES));
  const passing = await placesReported(
    prober,
    probes.filter((probe) => !isWrong(probe)).slice(0, PASSING_PROBES),
  );

  for (const report of reports) {
    const cause = causeOfReport(report);
    if (!cause) continue;
    if (report.isFatal && isCrash(prober.failure)) return cause;
    const harmless = passing.filter((places) => places.includes(report.where)).length;
    const sparesPasses = passing.length >= 4 && harmless <= passing.length / 8;
    if (!sparesPasses || !failing.every((places) => places.includes(report.where))) continue;
    const tally = `on all ${failing.length + 1} inputs that fail, and ${harmless} of ${passing.length} that pass`;
    return { ...cause, evidence: `${cause.evidence}; ${tally}` };
  }
  return undefined;
};

async function placesReported(prober: Prober, probes: Probe[]): Promise<string[][]> {
  prober.checkTime();
  const reports = await Promise.all(probes.map(({ input }) => prober.judge.target.inspect?.(input)));
  return reports.map((found = []) => found.map(({ where }) => where));
}
