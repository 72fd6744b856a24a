/** Works out which solver is wrong when the exact ones disagree. */

import type { Control } from "../../foundation/control.js";
import { campsOfOutcomes } from "../../judge/camps.js";
import type { Judgement } from "../../judge/judge.js";
import { withJury } from "../../judge/open.js";
import { naiveCost } from "../../judge/problem/naive-budget.js";
import { exactSolvers, type Problem } from "../../judge/problem/problem.js";
import { solverRunner } from "../../judge/problem/solver-runner.js";
import { type Outcome, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import { type Finding, investigate } from "../hunt/finding.js";
import { DEFAULT_SHRINK_SECONDS } from "../hunt/options.js";
import { huntingOf } from "../hunting.js";

export type Disagreement = Finding & { readonly solver: string };

export type Suspicion = { readonly solver: string; readonly judgement: Judgement };

/** The first solver gives the expected answer, so its own mistake shows as the next one's. A vote settles it. */
export async function explainDisagreement(
  problem: Problem,
  { solver: suspect, judgement }: Suspicion,
  seconds: number,
  control: Control,
): Promise<Disagreement> {
  const { input, verdict, expected, actual } = judgement;
  const skipsNaive = input.table && naiveCost(problem, input.table).state === "skipped";
  const votes: { name: string; outcome: Outcome }[] = [];
  for (const name of exactSolvers(problem).filter((name) => !(name === "naive" && skipsNaive))) {
    const outcome =
      name === suspect ? judgement.outcome : await solverRunner(problem, name, seconds).run(input);
    votes.push({ name, outcome });
  }
  const camps = await campsOfOutcomes(judgement, input, votes);
  const suspects = camps.find(({ members }) => members.some(({ name }) => name === suspect));
  const rivals = camps.find((camp) => camp !== suspects && camp.members.length > 0);
  const [rival] = rivals?.members ?? votes.filter(({ name }) => name !== suspect);
  // Fast solvers may share a bug, so they outvote only one that stands alone.
  const isOutvoted =
    verdict === "wrong-answer" && rivals?.members.length === 1 && (suspects?.members.length ?? 0) > 1;

  const [solver, trusted] = isOutvoted ? [rival.name, suspect] : [suspect, rival.name];
  const failure = isOutvoted ? { ...judgement, expected: actual, actual: expected } : judgement;
  // The cases of a check are larger than the judge's.
  const wide = { ...problem, judgeFormat: problem.format, samples: [], hasFastReferences: false };
  const limits = { seconds: seconds / TIME_ALLOWANCE };
  const options = { ...control, reference: trusted, limits, shrinkSeconds: DEFAULT_SHRINK_SECONDS };
  const finding = await withJury(wide, solver, options, async (jury, target) =>
    investigate(await huntingOf(jury, target), { judgement: failure }, options),
  );
  return { solver, ...finding };
}
