/** Works out which solver is to blame when the exact ones disagree. */

import type { Control } from "../../foundation/control.js";
import { firstDifference } from "../../judge/compare.js";
import type { Judgement } from "../../judge/judge.js";
import { withJury } from "../../judge/open.js";
import { naiveCost } from "../../judge/problem/naive-budget.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import { solverRunner } from "../../judge/problem/solver-runner.js";
import { type Outcome, type Solution, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import { type Finding, investigate } from "../hunt/finding.js";
import { DEFAULT_SHRINK_SECONDS } from "../hunt/options.js";
import { huntingOf } from "../hunting.js";

export type Disagreement = Finding & { readonly solver: string };

/** The first solver gives the expected answer, so its own mistake shows as the next one's. A vote settles it. */
export async function explainDisagreement(
  problem: Problem,
  { solver: suspect, judgement }: { solver: string; judgement: Judgement },
  seconds: number,
  control: Control,
): Promise<Disagreement> {
  const { input, verdict, expected, actual } = judgement;
  const skipsNaive = input.table && naiveCost(problem, input.table).state === "skipped";
  const runner = (name: string): Solution => solverRunner(problem, name, seconds);
  const voters = exactSolvers(problem).filter(
    (name) => name !== suspect && !(name === "naive" && skipsNaive),
  );

  const votes: { name: string; outcome: Outcome }[] = [];
  for (const name of voters) votes.push({ name, outcome: await runner(name).run(input) });
  const saidBy = (output?: Buffer): typeof votes =>
    votes.filter(
      ({ outcome }) =>
        outcome.state === "answered" &&
        output &&
        !firstDifference(output, outcome.output, judgement.leniency),
    );
  const [forSuspect, forExpected] = [saidBy(actual), saidBy(expected)];
  const isOutvoted = verdict === "wrong-answer" && forExpected.length === 1 && forSuspect.length > 0;

  const solver = isOutvoted ? forExpected[0].name : suspect;
  const trusted = isOutvoted ? suspect : (forExpected[0]?.name ?? voters[0]);
  const failure = isOutvoted ? { ...judgement, expected: actual, actual: expected } : judgement;
  // The cases of a check are larger than the judge's.
  const wide = { ...problem, judgeFormat: problem.format, samples: [], hasFastReferences: false };
  const options = {
    ...control,
    reference: trusted,
    limits: { seconds: seconds / TIME_ALLOWANCE },
    shrinkSeconds: DEFAULT_SHRINK_SECONDS,
  };
  const finding = await withJury(wide, solver, options, async (jury, target) =>
    investigate(await huntingOf(jury, target), { judgement: failure }, options),
  );
  return { solver, ...finding };
}
