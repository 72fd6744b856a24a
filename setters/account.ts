/** What happened in verifying a package, as `conclude` wants it. */

import { campsOfOutcomes, largestOf } from "../judge/camps.js";
import { type Account, Scorecard } from "../judge/conclusion.js";
import { Reference } from "../judge/helpers/reference.js";
import type { Jury } from "../judge/jury.js";
import { isAccepted, type Package, type Submission } from "../judge/package.js";
import type { Solution } from "../judge/programs/solution.js";
import { timedOut } from "../judge/programs/solution.js";
import type { PackageJudge } from "./package-judge.js";
import { rulingOf, type SubmissionResult } from "./submission-results.js";

/** `defects` are the failures that are no submission's verdict, such as a test that is not valid. */
export async function accountOf(
  packageJudge: PackageJudge,
  { tests, interactor }: Package,
  results: Map<Submission, SubmissionResult>,
  defects: number,
): Promise<Pick<Account, "jury" | "solutions" | "scorecard" | "tried">> {
  const jury = await packageJudge.jury();
  const scorecard = new Scorecard();
  scorecard.failed = defects;
  for (const result of results.values()) scorecard.add(rulingOf(result));
  const accepted = [...results].filter(([submission]) => isAccepted(submission));
  // A test with no answer gets that of the first accepted submission, which cannot differ from itself.
  const isAlone = accepted.length === 1 && !jury.checker && !interactor;
  for (const { answer } of tests)
    scorecard.add({ verdict: "pass", isChecked: !isAlone || answer !== undefined });

  // A cached verdict took no run, so what each has needed is read from its verdicts. Time is a part of those.
  const solutions = await Promise.all(
    accepted.map(async ([submission, { name, tests: verdicts }]): Promise<Solution> => {
      const own = await packageJudge.runnerOf(submission);
      const peakMegabytes = Math.max(0, ...verdicts.map(({ megabytes = 0 }) => megabytes));
      const usage = { slowestSeconds: 0, peakMegabytes };
      return { kind: own.kind, id: own.id, name, usage, run: (...given) => own.run(...given) };
    }),
  );
  const model = solutions.length > 2 ? majorityOf(jury, solutions) : solutions[0];
  const reference = interactor || !model ? undefined : new Reference(model, false);
  return { jury: { ...jury, reference }, solutions, scorecard, tried: [] };
}

/** Answers as most of them do, since the first may be the very one that a saved input shows to be wrong. */
function majorityOf(jury: Jury, solutions: Solution[]): Solution {
  const run: Solution["run"] = async (input, options) => {
    const voters = await Promise.all(
      solutions.map(async (one) => ({ outcome: await one.run(input, options) })),
    );
    // Where none answers, each is still judged for its crash.
    return largestOf(await campsOfOutcomes(jury, input, voters))?.members[0]?.outcome ?? timedOut(0);
  };
  return { ...solutions[0], id: "", name: "most accepted submissions", run };
}
