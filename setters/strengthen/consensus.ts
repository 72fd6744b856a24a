/** The accepted submissions as one jury. An input has an answer only where they all agree on it. */

import { memoized } from "../../foundation/memoized.js";
import { campsOf, largestOf } from "../../judge/camps.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { NO_FLAGS, type Submission } from "../../judge/package.js";
import { TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { Judged } from "../judged.js";
import { candidateTest, type LoadedTest, smallestFirst } from "../loaded-test.js";
import type { PackageJudge } from "../package-judge.js";

/** An accepted submission has failed on a valid input, or has given another answer than the one that it is set against. */
export interface Dissent {
  readonly submission: string;
  readonly verdict: string;
  readonly detail: string | null;
  /** The accepted submissions that pass on this input. */
  readonly against: string[];
  readonly input: string;
}

/** How some submissions fare on an input, when one submission's output is taken as its answer. */
export interface Vote {
  /** With that answer. Where there is none, each verdict is that of the run which should have given it. */
  readonly test: LoadedTest;
  readonly verdicts: Judged[];
  readonly passing: Submission[];
}

export class Consensus {
  /** For each submission, the shortest. */
  readonly dissents = new Map<string, Dissent>();
  /** Inputs that were left out, since an accepted submission was over the limit on them by less than this machine could account for. */
  nearLimit = 0;
  /** With no limit to go by, an accepted submission that is very slow on an input has not failed. */
  outwaited?: Warning;
  /** The seconds for one run. */
  readonly allowance: number;

  /** `patience` is the allowance where the package states no time limit. */
  constructor(
    private readonly packageJudge: PackageJudge,
    /** Those that run here. The first gives the answers. */
    readonly accepted: Submission[],
    patience: number,
  ) {
    const { seconds } = packageJudge.limits;
    this.allowance = seconds ? TIME_ALLOWANCE * seconds : patience;
  }

  /** Where the first fails by its own output as the answer, the package's answers are something else. */
  async canAnswer(): Promise<boolean> {
    const { tests, setting } = this.packageJudge;
    const test = smallestFirst(tests).find(({ answerDigest }) => answerDigest);
    if (!test || !(setting.checker ?? setting.interactor)) return true;
    const [{ text, flags = NO_FLAGS }, [first]] = [test.read(), this.accepted];
    const { passing } = await this.vote(candidateTest({ folder: test.group, flags }, text), first, [first]);
    return passing.length > 0;
  }

  /** Gives the vote where it is unanimous and within the time limit, or else notes why it is not. */
  async on(candidate: LoadedTest): Promise<Vote | undefined> {
    const { accepted } = this;
    const limit = this.packageJudge.limits.seconds;
    const voteBy = memoized((model: Submission) => this.vote(candidate, model, accepted));
    const first = await voteBy(accepted[0]);
    const slow = !limit && accepted.find((_, at) => first.verdicts[at].verdict === "time-limit");
    if (slow) {
      this.outwaited = { kind: "not-waited-for", name: slow.name, seconds: this.allowance };
      return undefined;
    }
    const isUnanimous = first.passing.length === accepted.length;
    const better = isUnanimous ? await this.betterThanFirst(candidate) : undefined;
    if (isUnanimous && !better) {
      if (first.verdicts.every(({ seconds }) => seconds <= (limit ?? seconds))) return first;
      this.nearLimit++;
      return undefined;
    }

    // The first may be the odd one out, but only if it fails by another's answer.
    const [, ...rivals] = await campsOf(accepted, async (model) => (await voteBy(model)).passing);
    const other = better ?? largestOf(rivals)?.model;
    const second = other && (await voteBy(other));
    const isJuryRefused = first.verdicts.some(({ verdict }) => verdict === "judge-error");
    const isFirstWrong =
      second &&
      second.verdicts[0].verdict !== "pass" &&
      (better || isJuryRefused || second.passing.length > first.passing.length);
    this.noteDissents(isFirstWrong ? second : first);
    return undefined;
  }

  private async vote(candidate: LoadedTest, model: Submission, voters: Submission[]): Promise<Vote> {
    const { packageJudge, allowance } = this;
    const test = await packageJudge.answered(candidate, model, allowance);
    if ("verdict" in test) return { test: candidate, verdicts: voters.map(() => test), passing: [] };
    const verdicts = await Promise.all(voters.map((voter) => packageJudge.judge(voter, test, allowance)));
    return { test, verdicts, passing: voters.filter((_, at) => verdicts[at].verdict === "pass") };
  }

  /** A checker may accept whatever is no worse than the jury's answer, so the first's own must stand against each other's. */
  private async betterThanFirst(candidate: LoadedTest): Promise<Submission | undefined> {
    const [{ checker, interactor }, [first, ...others]] = [this.packageJudge.setting, this.accepted];
    for (const other of checker && !interactor ? others : [])
      if ((await this.vote(candidate, other, [first])).verdicts[0].verdict === "wrong-answer") return other;
    return undefined;
  }

  private noteDissents({ test, verdicts, passing }: Vote): void {
    const [input, against] = [test.read().text, passing.map(({ name }) => name)];
    // Where none passes, the input is the likelier bug, and one of them is enough to show it.
    for (const [at, { name }] of (passing.length > 0 ? this.accepted : [this.accepted[0]]).entries()) {
      const [{ verdict, detail = null }, earlier] = [verdicts[at], this.dissents.get(name)];
      if (verdict !== "pass" && (!earlier || input.length < earlier.input.length))
        this.dissents.set(name, { submission: name, verdict, detail, against, input });
    }
  }
}
