/** Judges a package's submissions and checks its tests. It runs only what has no cached verdict. */

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Control } from "../foundation/control.js";
import { UserError } from "../foundation/errors.js";
import { memoized } from "../foundation/memoized.js";
import { ordinarily } from "../generators/case.js";
import type { Warning } from "../judge/findings/warnings.js";
import type { Described } from "../judge/folder/format-file.js";
import { FORMAT_FILE } from "../judge/folder/problem-folder.js";
import type { Jury } from "../judge/jury.js";
import type { Test } from "../judge/known-tests.js";
import { type Opened, openJury, programOf } from "../judge/open.js";
import type { JuryOptions } from "../judge/options.js";
import { outputBytes, outputText } from "../judge/output-text.js";
import { type Failing, type Package, type Submission, testsOf } from "../judge/package.js";
import type { Problem } from "../judge/problem/problem.js";
import type { Solution } from "../judge/programs/solution.js";
import type { Limits } from "../judge/statement.js";
import { type Judged, judgeTest } from "./judged.js";
import { type LoadedTest, loadTest, withOwnAnswer } from "./loaded-test.js";
import { helperKeyOf, programKeyOf } from "./program-files.js";
import { type Validity, validityBefore } from "./test-validity.js";
import { digestOf, VerdictCache } from "./verdict-cache.js";

export interface PackageJudgeOptions extends Control {
  /** Counterexamples that earlier runs have saved. */
  readonly saved?: readonly Test[];
  /** Remembers nothing of earlier runs. */
  readonly isFresh?: boolean;
  /** The package is a passing copy, so its verdicts are not saved. */
  readonly isTemporary?: boolean;
}

/** For an accepted submission, while there is no time limit to go by. */
export const PATIENT_SECONDS = 30;

export class PackageJudge {
  readonly problem?: Problem;
  readonly limits: Partial<Limits>;
  readonly cache: VerdictCache;
  private readonly notation?: string;
  private opened?: Promise<Opened>;

  constructor(
    readonly setting: Package,
    private readonly described: Described,
    private readonly options: PackageJudgeOptions,
  ) {
    const { path, limits } = setting;
    const { problem, settings: stated } = described;
    this.problem = problem;
    this.limits = {
      seconds: limits.seconds ?? stated?.seconds,
      megabytes: limits.megabytes ?? stated?.megabytes,
    };
    this.notation = problem && readFileSync(join(path, FORMAT_FILE), "utf8");
    this.cache = new VerdictCache(options.isTemporary ? undefined : path, options.isFresh);
  }

  /** The settings of the format that the package's own overrule, which a setter who has just added those may not expect. */
  get overridden(): Warning | false {
    const { leniency, checker, limits, kind } = this.setting;
    const { tolerance, megabytes } = this.described.settings ?? {};
    const settings = [
      ...(tolerance && leniency && !leniency.tolerance && !checker ? ["tolerance"] : []),
      ...(megabytes && megabytes !== (limits.megabytes ?? megabytes) ? ["memory limit"] : []),
    ];
    return (
      settings.length > 0 && {
        kind: "overridden",
        settings,
        by: kind === "polygon" ? "problem.xml" : "problem.yaml",
      }
    );
  }

  /** What opens a jury for this package. */
  get juryOptions(): JuryOptions {
    const { setting, options } = this;
    return {
      package: setting,
      samples: testsOf({ ...setting, tests: setting.tests.filter(({ isSample }) => isSample) }),
      settings: this.described.settings,
      checker: setting.checker?.path,
      interactor: setting.interactor?.path,
      signal: options.signal,
    };
  }

  open(): Promise<Opened> {
    const { saved } = this.options;
    this.opened ??= openJury(this.problem, [], { ...this.juryOptions, saved, defersSaved: true });
    return this.opened;
  }

  async jury(): Promise<Jury> {
    return (await this.open()).jury;
  }

  readonly runnerOf = memoized(
    async ({ path }: Submission): Promise<Solution> => (await this.open()).enter(path),
  );

  readonly testOf = memoized(loadTest);

  get tests(): LoadedTest[] {
    return this.setting.tests.map(this.testOf);
  }

  async validityOf(test: LoadedTest): Promise<Validity> {
    const isWhole = await this.hasWholeValidator();
    const rules = [await this.validatorsKey(), isWhole, this.setting.secret.flags, this.notation];
    const check = async (): Promise<Validity> => validityBefore(await this.jury(), test, isWhole);
    return this.cache.get(["validity", rules, test.digest], check, { isLasting: ({ refusal }) => !refusal });
  }

