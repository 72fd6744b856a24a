/** Hunts the accepted submissions against each other, and each wrong or slow one that the tests let through. */

import { basename } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { BrokenHelper } from "../../judge/helpers/reference.js";
import type { JuryOptions } from "../../judge/options.js";
import { isMeantToBeSlow, type Submission } from "../../judge/package.js";
import type { Problem } from "../../judge/problem/problem.js";
import { hunt } from "../../stress/hunt/hunt.js";
import { slowest } from "../../stress/slowest/slowest.js";
import { killing } from "./keeper.js";
import type { Strengthening } from "./strengthening.js";

const SHRINKING_SHARE = 0.25;
/** With less, a hunt would only have started its programs. */
const LEAST_SECONDS = 0.3;
const GRACE_SECONDS = 4;
const OUT_OF_TIME = "time ran out. A longer --time goes further";

export class Hunts {
  /** The first hunt times the reference, and the others go by that. */
  private profile?: string;
  private signal?: AbortSignal;

  constructor(
    private readonly strengthening: Strengthening,
    private readonly problem: Problem,
    private readonly timeLimit: number,
  ) {}

  async compareAccepted(seconds: number): Promise<void> {
    const { packageJudge, consensus, tests, notHunted, onProgress } = this.strengthening;
    const [first, ...others] = consensus.accepted;
    // A checker may let an answer pass that is better than the first's.
    const pairs = [
      ...others.map((other) => [other, first]),
      ...(packageJudge.setting.checker ? others.slice(0, 1).map((other) => [first, other]) : []),
    ];
    const end = performance.now() / 1000 + seconds;
    for (const [done, [submission, reference]] of pairs.entries()) {
      const left = end - performance.now() / 1000;
      if (done > 0 && left < LEAST_SECONDS) {
        notHunted.set(submission.name, OUT_OF_TIME);
        continue;
      }
      onProgress?.({ phase: "comparing accepted ones", done, total: pairs.length });
      const share = Math.max(LEAST_SECONDS, left / (pairs.length - done));
      const input = await this.counterexampleTo(submission, share, reference);
      if (input) await tests.tryOut(input);
    }
  }

  /** However many searches follow, they get only one grace between them. */
  endWithin(seconds: number): void {
    this.signal = this.overdueAfter(seconds);
  }

  async kill(submission: Submission, seconds: number): Promise<void> {
    const { tests, onProgress } = this.strengthening;
    const { name, path, expected } = submission;
    const [mayBeSlow, mayBeWrong] = [expected.failures.includes("time-limit"), !isMeantToBeSlow(submission)];
    const share = Math.max(LEAST_SECONDS, seconds / (Number(mayBeSlow) + Number(mayBeWrong)));

    onProgress?.({ phase: `hunting ${basename(name)}` });
    const input = mayBeWrong && (await this.counterexampleTo(submission, share));
    if ((input && (await tests.add(input, killing(submission, "fails")))) || !mayBeSlow) return;
    const options = { ...this.options, signal: this.overdueAfter(share), seconds: share, explain: false };
    const found = await slowest(this.problem, path, options).catch((error) => {
      this.strengthening.signal?.throwIfAborted();
      // There may be no valid input of full size, or none that is found in time.
      if (!(error instanceof UserError) && !options.signal.aborted) throw error;
    });

    if (found && found.seconds > this.timeLimit)
      await tests.add(found.input, killing(submission, "is too slow"));
  }

  /** A submission that never ends, or a validator that refuses every large input, would hold a search up for many times its share. */
  private overdueAfter(seconds: number): AbortSignal {
    const { signal = this.strengthening.signal } = this;
    // `AbortSignal.any` would let a signal from `AbortSignal.timeout` be collected before it fires.
    const overdue = new AbortController();
    setTimeout(() => overdue.abort(), 1000 * (seconds + GRACE_SECONDS + 2 * this.timeLimit)).unref();
    return AbortSignal.any([overdue.signal, ...(signal ? [signal] : [])]);
  }

  private get options(): JuryOptions & { seed: number } {
    const { packageJudge, consensus, sources } = this.strengthening;
    const [reference, limits] = [consensus.accepted[0].path, { seconds: this.timeLimit }];
    return { ...packageJudge.juryOptions, reference, limits, seed: sources.seed };
  }

  private async counterexampleTo(
    { name, path }: Submission,
    seconds: number,
    reference = this.strengthening.consensus.accepted[0],
  ): Promise<string | undefined> {
    const { consensus, tests, notHunted, signal } = this.strengthening;
    const isUsual = reference === consensus.accepted[0];

    const options = {
      ...this.options,
      signal: this.overdueAfter(seconds),
      reference: reference.path,
      seconds: (1 - SHRINKING_SHARE) * seconds,
      shrinkSeconds: SHRINKING_SHARE * seconds,
      profile: isUsual ? this.profile : undefined,
      explain: false,
      sanitize: false,
    };
    const result = await hunt(this.problem, path, options).catch(async (error) => {
      if (options.signal.aborted && !signal?.aborted) return void notHunted.set(name, OUT_OF_TIME);
      if (!(error instanceof UserError)) throw error;
      if (!(error instanceof BrokenHelper) || error.input === undefined)
        return void notHunted.set(name, error.message);
      // The reference is an accepted submission too.
      return void (await tests.tryOut(error.input));
    });
    if (result?.isInterrupted && !result.counterexample) notHunted.set(name, OUT_OF_TIME);
    if (isUsual) this.profile ??= result?.profile ?? undefined;
    return result?.counterexample?.input;
  }
}
