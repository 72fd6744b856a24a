/** The first part of a hunt: tries case after case until one fails. */
import { TINY_CASES } from "../generators/cases.js";
import { TIME_ALLOWANCE } from "./contestant.js";
import {
  CASES_SEARCHED,
  type Coverage,
  cover,
  coverShape,
  emptyCoverage,
  mergeCoverage,
} from "./coverage.js";
import type { Dealer, Dealt } from "./dealer.js";
import { unlessInterrupted } from "./interruption.js";
import { judge, type Ruling } from "./judge.js";
import type { HuntOptions } from "./options.js";
import { BrokenHelper } from "./reference.js";
import { rulingOnSuspect } from "./screen.js";
import { Screeners } from "./screeners.js";
import { type Hit, type Search, search } from "./search.js";
import type { Stage } from "./stage.js";

const DEFAULT_SECONDS = 10;
const BATCH = 512;
/** A sanitized run takes as long as twenty plain ones. */
const SANITIZED_EVERY = 101;
const FIRST_SANITIZED = 24;
const LARGEST_SANITIZED = 2;
/** Below this, an input says nothing about memory that a larger one will not. */
const MEASURED_BYTES = 2000;

export class Seeker {
  readonly coverage: Coverage = emptyCoverage();
  /** The first case that drew a sanitizer's report. */
  reported?: Hit<Ruling>;
  private readonly screeners: Screeners;

  constructor(
    private readonly stage: Stage,
    private readonly dealer: Dealer,
    private readonly seed: number,
    private readonly options: HuntOptions,
  ) {
    this.screeners = new Screeners(stage.jobs);
  }

  async seek(): Promise<Hit<Ruling> | undefined> {
    const { stage, dealer, options } = this;
    const { input, cases = input === undefined ? Number.POSITIVE_INFINITY : 1, signal, shard } = options;
    const { seconds = Number.isFinite(cases) ? Number.POSITIVE_INFINITY : DEFAULT_SECONDS } = options;
    const deadline = performance.now() + 1000 * seconds;
    const mustReach = options.seconds === undefined ? dealer.endOfOpening : (shard?.index ?? 1);
    const { canScreen } = this;
    const isScreened = (position: number): boolean => canScreen && position >= dealer.firstGenerated;

    const job: Search<Ruling> = {
      lanes: stage.jobs,
      shard: input === undefined ? shard : undefined,
      isOver: (position) =>
        position >= (input === undefined ? cases : 1) ||
        Boolean(signal?.aborted) ||
        (position >= mustReach && performance.now() > deadline),
      // The tiny cases make one batch, and each large case of the opening makes its own.
      batchEnd: (position) => {
        if (!isScreened(position)) return position + 1;
        if (position >= dealer.endOfOpening) return position + BATCH * (shard?.count ?? 1);
        return Math.max(position + 1, dealer.firstGenerated + TINY_CASES);
      },
      scan: async (positions) => {
        const hit = await (isScreened(positions[0]) ? this.screen(positions) : this.examine(positions[0]));
        options.onProgress?.({ phase: "hunting", done: this.coverage.cases });
        return hit;
      },
    };
    try {
      return await unlessInterrupted(signal, () => search(job));
    } finally {
      await this.screeners.close();
    }
  }

  /** The fast path runs no program, and times whole cases, which is too coarse for a limit of the user's. */
  private get canScreen(): boolean {
    const { program, court } = this.stage;
    const { generator, checker, validator, limits } = this.options;
    return (
      Boolean(court.reference?.isTrusted) &&
      !(program || generator || checker || validator || limits?.seconds)
    );
  }

  private async screen(positions: number[]): Promise<Hit<Ruling> | undefined> {
    const { problem, format, court, limits } = this.stage;
    if (!problem || !format || !court.reference) return undefined;
    const { firstGenerated } = this.dealer;
    const batch = {
      deck: { kind: "seeded", seed: this.seed, ranges: format.ranges } as const,
      indices: positions.map((position) => position - firstGenerated),
      solvers: [court.reference.name, court.target.name],
      seconds: TIME_ALLOWANCE * limits.seconds,
    };
    const { coverage, suspect } = await this.screeners.screen(problem, batch);
    mergeCoverage(this.coverage, coverage);
    if (!suspect) return undefined;
    const found = rulingOnSuspect(problem, batch.deck, suspect);
    if (suspect.solver === court.target.name) return { position: firstGenerated + suspect.index, found };
    throw new BrokenHelper(
      `the reference ${suspect.solver} failed: ${found.detail}`,
      found.stderr,
      found.input.text,
    );
  }

  private async examine(position: number): Promise<Hit<Ruling> | undefined> {
    const { court, format, program } = this.stage;
    const dealt = await this.dealer.deal(position);
    if (!dealt) return undefined;
    const { input, plan, skipsAnswer } = dealt;
    const measure =
      program && (position === 0 || plan?.tier === "largest" || input.text.length > MEASURED_BYTES);
    const judged = await judge(court, input, { skipsAnswer, measure, confirm: true });
    const ruling = { ...judged, isBeyondReference: skipsAnswer };
    if (ruling.verdict !== "pass") return { position, found: ruling };

    this.coverage.cases++;
    if (!ruling.isChecked) this.coverage.unchecked++;
    if (format && input.table)
      cover(this.coverage, format, input.table, position < CASES_SEARCHED && !skipsAnswer);
    if (plan) coverShape(this.coverage, plan.shape);
    if (this.isSanitized(position, dealt)) await this.inspect(position, ruling);
    return undefined;
  }

  private isSanitized(position: number, { plan, input }: Dealt): boolean {
    const { firstGenerated, endOfOpening } = this.dealer;
    if (position < firstGenerated + FIRST_SANITIZED) return true;
    if (plan?.tier === "largest")
      return position < endOfOpening && position >= endOfOpening - LARGEST_SANITIZED;
    return position % SANITIZED_EVERY === 0 && input.text.length <= MEASURED_BYTES;
  }

  private async inspect(position: number, passed: Ruling): Promise<void> {
    const isFirst = (): boolean => !this.reported || position < this.reported.position;
    const reports = isFirst() ? await this.stage.court.target.inspect?.(passed.input) : undefined;
    // Sanitized frames are larger, so their overflow says nothing about a run that went well.
    const report = reports?.find(({ message }) => message !== "stack-overflow");
    if (!report || !isFirst()) return;
    this.reported = {
      position,
      found: { ...passed, verdict: "undefined-behaviour", reportedAt: report.where },
    };
  }
}
