/** Works out which solver is to blame when the exact ones disagree. */
import type { Outcome } from "./contestant.js";
import { type Finding, investigate } from "./finding.js";
import { type Ruling, rulingOn } from "./judge.js";
import type { SearchOptions } from "./options.js";
import { whyNaiveIsSkipped } from "./oracle.js";
import { exactSolvers, type Problem } from "./problem.js";
import { Reference } from "./reference.js";
import { solverContestant } from "./solver-contestant.js";
import { tokenCheck } from "./stage.js";

export type Disagreement = Finding & { readonly solver: string };

/** The first solver gives the expected answer, so its own mistake shows as the next one's. A vote settles it. */
export async function explainDisagreement(
  problem: Problem,
  suspect: string,
  ruling: Ruling,
  options: SearchOptions & { readonly seconds: number },
): Promise<Disagreement> {
  const { input, verdict } = ruling;
  const skipsNaive = input.table && whyNaiveIsSkipped(problem, input.table);
  const contestant = (name: string) => solverContestant(problem, name, options.seconds);
  const voters = exactSolvers(problem).filter(
    (name) => name !== suspect && !(name === "naive" && skipsNaive),
  );

  const votes: { name: string; outcome: Outcome }[] = [];
  for (const name of voters) votes.push({ name, outcome: await contestant(name).run(input) });
  const saidBy = (output?: string) =>
    votes.filter(({ outcome }) => outcome.state === "answered" && outcome.output === output);
  const [forSuspect, forExpected] = [saidBy(ruling.actual), saidBy(ruling.expected)];
  const isOutvoted = verdict === "wrong-answer" && forExpected.length === 1 && forSuspect.length > 0;

  const solver = isOutvoted ? forExpected[0].name : suspect;
  const trusted = isOutvoted ? suspect : (forExpected[0]?.name ?? voters[0]);
  const failure = isOutvoted ? rulingOn(input, forExpected[0].outcome, ruling.actual) : ruling;
  const court = {
    target: contestant(solver),
    reference: new Reference(contestant(trusted), false),
    check: tokenCheck(),
    accepts: async () => true,
  };
  return { solver, ...(await investigate(problem, { format: problem.format, court }, failure, options)) };
}
