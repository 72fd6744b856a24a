/** Judges a package's submissions and checks its tests. It runs only what has no cached verdict. */

import { isUtf8 } from "node:buffer";
import { hash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { memoized } from "../format/memoized.js";
import type { Control } from "../foundation/control.js";
import { quoted } from "../foundation/errors.js";
import { readFileWithin } from "../foundation/files.js";
import { MAX_INPUT_BYTES } from "../foundation/limits.js";
import { toText, withLineFeeds } from "../foundation/text.js";
import { type Case, ordinarily } from "../generators/case.js";
import type { BuiltHelpers } from "../judge/build-helpers.js";
import type { Ruling } from "../judge/conclusion.js";
import type { Warning } from "../judge/findings/warnings.js";
import type { Described } from "../judge/folder/format-file.js";
import { FORMAT_FILE } from "../judge/folder/problem-folder.js";
import type { Helper } from "../judge/helpers/convention.js";
import { refusalOf } from "../judge/helpers/helper-runs.js";
import { BrokenHelper } from "../judge/helpers/reference.js";
import { differenceOf, type Judgement, judge } from "../judge/judge.js";
import type { Jury } from "../judge/jury.js";
import { readTest, type Test } from "../judge/known-tests.js";
import { type Opened, openJury, programOf } from "../judge/open.js";
import type { JuryOptions } from "../judge/options.js";
import { outputBytes, outputText, readAnswer } from "../judge/output-text.js";
import {
  type Failing,
  NO_FLAGS,
  type Package,
  type PackageTest,
  type Submission,
  testsOf,
} from "../judge/package.js";
import type { Problem } from "../judge/problem/problem.js";
import type { Solution } from "../judge/programs/solution.js";
import type { Limits } from "../judge/statement.js";
import { formatLimits } from "./limits-reached.js";
import { fixedPathIn } from "./program-files.js";
import { digestOf, VerdictCache } from "./verdict-cache.js";

export interface LoadedTest {
  readonly name: string;
  readonly group: string;
  readonly bytes: number;
  /** Of its input and its flags. */
  readonly digest: string;
  /** Tests can be too large to hold all at once. */
  read(): Case;
  readonly hasAnswer: boolean;
  readonly answerDigest?: string;
  /** Its file has CRLF, a byte order mark or bytes that are not UTF-8, and is read as a clean one. */
  readonly isUnclean?: boolean;
}

export interface Judged extends Partial<Omit<Ruling, "verdict">> {
  /** A judge's error is a failure of the checker's or the interactor's. */
  readonly verdict: "pass" | Failing | "judge-error";
  /** With `time-limit`, the time at which it was stopped. */
  readonly seconds: number;
  readonly megabytes?: number;
  readonly detail?: string;
}

export interface Validity {
  readonly refusal?: string;
  /** The texts of the format's limits. */
  readonly reached: string[];
}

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

/** A program that may depend on anything has one that holds for this run alone. */
const fingerprintOf = memoized(
  async (program: Helper): Promise<string> =>
    digestOf((await program.fingerprint?.()) ?? randomUUID(), Boolean(program.convention)),
);

const helperFingerprintOf = memoized(
  async (helper: Helper): Promise<string> =>
    (await fixedPathIn(helper)) ? randomUUID() : fingerprintOf(helper),
);

export class PackageJudge {
  readonly problem?: Problem;
  readonly limits: Partial<Limits>;
  private readonly cache: VerdictCache;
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

    const samples = testsOf({ ...setting, tests: setting.tests.filter(({ isSample }) => isSample) });
    return {
      package: setting,
      samples,
      settings: this.described.settings,
      checker: setting.checker?.path,
      interactor: setting.interactor?.path,
      signal: options.signal,
    };
  }

  async jury(): Promise<Jury> {
    return (await this.open()).jury;
  }

  async helpers(): Promise<BuiltHelpers> {
    return (await this.open()).helpers;
  }

  readonly runnerOf = memoized(
    async ({ path }: Submission): Promise<Solution> => (await this.open()).enter(path),
  );

  readonly testOf = memoized(({ name, group, input, answer, flags }: PackageTest): LoadedTest => {
    const bytes = (path: string): Buffer => readFileWithin(path, MAX_INPUT_BYTES);
    const saved = bytes(input);
    return {
      name,
      group,
      bytes: saved.length,
      digest: digestOf(hash("sha256", saved), flags ?? NO_FLAGS),
      isUnclean: saved.includes("\r") || saved.indexOf("\ufeff") === 0 || !isUtf8(saved),
      hasAnswer: answer !== undefined,
      answerDigest: answer && hash("sha256", bytes(answer)),
      read: () => ({
        text: withLineFeeds(toText(bytes(input))),
        answer: answer ? readAnswer(bytes(answer)) : undefined,
        flags,
        isGiven: true,
      }),
    };
  });

  /** One that is not on disk. It has the digests that it would have there. */
  candidateOf(text: string, answer?: Buffer): LoadedTest {
    const { folder: group, flags } = this.setting.secret;
    return {
      name: "",
      group,
      bytes: text.length,
      digest: digestOf(hash("sha256", text), flags),
      hasAnswer: answer !== undefined,
      answerDigest: answer && hash("sha256", answer),
      read: () => ({ text, answer, flags, isGiven: true }),
    };
  }

  async validityOf(test: LoadedTest): Promise<Validity> {
    const validators = await Promise.all((await this.helpers()).validators.map(helperFingerprintOf));
    const find = async (): Promise<Validity> => {
      const { format, validator } = await this.jury();
      const { text, flags } = test.read();
      const { input, refusal } = await readTest({ name: test.name, input: text }, "sample", { format });
      const reason = await refusalOf({ validator }, { text, flags }).catch((error) => {
        if (error instanceof BrokenHelper) return error;
        throw error;
      });
      if (reason instanceof BrokenHelper) return { refusal: reason.message, reached: [] };
      if (reason !== undefined)
        return {
          refusal: `the validator refuses it: ${reason.split("\n").at(-1) || "it gives no reason"}`,
          reached: [],
        };
      if (refusal) return { refusal: `${FORMAT_FILE} refuses it: ${refusal.reason}`, reached: [] };
      const odd = oddToken(text, input.text);
      if (odd) return { refusal: `${quoted(odd)} is not written as a program would read it`, reached: [] };
      const { table } = input;
      return {
        reached:
          format && table
            ? formatLimits(format).flatMap((limit) => (limit.isReachedBy(table) ? limit.text : []))
            : [],
      };
    };
    const key = digestOf("validity", validators, this.setting.secret.flags, this.notation, test.digest);
    return this.cache.get(key, find, { isLasting: ({ refusal }) => !refusal });
  }

  /** The test, with this submission's answer if it has none. Gives how that failed, where it does. */
  async answered(test: LoadedTest, submission: Submission): Promise<LoadedTest | Judged> {
    if (test.hasAnswer) return test;
    const found = await this.cache.get<string | Judged>(
      digestOf("answer", await this.keyOf(submission), test.digest),
      async () => {
        // An interactor needs no answer, though Kattis wants a file for one.
        if (this.setting.interactor) return "";
        const outcome = await (await this.runnerOf(submission)).run(ordinarily(test.read()), {
          seconds: PATIENT_SECONDS,
        });
        return outcome.state === "answered"
          ? outputText(outcome.output)
          : { verdict: outcome.state, seconds: outcome.seconds ?? PATIENT_SECONDS, detail: outcome.detail };
      },
      { isLasting: (answer) => typeof answer === "string" },
    );
    if (typeof found !== "string") return found;
    const answer = outputBytes(found);
    return {
      ...test,
      hasAnswer: true,
      answerDigest: hash("sha256", answer),
      read: () => ({ ...test.read(), answer }),
    };
  }

  /** It is stopped after so many seconds. Throws where the submission cannot be run at all. */
  async judge(submission: Submission, test: LoadedTest, seconds: number): Promise<Judged> {
    const run = async (): Promise<Judged> => {
      const [jury, runner] = await Promise.all([this.jury(), this.runnerOf(submission)]);
      const input = ordinarily(test.read());
      try {
        const judgement = await judge(jury, runner, input, { seconds, measure: true });
        const { isChecked, isSkipped, doubt, outcome } = judgement;
        // A test of the package is never skipped for a submission: its crash stays a crash.
        const verdict = (
          isSkipped && outcome.state !== "answered" ? outcome.state : judgement.verdict
        ) as Judged["verdict"];
        return {
          verdict,
          isChecked,
          isSkipped,
          doubt,
          seconds: verdict === "time-limit" ? seconds : (outcome.seconds ?? 0),
          megabytes: outcome.megabytes,
          detail: detailOf(judgement),
        };
      } catch (error) {
        if (error instanceof BrokenHelper)
          return { verdict: "judge-error", seconds: 0, detail: error.message };
        throw error;
      }
    };
    const key = digestOf("judged", await this.keyOf(submission), test.digest, test.answerDigest);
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

  async close(): Promise<void> {
    this.cache.save();
    (await this.opened?.catch(() => undefined))?.jury.shells.close();
  }

  /** Of all that a verdict depends on, besides the test. That takes the build, so one that fails is never cached. */
  private readonly keyOf = memoized(async (submission: Submission): Promise<string> => {
    const { jury, helpers } = await this.open();
    const own = programOf(await this.runnerOf(submission))?.program;
    return digestOf(
      own ? await fingerprintOf(own) : randomUUID(),
      await Promise.all(helpers.judges.map(helperFingerprintOf)),
      [
        Boolean(jury.checker),
        jury.lacksChecker,
        jury.leniency,
        this.setting.secret.flags,
        this.described.settings?.files,
      ],
      [jury.limits.megabytes, jury.shells.grantedStackMegabytes],
    );
  });

  private open(): Promise<Opened> {
    this.opened ??= openJury(this.problem, [], {
      ...this.juryOptions,
      saved: this.options.saved,
      defersSaved: true,
    });
    return this.opened;
  }
}

/** The format's reader also takes such as `1e3` and `007`. A real may have fewer decimals than are printed. */
function oddToken(given: string, printed: string): string | undefined {
  if (given === printed) return undefined;
  const [own, plain] = [given, printed].map((text) => text.trim().split(/\s+/));
  const short = (token = ""): string => (token.includes(".") ? token.replace(/\.?0*$/, "") : token);
  return own.find((token, at) => token !== plain[at] && short(token) !== short(plain[at]));
}

function detailOf(judgement: Judgement): string | undefined {
  const { verdict, detail, outcome } = judgement;
  const difference = verdict === "wrong-answer" && !detail && differenceOf(judgement);
  if (!difference)
    return verdict === "runtime-error"
      ? [detail, outcome.stderr?.split("\n").at(-1)].filter(Boolean).join(": ")
      : detail?.split("\n").at(-1);
  const [expected, actual] = [difference.expected, difference.actual].map((token) =>
    token === undefined ? "absent" : quoted(token),
  );
  return `token ${difference.index + 1} should be ${expected}, and is ${actual}`;
}
