/** The answer follows what memory was filled with. */

import type { Cause } from "../../../judge/findings/causes.js";
import type { Judgement } from "../../../judge/judge.js";
import type { Report, Solution, Variant } from "../../../judge/programs/solution.js";

const TRACE_SECONDS = 2;
/** So many that a program which answers at random does not follow the fill by chance. */
const RERUNS = 12;

export async function uninitialised(
  target: Solution,
  failure: Judgement,
  reports: Report[],
): Promise<Cause | undefined> {
  // What lies past an array's end, or in freed memory, follows the fill too.
  if (!target.runVariant || reports.some(({ isFatal, fault }) => isFatal || fault === "out-of-bounds"))
    return undefined;
  const outputs = (variants: Variant[]): Promise<(Buffer | undefined)[]> =>
    Promise.all(variants.map(async (variant) => (await target.runVariant?.(failure.input, variant))?.stdout));
  const follows = async (fills: Variant[]): Promise<boolean> => {
    const [zero, other] = await outputs(fills);
    if (!zero || !other || zero.equals(other)) return false;
    const again = await outputs(Array.from({ length: RERUNS }, () => fills).flat());
    return again.every((output, at) => output?.equals(at % 2 ? other : zero));
  };
  if (await follows(["zeroed-heap", "patterned-heap"])) return { kind: "uninitialised", isHeap: true };
  // Two more builds are worth their time only if the traced one, which has a pattern, answers differently.
  const traced = await target.tracer?.run(failure.input.text, TRACE_SECONDS);
  if (!traced || failure.actual?.equals(traced) || !(await follows(["zeroed-stack", "patterned-stack"])))
    return undefined;
  return { kind: "uninitialised", isHeap: false };
}
