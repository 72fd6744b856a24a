/** The answer follows what memory was filled with. */

import type { Judgement } from "../judge/judge.js";
import type { Cause, Variant } from "../judge/runner.js";
import type { Prober } from "./prober.js";

const TRACE_SECONDS = 2;
/** So many that a program which answers at random does not follow the fill by chance. */
const RERUNS = 12;

/** glibc fills new memory with the complement of this byte, but not what comes from its per-thread cache. */
const heapFill = (byte: number): Variant => ({
  env: { GLIBC_TUNABLES: `glibc.malloc.tcache_count=0:glibc.malloc.perturb=${byte}` },
});
const stackFill = (fill: string): Variant => ({ flags: [`-ftrivial-auto-var-init=${fill}`] });

export async function uninitialised({
  judge,
  failure,
  reports,
}: Pick<Prober, "judge" | "reports"> & { failure: Judgement }): Promise<Cause | undefined> {
  const { target } = judge;
  // What lies past an array's end, or in freed memory, follows the fill too.
  if (!target.runVariant || reports.some(({ isFatal, message }) => isFatal || /out of bounds/.test(message)))
    return undefined;
  const outputs = (variants: Variant[]): Promise<(Buffer | undefined)[]> =>
    Promise.all(variants.map(async (variant) => (await target.runVariant?.(failure.input, variant))?.stdout));
  const follows = async (fills: Variant[]): Promise<boolean> => {
    const [zero, other] = await outputs(fills);
    if (!zero || !other || zero.equals(other)) return false;
    const again = await outputs(Array.from({ length: RERUNS }, () => fills).flat());
    return again.every((output, at) => output?.equals(at % 2 ? other : zero));
  };
  const cause = (what: string, mend: string): Cause => ({
    id: "uninitialised",
    evidence: `on this input, it prints one answer when ${what} filled with zeros, and another with a pattern`,
    mend,
  });

  if (await follows([heapFill(255), heapFill(85)]))
    return cause("new memory is", "clear what `new` or `malloc` gives, or use a vector");
  // Two more builds are worth their time only if the traced one, which has a pattern, answers differently.
  const traced = await target.tracer?.run(failure.input.text, TRACE_SECONDS);
  if (
    !traced ||
    failure.actual?.equals(traced) ||
    !(await follows([stackFill("zero"), stackFill("pattern")]))
  )
    return undefined;
  return cause("local variables are", "give every local variable and array a value before it is read");
}
