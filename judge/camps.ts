/** Who agrees with whom, where no answer is known, or the one who gave it may be the one who is wrong. */

import type { Case } from "../generators/case.js";
import { decide, isWrong } from "./judge.js";
import type { Jury } from "./jury.js";
import type { Outcome } from "./programs/solution.js";

export interface Camp<Voter> {
  readonly model: Voter;
  /** Those that pass when the model's answer is taken as right. There are none if it gave no answer. */
  readonly members: Voter[];
}

/** Each voter in turn is a model, unless it has passed by an earlier one's answer. */
export async function campsOf<Voter>(
  voters: readonly Voter[],
  passingBy: (model: Voter) => Promise<Voter[]>,
): Promise<Camp<Voter>[]> {
  const camps: Camp<Voter>[] = [];
  for (const model of voters)
    if (!campOf(camps, model)) camps.push({ model, members: await passingBy(model) });
  return camps;
}

/** For voters that have run already. */
export function campsOfOutcomes<Voter extends { readonly outcome: Outcome }>(
  { leniency }: Pick<Jury, "leniency">,
  input: Case,
  voters: readonly Voter[],
): Promise<Camp<Voter>[]> {
  return campsOf(voters, async ({ outcome: answer }) => {
    if (answer.state !== "answered") return [];
    const judgements = await Promise.all(
      voters.map(({ outcome }) => decide({ leniency }, input, outcome, answer)),
    );
    return voters.filter((_, at) => !isWrong(judgements[at]));
  });
}

export const campOf = <Voter>(camps: readonly Camp<Voter>[], voter: Voter): Camp<Voter> | undefined =>
  camps.find(({ members }) => members.includes(voter));

/** The earliest, where several are as large. */
export const largestOf = <Voter>(camps: readonly Camp<Voter>[]): Camp<Voter> | undefined =>
  camps.toSorted((a, b) => b.members.length - a.members.length)[0];
