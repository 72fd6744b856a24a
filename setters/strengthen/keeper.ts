/** Many inputs are tried, and one becomes a test only for a reason: it kills a submission, reaches a limit, or sets a record. */

import { basename, extname } from "node:path";
import type { Failing, Submission } from "../../judge/package.js";
import { gistOf, LARGE_BYTES } from "../../stress/answer-spread.js";
import { type FormatLimit, formatLimits } from "../limits-reached.js";
import type { LoadedTest } from "../loaded-test.js";
import { survivorsIn, type Verification } from "../verify.js";
import type { Vote } from "./consensus.js";
import type { Strengthening } from "./strengthening.js";
import type { Purpose } from "./test-set.js";

/** A record must beat the package's own tests by more than noise could. */
const MARGINS = { time: { factor: 1.25, more: 0.1 }, bytes: { factor: 2, more: 100 } };
const MOST_SLOWEST = 3;

interface Contest {
  readonly purpose: Purpose;
  readonly margin: typeof MARGINS.time;
  scoreOf(vote: Vote): number;
  /** The most of any test. */
  held: number;
  best?: { readonly score: number; readonly text: string; readonly origin: string };
}

const stemOf = ({ name }: Submission): string => basename(name, extname(name));

export const killing = (submission: Submission, how: string): Purpose => ({
  name: `kills-${stemOf(submission)}`,
  text: `${submission.name} ${how} on it.`,
});

export const reaching = ({ purpose, text }: FormatLimit): Purpose => ({
  name: purpose,
  text: `It reaches the limit ${text}.`,
});

const withOrigin = ({ name, text }: Purpose, origin: string): Purpose => ({
  name,
  text: `${text} It is ${origin}.`,
});

export class Keeper {
  /** Those that should fail, and pass every test so far. */
  readonly survivors: Set<Submission>;
  private readonly slowest: Contest[];
  private readonly largest: Contest;

  constructor(
    private readonly strengthening: Strengthening,
    private readonly before: Verification,
  ) {
    const { tests, consensus } = strengthening;
    const survivors = survivorsIn(before);
    this.survivors = new Set(tests.setting.submissions.filter(({ name }) => survivors.includes(name)));
    this.slowest = consensus.accepted.map((one, at) => ({
      purpose: { name: `slowest-for-${stemOf(one)}`, text: `${one.name} takes longest on it.` },
      margin: MARGINS.time,
      scoreOf: ({ verdicts }) => verdicts[at].seconds,
      held: before.submissions.find(({ name }) => name === one.name)?.slowest?.seconds ?? 0,
    }));
    this.largest = {
      purpose: { name: "largest", text: "No test is larger." },
      margin: MARGINS.bytes,
      scoreOf: ({ test }) => test.bytes,
      held: Math.max(...tests.all.map(({ bytes }) => bytes)),
    };
  }

  /** `origin` says where it is from, and `extreme` is the limit that it was made to reach, if any. Says whether it could be a test. */
  async offer(text: string, origin: string, extreme?: Purpose): Promise<boolean> {
    const { tests } = this.strengthening;
    const vote = await tests.tryOut(text);
    if (!vote) return false;
    const killed = await this.killedBy(vote.test);
    const reason = killed[0] ? killing(killed[0], "fails") : !extreme && (await this.noveltyOf(vote.test));
    const purpose = reason ? withOrigin(reason, origin) : extreme;
    const isAdded = purpose !== undefined && (await tests.add(text, purpose));
    if (isAdded) for (const submission of killed) this.survivors.delete(submission);
    for (const contest of [...this.slowest, this.largest]) {
      const score = contest.scoreOf(vote);
      if (isAdded) contest.held = Math.max(contest.held, score);
      else if (score > (contest.best?.score ?? 0)) contest.best = { score, text, origin };
    }
    return true;
  }

  /** The slowest come first, since one of those is often the largest too. */
  async addRecords(): Promise<void> {
    const slowest = this.slowest.toSorted((a, b) => (b.best?.score ?? 0) - (a.best?.score ?? 0));
    for (const contest of [...slowest.slice(0, MOST_SLOWEST), this.largest]) {
      const { purpose, margin, held, best } = contest;
      if (!best || best.score <= margin.factor * held + margin.more) continue;
      if (!(await this.strengthening.tests.add(best.text, withOrigin(purpose, best.origin)))) continue;
      contest.held = best.score;
      this.largest.held = Math.max(this.largest.held, best.text.length);
    }
  }

  private async killedBy(test: LoadedTest): Promise<Submission[]> {
    const { packageJudge } = this.strengthening;
    // A slow one must be too slow by the package's margin, since a judge may be faster than this machine.
    const seconds = packageJudge.setting.margins.slow * this.before.timeLimit;
    const killed: Submission[] = [];
    for (const submission of this.survivors) {
      const { verdict, doubt } = await packageJudge.judge(submission, test, seconds);
      if (!doubt && submission.expected.failures.includes(verdict as Failing)) killed.push(submission);
    }
    return killed;
  }

  /** A limit that no test reaches, or another answer than the one that all the large tests have. */
  private async noveltyOf(test: LoadedTest): Promise<Purpose | undefined> {
    const { packageJudge, tests } = this.strengthening;
    // For a limit, a small input is the better test, and one is found later.
    if (test.bytes < LARGE_BYTES) {
      const { reached } = await packageJudge.validityOf(test);
      const known = await packageJudge.limitsReachedBy(tests.all);
      const limits = packageJudge.problem ? formatLimits(packageJudge.problem.judgeFormat) : [];
      const limit = limits.find(({ text }) => reached?.includes(text) && !known.has(text));
      return limit && reaching(limit);
    }
    const [common, { answer }] = [tests.spread(LARGE_BYTES).dominant(1, 2), test.read()];
    return common !== undefined && answer && gistOf(answer) !== common
      ? { name: "large-rare-answer", text: "The other large tests all have another answer." }
      : undefined;
  }
}