  /** The texts of the format's limits. */
  async limitsReachedBy(tests: readonly LoadedTest[]): Promise<Set<string>> {
    const validity = await Promise.all(tests.map((test) => this.validityOf(test)));
    return new Set(validity.flatMap(({ reached = [] }) => reached));
  }

  /** The test, with this submission's answer if it has none. Gives how that failed, where it does. */
  async answered(
    test: LoadedTest,
    submission: Submission,
    seconds = PATIENT_SECONDS,
  ): Promise<LoadedTest | Judged> {
    if (test.answerDigest) return test;
    const found = await this.cache.get<string | Judged>(
      ["answer", await this.keyOf(submission), test.digest],
      async () => {
        // An interactor needs no answer, though Kattis wants a file for one.
        if (this.setting.interactor && !this.setting.checker) return "";
        const outcome = await (await this.runnerOf(submission)).run(ordinarily(test.read()), { seconds });
        return outcome.state === "answered"
          ? outputText(outcome.output)
          : { verdict: outcome.state, seconds: outcome.seconds ?? seconds, detail: outcome.detail };
      },
      { isLasting: (answer) => typeof answer === "string" },
    );
    return typeof found !== "string" ? found : withOwnAnswer(test, outputBytes(found));
  }

  /** A test with no answer gets that of the first of the submissions that can be built. */
  async withAnswers(tests: readonly LoadedTest[], [model, ...others]: Submission[]): Promise<LoadedTest[]> {
    const answered: LoadedTest[] = [];
    for (const test of tests) {
      const result = await this.answered(test, model).catch((error) => {
        if (!(error instanceof UserError) || others.length === 0) throw error;
      });
      if (!result) return this.withAnswers(tests, others);
      if ("verdict" in result)
        throw new UserError(`${test.name} has no answer, and ${model.name} gives none: ${result.detail}`);
      answered.push(result);
    }
    return answered;
  }

  /** It is stopped after so many seconds. Throws where the submission cannot be run at all. */
  async judge(submission: Submission, test: LoadedTest, seconds: number): Promise<Judged> {
    const run = async (): Promise<Judged> =>
      judgeTest(await this.jury(), await this.runnerOf(submission), test, seconds);
    const key = ["judged", await this.keyOf(submission), test.digest, test.answerDigest];
    const { mayPass, failures } = submission.expected;
    const limit = this.limits.seconds ?? seconds;
    const { judged } = await this.cache.get(key, async () => ({ judged: await run(), allowed: seconds }), {
      // A run that ended with no time of its own may have taken all that it was allowed.
      isUsable: ({ judged: known, allowed }) =>
        known.verdict === "time-limit" ? allowed >= seconds : (known.seconds || allowed) <= seconds,
      // A surprise may be the machine's doing, so each run looks again.
      isLasting: ({ judged: { verdict, seconds: taken } }) =>
        verdict === "pass" ? !mayPass || taken <= limit : failures.includes(verdict as Failing),
    });
    return judged;
  }

  /** Whether the package's own validators all run. They then decide alone what is valid on the judge. */
  async hasWholeValidator(): Promise<boolean> {
    return (await this.open()).helpers.vouches && this.setting.validators.some(({ madeFor }) => madeFor);
  }

  async validatorsKey(): Promise<string> {
    return digestOf(await Promise.all((await this.open()).helpers.validators.map(helperKeyOf)));
  }

  async close(): Promise<void> {
    this.cache.save();
    (await this.opened?.catch(() => undefined))?.jury.shells.close();
  }

  /** Of all that a verdict depends on, besides the test. That takes the build, so one that fails is never cached. */
  readonly keyOf = memoized(async (submission: Submission): Promise<string> => {
    const { jury, helpers } = await this.open();
    const own = programOf(await this.runnerOf(submission))?.program;
    const { checker, lacksChecker, leniency, limits, shells } = jury;
    return digestOf(
      own ? await programKeyOf(own) : randomUUID(),
      await Promise.all(helpers.judges.map(helperKeyOf)),
      [Boolean(checker), lacksChecker, leniency, this.setting.secret.flags, this.described.settings?.files],
      [limits.megabytes, shells.grantedStackMegabytes],
    );
  });
}
