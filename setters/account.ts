/** What happened in verifying a package, as `conclude` wants it. */

import type { Account } from "../judge/conclusion.js";
import { Scorecard } from "../judge/conclusion.js";
import { Reference } from "../judge/helpers/reference.js";
import type { Package } from "../judge/package.js";
import { isAccepted } from "../judge/package.js";
import type { Solution } from "../judge/programs/solution.js";
import type { PackageJudge } from "./package-judge.js";
import type { SubmissionResult } from "./submission-results.js";
import { rulingOf } from "./submission-results.js";

/** Each submission counts once, and passes if it does as its folder promises. `defects` are the package's other failures. */
export async function accountOf(
  packageJudge: PackageJudge,
  { submissions }: Package,
  results: SubmissionResult[],
  defects: number,
): Promise<Pick<Account, "jury" | "solutions" | "scorecard" | "tried">> {
  const jury = await packageJudge.jury();
  const accepted = submissions.filter(
    (one) => isAccepted(one) && results.some(({ name }) => name === one.name),
  );
  const { tests, interactor } = packageJudge.setting;
  const scorecard = new Scorecard();
  scorecard.failed = defects;
  // An answer that is missing is the first accepted submission's, which cannot differ from itself. So is that of a new test.
  const isChecked =
    Boolean(jury.checker) || accepted.length > 1 || tests.some(({ answer }) => answer) || Boolean(interactor);
  for (const result of results) scorecard.add({ ...rulingOf(result), isChecked });

  const solutions = await Promise.all(accepted.map(packageJudge.runnerOf));
  const reference = interactor ? undefined : new Reference(solutions[0], false);
  // A cached verdict took no run, so what each has needed is read from its verdicts. Time is a part of those.
  const measured = solutions.map((solution, at): Solution => {
    const own = results.find(({ name }) => name === accepted[at].name)?.tests ?? [];
    const usage = {
      slowestSeconds: 0,
      peakMegabytes: Math.max(0, ...own.map(({ megabytes = 0 }) => megabytes)),
    };
    return {
      kind: solution.kind,
      id: solution.id,
      name: accepted[at].name,
      usage,
      run: (...given) => solution.run(...given),
    };
  });
  return { jury: { ...jury, reference }, solutions: measured, scorecard, tried: [] };
}
