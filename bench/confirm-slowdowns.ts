import { shortNameOf } from "../judge/solutions.js";
import { type BenchOptions, runPlans } from "./bench.js";
import type { WorkloadPlan } from "./measure/plan.js";
import { type Change, type Comparison, compareRuns, sameWorkload } from "./runs/baseline.js";
import type { Run } from "./runs/run.js";

/** Among dozens of rows, one will look slower by chance. So those that do are timed again, and must do it twice. */
export async function confirmSlowdowns(
  comparison: Comparison,
  baseline: Run,
  plans: readonly WorkloadPlan[],
  options: BenchOptions,
): Promise<Comparison> {
  const slower = comparison.changes.filter(({ verdict }) => verdict === "slower");
  const again = plans.flatMap((plan, index): WorkloadPlan[] => {
    const names = slower
      .filter(({ workload }) => sameWorkload(workload, baseline.workloads[index]))
      .map(({ name }) => name);
    const solvers = plan.solvers.filter((solver) => names.includes(shortNameOf(solver, plan.solvers)));
    return names.length > 0 ? [{ ...plan, solvers, timesReader: names.includes("parse") }] : [];
  });
  if (again.length === 0) return comparison;

  const second = compareRuns(baseline, await runPlans(again, options)).changes;
  const isRepeated = ({ workload, name }: Change): boolean =>
    second.some(
      (other) => other.verdict === "slower" && other.name === name && sameWorkload(other.workload, workload),
    );
  const changes = comparison.changes.map(
    (change): Change =>
      change.verdict === "slower" && !isRepeated(change) ? { ...change, verdict: "not repeated" } : change,
  );
  return { ...comparison, changes };
}
