/** Works out which solver is to blame when the exact ones disagree. */

import type { Control } from "../../foundation/control.js";
import { type Finding, investigate } from "../hunt/finding.js";
import { DEFAULT_SHRINK_SECONDS } from "../hunt/options.js";
import { Judge, type Judgement } from "../judge/judge.js";
import { naiveCost } from "../judge/naive-budget.js";
import { Reference } from "../judge/reference.js";
import type { Outcome, Runner } from "../judge/runner.js";
import { solverRunner } from "../judge/solver-runner.js";
import { exactSolvers, type Problem } from "../problem.js";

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
  const runner = (name: string): Runner => solverRunner(problem, name, seconds);
  const voters = exactSolvers(problem).filter(
    (name) => name !== suspect && !(name === "naive" && skipsNaive),
  );

  const votes: { name: string; outcome: Outcome }[] = [];
  for (const name of voters) votes.push({ name, outcome: await runner(name).run(input) });
  const saidBy = (output?: Buffer): typeof votes =>
    votes.filter(({ outcome }) => outcome.state === "answered" && output?.equals(outcome.output));
  const [forSuspect, forExpected] = [saidBy(actual), saidBy(expected)];
  const isOutvoted = verdict === "wrong-answer" && forExpected.length === 1 && forSuspect.length > 0;

  const solver = isOutvoted ? forExpected[0].name : suspect;
  const trusted = isOutvoted ? suspect : (forExpected[0]?.name ?? voters[0]);
  const judge = new Judge(runner(solver), { reference: new Reference(runner(trusted), false) });
  const failure = isOutvoted ? { ...judgement, expected: actual, actual: expected } : judgement;
  const options = { ...control, shrinkSeconds: DEFAULT_SHRINK_SECONDS };
  return { solver, ...(await investigate(problem, { format: problem.format, judge }, failure, options)) };
}
