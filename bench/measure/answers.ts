/** Who says what is right on a workload: a reference, a checker, or else the subjects between them. */

import { quoted } from "../../foundation/errors.js";
import { type Case, ordinarily } from "../../generators/case.js";
import { differingShare, firstDifference } from "../../judge/compare.js";
import { type Answer, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, decide } from "../../judge/judge.js";
import { accepts, doubtOf, type Jury } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import type { Result } from "../runs/run.js";

/** A brute force may never finish at full size, and every workload would wait for it. */
const REFERENCE_SECONDS = 5;

export const UNCONFIRMED = {
  state: "skipped",
  reason: "unconfirmed: it failed, but that may not be its fault. A hunt will show why",
} as const;

export class Answers {
  /** The reference has given no answer in time, for some workload. */
  hasLacked = false;
  private isReferenceTooSlow = false;

  constructor(
    private readonly jury: Jury,
    private readonly budgetSeconds: number,
  ) {}

  get hasChecker(): boolean {
    return this.jury.checker !== undefined;
  }

  /** A failure on a workload does not count where its input is only assumed to be valid. */
  excusing(input: Case, result: Result): Result {
    const isInDoubt =
      (result.state === "wrong" && this.jury.lacksChecker) ||
      (["wrong", "failed"].includes(result.state) && doubtOf(this.jury, input, true));
    return isInDoubt ? UNCONFIRMED : result;
  }

  /** The right answer, if it can be had. */
  async expected(input: Case): Promise<Answer> {
    const { reference } = this.jury;
    if (!(await accepts(this.jury, input))) return { state: "declined" };
    const isProgram = programOf(reference?.runner) !== undefined;
    const seconds = isProgram ? REFERENCE_SECONDS : this.budgetSeconds;
    // A brute force may well crash on an input that it was never meant for.
    const answer = this.isReferenceTooSlow
      ? undefined
      : await unlessHelperBreaks(async () => reference?.answer(ordinarily(input), seconds));
    if (answer && answer.state !== "too-large") return answer;
    this.hasLacked = true;
    this.isReferenceTooSlow ||= isProgram && answer !== undefined;
    return { state: "too-large" };
  }

  /** The share of an output that is wrong. With no `expected`, only a checker can find fault. */
  async wrongShare(input: Case, output: Buffer, expected?: Buffer): Promise<number> {
    const { checker, leniency } = this.jury;
    const { verdict } = await decide(
      { checker, leniency },
      input,
      answered(output),
      expected && answered(expected),
    );
    return verdict === "pass" ? 0 : (!checker && expected && differingShare(expected, output, leniency)) || 1;
  }

  /** Where an output first parts from one of these others, in words. */
  describeDifference(output: Buffer, others: [{ name: string }, Buffer][]): string | undefined {
    const shown = (token?: string): string => (token === undefined ? "nothing" : quoted(token));
    for (const [{ name }, other] of others) {
      const difference = firstDifference(other, output, this.jury.leniency);
      if (difference)
        return `token ${difference.index + 1} is ${shown(difference.actual)}, where ${name} has ${shown(difference.expected)}`;
    }
    return undefined;
  }
}
