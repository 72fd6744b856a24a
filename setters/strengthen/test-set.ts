/** A package's tests as they grow. One is added only if it is valid, and every accepted submission agrees on its answer. */

import { lstatSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { memoized } from "../../format/memoized.js";
import { requireInside } from "../../foundation/confinement.js";
import { writeNew } from "../../foundation/write-atomically.js";
import type { Case } from "../../generators/case.js";
import { campsOf, largestOf } from "../../judge/camps.js";
import type { Package, PackageTest, Submission } from "../../judge/package.js";
import { TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { Judged } from "../judged.js";
import { candidateTest, type LoadedTest } from "../loaded-test.js";
import { PATIENT_SECONDS, type PackageJudge } from "../package-judge.js";

export interface AddedTest {
  readonly name: string;
  readonly purpose: string;
}

/** An accepted submission has failed on a valid input, or has given another answer than the one that it is set against. */
export interface Dissent {
  readonly submission: string;
  readonly verdict: string;
  readonly detail: string | null;
  /** The accepted submissions that pass on this input. */
  readonly against: string[];
  readonly input: string;
}

export interface Purpose {
  /** For the name of its file. */
  readonly name: string;
  readonly text: string;
}

/** With its samples, a package then has about 60 tests. */
const MOST_ADDED = 55;
const MAX_NAME = 60;

/** Judges run tests in the order of their names, and these are to follow the setter's own. */
export const fileNameOf = ({ name }: Purpose): string =>
  `zz-${name
    .replace(/[^A-Za-z0-9]+/g, "-")
    .slice(0, MAX_NAME)
    .replace(/^-|-$/g, "")}`;

export class TestSet {
  readonly added: AddedTest[] = [];
  /** For each submission, the shortest. */
  readonly dissents = new Map<string, Dissent>();
  /** Inputs that were left out, since an accepted submission was over the limit on them by less than this machine could account for. */
  nearLimit = 0;
  isFull = false;
  /** Why each input was turned down that was. */
  readonly refusals: string[] = [];
  private readonly tests: PackageTest[];
  private readonly tried: Set<string>;

  constructor(
    private readonly packageJudge: PackageJudge,
    /** Those that run here. The first gives the answers. */
    readonly accepted: Submission[],
  ) {
    this.tests = [...packageJudge.setting.tests];
    this.tried = new Set(this.all.map(({ digest }) => digest));
  }

  get setting(): Package {
    return { ...this.packageJudge.setting, tests: this.tests };
  }

  get all(): LoadedTest[] {
    return this.tests.map(this.packageJudge.testOf);
  }

  /** An input that is too much for the validator cannot be a test either. */
  async isValid(text: string): Promise<boolean> {
    const { refusal } = await this.packageJudge.validityOf(candidateTest(this.packageJudge.setting, text));
    if (refusal) this.refusals.push(refusal);
    return !refusal;
  }

  /** Has the accepted submissions answer an input on which one of them has failed. */
  async lookInto(text: string): Promise<void> {
    if (await this.isValid(text)) await this.agreedOn(candidateTest(this.packageJudge.setting, text));
  }

  /** Says whether it was added. */
  async add(text: string, purpose: Purpose): Promise<boolean> {
    const { packageJudge } = this;
    const candidate = candidateTest(packageJudge.setting, text);
    if (this.tried.has(candidate.digest)) return false;
    this.tried.add(candidate.digest);
    this.isFull ||= this.added.length === MOST_ADDED;
    if (this.isFull || !(await this.isValid(text))) return false;
    const agreed = await this.agreedOn(candidate);
    if (agreed) this.write(agreed.read(), purpose);
    return agreed !== undefined;
  }

  private noteDissent(dissent: Dissent): void {
    const earlier = this.dissents.get(dissent.submission);
    if (!earlier || dissent.input.length < earlier.input.length)
      this.dissents.set(dissent.submission, dissent);
  }

  private get allowance(): number {
    const { seconds } = this.packageJudge.limits;
    return seconds ? TIME_ALLOWANCE * seconds : PATIENT_SECONDS;
  }

  /** A checker may accept whatever is no worse than the jury's answer, so the first's own must stand against each other's. */
  private async betterThanFirst(candidate: LoadedTest): Promise<Submission | undefined> {
    const {
      packageJudge,
      accepted: [first, ...others],
    } = this;
    for (const other of packageJudge.setting.checker && !packageJudge.setting.interactor ? others : []) {
      const test = await packageJudge.answered(candidate, other);
      if (
        !("verdict" in test) &&
        (await packageJudge.judge(first, test, this.allowance)).verdict === "wrong-answer"
      )
        return other;
    }
    return undefined;
  }

  /** Gives it with its answer, or else notes who dissents. */
  private async agreedOn(candidate: LoadedTest): Promise<LoadedTest | undefined> {
    const { packageJudge, accepted } = this;
    const limit = packageJudge.limits.seconds;
    const dissent = ({ name }: Submission, { verdict, detail }: Judged, against: Submission[]): void =>
      this.noteDissent({
        submission: name,
        verdict,
        detail: detail ?? null,
        against: against.map((other) => other.name),
        input: candidate.read().text,
      });
    const judgeAgainst = memoized(
      async (model: Submission): Promise<{ test?: LoadedTest; verdicts: Judged[] }> => {
        const test = await packageJudge.answered(candidate, model);
        if ("verdict" in test) return { verdicts: accepted.map(() => test) };
        return {
          test,
          verdicts: await Promise.all(
            accepted.map((submission) => packageJudge.judge(submission, test, this.allowance)),
          ),
        };
      },
    );
    const passing = (verdicts: Judged[]): Submission[] =>
      accepted.filter((_, at) => verdicts[at].verdict === "pass");

    const first = await judgeAgainst(accepted[0]);
    const isUnanimous = passing(first.verdicts).length === accepted.length;
    const better = isUnanimous ? await this.betterThanFirst(candidate) : undefined;
    if (isUnanimous && !better) {
      const isInTime = first.verdicts.every(({ seconds }) => seconds <= (limit ?? seconds));
      if (!isInTime) this.nearLimit++;
      return isInTime ? first.test : undefined;
    }

    // The first may be the odd one out, but only if it fails by another's answer.
    const [, ...rivals] = await campsOf(accepted, async (model) =>
      passing((await judgeAgainst(model)).verdicts),
    );
    const other = better ?? largestOf(rivals)?.model;
    const second = other && (await judgeAgainst(other));
    const blamesJury = first.verdicts.some(({ verdict }) => verdict === "judge-error");
    const isFirstWrong =
      second &&
      second.verdicts[0].verdict !== "pass" &&
      (better || blamesJury || passing(second.verdicts).length > passing(first.verdicts).length);
    const { test, verdicts } = isFirstWrong ? second : first;
    // Where none passes, the input is the likelier bug, and one of them is enough to show it.
    for (const [at, submission] of (test && passing(verdicts).length > 0
      ? accepted
      : accepted.slice(0, 1)
    ).entries())
      if (verdicts[at].verdict !== "pass") dissent(submission, verdicts[at], passing(verdicts));
    return undefined;
  }

  /** Nothing is awaited between its files, so Ctrl-C cannot part them. A judge looks for the input, which comes last. */
  private write({ text, answer = Buffer.alloc(0) }: Case, purpose: Purpose): void {
    const { path, secret } = this.packageJudge.setting;
    const first = requireInside(path, join(path, secret.folder, fileNameOf(purpose)));
    const isTaken = (stem: string): boolean =>
      [".in", ".ans", ".desc"].some((ending) => lstatSync(stem + ending, { throwIfNoEntry: false }));
    let stem = first;
    for (let number = 2; isTaken(stem); number++) stem = `${first}-${number}`;
    try {
      writeNew(`${stem}.desc`, `${purpose.text}\n`);
      writeNew(`${stem}.ans`, answer);
      writeNew(`${stem}.in`, text);
    } catch (error) {
      for (const ending of [".desc", ".ans"]) rmSync(stem + ending, { force: true });
      throw error;
    }
    const test = {
      name: relative(path, `${stem}.in`),
      input: `${stem}.in`,
      answer: `${stem}.ans`,
      group: secret.folder,
      isSample: false,
      flags: secret.flags,
    };
    this.tests.push(test);
    this.added.push({ name: test.name, purpose: purpose.text });
  }
}
