/** Tries a search's cases one by one, and keeps what they show short of a failure. */

import type { Predicate } from "../../format/predicate.js";
import type { Case } from "../../generators/case.js";
import { Scorecard } from "../../judge/conclusion.js";
import type { Answer, BrokenHelper } from "../../judge/helpers/reference.js";
import { isLimit, isWrong, type Judgement, judge } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import { naiveCost } from "../../judge/problem/naive-budget.js";
import { withoutStackOverflow } from "../../judge/programs/languages/sanitizer.js";
import type { Solution } from "../../judge/programs/solution.js";
import { AnswerSpread, gistOf } from "../answer-spread.js";
import { constraintsOfSamples } from "../inferred-constraints.js";
import { CASES_SEARCHED, noStatistics, noteBoundaries, noteSizes } from "../input-statistics.js";
import { SignWatch } from "./sign-watch.js";
import type { Draw } from "./strategies.js";

/** Below this, an input says nothing about memory that a larger one will not. */
const LARGE_BYTES = 20_000;
const MAX_KEPT_BYTES = 2 ** 26;
/** Which cases also run under the sanitizers. One such run takes as long as forty forked ones. */
const SANITIZED = { first: 24, every: 307, largest: 2 };
/** A forked copy shares such things as a hash seed with its server, so a pass needs this many ordinary runs too. */
export const ORDINARY_RUNS = 20;

/** After a failure that does not count, so many more cases look for one that does, or that is more like the samples. */
const CASES_AFTER_A_DOUBT = 500;
/** A forked copy keeps its server's hash seed, so the servers are replaced this often. */
const CASES_PER_HASH_SEED = 256;

export interface Tried {
  readonly draw: Draw;
  readonly judgement: Judgement;
}

export interface Failure extends Tried {
  /** Its number. Workers run on past a failure, so this goes by position, which is the same for any number of them. */
  readonly cases: number;
}

export class CaseTrials {
  readonly statistics = noStatistics();
  /** Of the cases that passed. */
  readonly scorecard = new Scorecard();
  /** Those that passed, as far as there was room for them, where the target's lines can be traced. */
  readonly inputs: string[] = [];
  /** Small cases that passed, from all through the hunt. */
  readonly passed: Tried[] = [];
  /** Why the validator turned each away that it did. */
  readonly refused: string[] = [];
  /** The shapes that aim at a library's hash or sort, and took it past the limit. */
  readonly defeatedBy: string[] = [];
  /** For each of the largest cases, why it came out smaller, if it did. */
  readonly shortfalls: Draw["shortfall"][] = [];
  /** The positions of those that passed only because the reference, though it was asked, did not finish. */
  readonly overruns: number[] = [];
  /** Those that have been tried at the largest size. */
  readonly largestShapes = new Set<string>();
  readonly signs: SignWatch;
  readonly answers = { all: new AnswerSpread(), large: new AnswerSpread() };
  /** How many of the largest cases a helper turned down, and the reference's crashes that were taken for that. */
  skippedLargest = 0;
  readonly crashes: BrokenHelper[] = [];
  /** The first that drew a sanitizer's report, and the likeliest to be valid of those in doubt. The search goes on past them. */
  private reported?: Failure;
  private doubted?: Failure & { readonly brokenConstraints: number };
  private lastPosition = Number.POSITIVE_INFINITY;
  private readonly constraints: Predicate[];
  private inspecting: Promise<void> = Promise.resolve();
  private needsInspections = true;
  private keptBytes = 0;
  /** The large cases that the reference takes, and those beyond it, each get their share of the sanitizers. */
  private readonly large = { within: 0, beyond: 0 };

  constructor(
    private readonly jury: Jury,
    private readonly target: Solution,
  ) {
    this.signs = new SignWatch(jury.format);
    this.constraints = jury.validity === "unstated" ? constraintsOfSamples(jury) : [];
  }

  /** The failure to report where none has ended the search. */
  get setAside(): Failure | undefined {
    return this.reported && !this.reported.judgement.doubt ? this.reported : (this.doubted ?? this.reported);
  }

  isWorthTrying(position: number): boolean {
    return position <= this.lastPosition;
  }

  /** Gives a failure only where it should end the search. */
  async tryCase(draw: Draw, position: number): Promise<Judgement | undefined> {
    const { jury, target } = this;
    const { input, shape, source } = draw;
    const isLarge = Boolean(draw.isLargest) || (!shape && input.text.length > LARGE_BYTES);
    const isAmongFirstLarge =
      isLarge && this.large[input.isBeyondReference ? "beyond" : "within"]++ < SANITIZED.largest;
    const isSanitized =
      position < jury.tests.length + SANITIZED.first ||
      isAmongFirstLarge ||
      (!isLarge && position % SANITIZED.every === 0);
    if (draw.strategy === "largest") this.shortfalls.push(draw.shortfall);
    if (draw.strategy === "largest" && shape) this.largestShapes.add(shape);
    // A short input can ask for much memory too, so each shape is measured once at its largest.
    const isOfOpening = this.shortfalls.length <= Object.keys(jury.problem?.shapes ?? {}).length;
    if (position % CASES_PER_HASH_SEED === 0) programOf(target)?.reseed(1 + position / CASES_PER_HASH_SEED);
    if (input.isBeyondReference && this.doubted?.judgement.doubt === "undeclined") return undefined;
    if (this.isTooMuchForNaive(input)) {
      this.statistics.cases++;
      this.statistics.unchecked++;
      return undefined;
    }
    const options = {
      measure: source === "input" || (isLarge && (isOfOpening || input.text.length > LARGE_BYTES)),
      rerunsAlone: true,
    };
    if (shape && jury.problem?.shapes[shape].defeats === "library") {
      // Many judges have no such input, so being slow on one gets only a warning. It would stall the helpers too.
      const unaided = { ...options, seconds: jury.limits.seconds, ask: async () => undefined };
      const { verdict } = await judge(jury, target, input, { ...unaided, ignoresAnswer: true });
      if (verdict === "time-limit") this.defeatedBy.push(shape);
      if (verdict === "time-limit" || verdict === "pass") return undefined;
    }
    const { reference } = jury;
    const hurried = async (): Promise<Answer | undefined> =>
      reference && ((await reference.briefly(input)) ?? { state: "too-large" });
    const judgement = await judge(jury, target, input, {
      ...options,
      ask: draw.isHurried ? hurried : undefined,
    });
    if (draw.strategy === "largest" && judgement.isSkipped) this.skippedLargest++;
    if (judgement.refusal !== undefined) return void this.refused.push(judgement.refusal);
    const cases = position + 1;
    if (isWrong(judgement)) return this.isDeferred({ draw, judgement, cases }) ? undefined : judgement;

    this.notePass(position, { draw, judgement });
    if (isSanitized && !judgement.isSkipped) this.inspectLater({ draw, judgement, cases });
    return judgement;
  }

  /** Waits for the cases that were chosen for the sanitizers. A failure that has ended the search leaves no need of them. */
  async finishInspecting(areNeeded: boolean): Promise<void> {
    this.needsInspections = areNeeded;
    if (areNeeded) await this.inspecting;
  }

  /** Calls back when the cases so far have drawn no report, unless the search has ended by then. */
  onceInspected(then: () => void): void {
    this.inspecting.then(() => this.needsInspections && !this.reported && then()).catch(() => {});
  }

  /** The solver `naive` follows the statement step by step, and is not meant to be quick. Such a case counts as unchecked. */
  private isTooMuchForNaive({ table }: Case): boolean {
    const { problem } = this.jury;
    return (
      this.target.id === "naive" && Boolean(problem && table && naiveCost(problem, table).state === "skipped")
    );
  }

  /** One after another, once that build is made. The search goes on meanwhile. */
  private inspectLater({ draw, judgement, cases }: Failure): void {
    this.inspecting = this.inspecting.then(async () => {
      if (!this.needsInspections || cases >= (this.reported?.cases ?? Number.POSITIVE_INFINITY)) return;
      const [report] = withoutStackOverflow(await this.target.inspect?.(draw.input));
      const reported = { verdict: "undefined-behaviour", reportedAt: report?.location } as const;
      if (report) this.reported = { draw, cases, judgement: { ...judgement, ...reported } };
    });
    // Whoever waits for it hears of a failure.
    this.inspecting.catch(() => {});
  }

  /** Keeps a failure that does not count for later, where the search may find a better one. */
  private isDeferred(failure: Failure): boolean {
    const { doubt, verdict, input } = failure.judgement;
    const brokenConstraints = this.constraints.filter(
      (rule) => input.table && !rule.holdsInEveryRound(input.table),
    ).length;
    // Each further run to a limit would cost seconds.
    if (!doubt || (doubt === "unstated" && (brokenConstraints === 0 || isLimit(verdict)))) return false;
    const { doubted } = this;
    if (!doubted || (brokenConstraints - doubted.brokenConstraints || failure.cases - doubted.cases) < 0)
      this.doubted = { ...failure, brokenConstraints };
    if (doubt !== "undeclined")
      this.lastPosition = Math.min(this.lastPosition, failure.cases + CASES_AFTER_A_DOUBT);
    return true;
  }

  private notePass(position: number, tried: Tried): void {
    const { statistics, passed, jury } = this;
    const { judgement } = tried;
    const { input, shape } = tried.draw;
    this.scorecard.add(judgement);
    statistics.cases++;
    if (!judgement.isChecked) statistics.unchecked++;
    if (judgement.answer?.state === "too-large" && !input.isBeyondReference && !tried.draw.isHurried)
      this.overruns.push(position);
    if (judgement.answer?.state === "skipped" && judgement.answer.crash)
      this.crashes.push(judgement.answer.crash);
    if (judgement.isSkipped) return void statistics.declined++;
    if (jury.format && input.table) {
      noteSizes(statistics, jury.format, input.table);
      if (position < CASES_SEARCHED && (judgement.isChecked || !jury.reference))
        noteBoundaries(statistics, jury.format, input.table);
    }
    if (shape) statistics.shapes[shape] = (statistics.shapes[shape] ?? 0) + 1;
    this.signs.note(judgement);
    const gist = judgement.expected && gistOf(judgement.expected);
    if (gist !== undefined) this.answers.all.add(gist);
    if (gist !== undefined && tried.draw.isLargest) this.answers.large.add(gist);
    if (this.target.tracer && this.keptBytes + input.text.length < MAX_KEPT_BYTES) {
      this.inputs.push(input.text);
      this.keptBytes += input.text.length;
    }
    if (input.text.length > LARGE_BYTES) return;
    // The first few are kept, and later ones less and less often.
    if (passed.length < ORDINARY_RUNS) passed.push(tried);
    else if (Number.isInteger(Math.sqrt(position))) passed[Math.sqrt(position) % ORDINARY_RUNS] = tried;
  }
}
