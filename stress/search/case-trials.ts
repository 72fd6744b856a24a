/** Tries a search's cases one by one, and keeps what they show short of a failure. */

import { isWrong, type Judgement, judge } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import { withoutStackOverflow } from "../../programs/languages/sanitizer.js";
import type { Runner } from "../../programs/runner.js";
import { CASES_SEARCHED, countShape, noStatistics, noteInput } from "../input-statistics.js";
import type { Draw, Tried } from "./rounds.js";
import { SignWatch } from "./sign-watch.js";

/** Below this, an input says nothing about memory that a larger one will not. */
const LARGE_BYTES = 20_000;
const MAX_KEPT_BYTES = 2 ** 26;
/** Which cases also run under the sanitizers. One such run takes as long as forty warm ones. */
const SANITIZED = { first: 24, every: 307, largest: 2 };
/** A warm copy shares such things as a hash seed with its server, so a pass needs this many ordinary runs too. */
export const ORDINARY_RUNS = 20;

export interface Failure extends Tried {
  /** Its number. Lanes run on past a failure, so this goes by position, which is the same for any number of them. */
  readonly cases: number;
}

export class CaseTrials {
  readonly statistics = noStatistics();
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
  readonly signs: SignWatch;
  /** The first that drew a sanitizer's report, and the first that failed but may not be valid. The search goes on past them. */
  reported?: Failure;
  doubted?: Failure;
  private keptBytes = 0;
  /** The large cases that the reference takes, and those beyond it, each get their share of the sanitizers. */
  private readonly large = { within: 0, beyond: 0 };

  constructor(
    private readonly jury: Jury,
    private readonly target: Runner,
  ) {
    this.signs = new SignWatch(jury.format);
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
    // A short input can ask for much memory too, so each shape is measured once at its largest.
    const isOfOpening = this.shortfalls.length <= Object.keys(jury.problem?.shapes ?? {}).length;
    if (input.isBeyondReference && this.doubted) return undefined;
    const decision =
      source === "generated" && draw.seed === undefined ? await jury.validator?.(input) : undefined;
    if (decision?.state === "rejected") return void this.refused.push(decision.reason ?? "");

    // Many judges have no input that aims at a library, so being slow on one earns only a warning.
    const aimsAtLibrary = shape && jury.problem?.shapes[shape].defeats === "library";
    const judgement = await judge(jury, target, input, {
      seconds: aimsAtLibrary ? jury.limits.seconds : undefined,
      measure: source === "input" || (isLarge && (isOfOpening || input.text.length > LARGE_BYTES)),
      rerunsAlone: true,
    });
    if (aimsAtLibrary && judgement.verdict === "time-limit") return void this.defeatedBy.push(shape);
    if (isWrong(judgement))
      return judgement.isInDoubt ? void this.setAside("doubted", position, { draw, judgement }) : judgement;

    this.notePass(position, { draw, judgement });
    if (!isSanitized || judgement.isDeclined || (this.reported && this.reported.cases <= position))
      return judgement;
    const [report] = withoutStackOverflow(await target.inspect?.(input));
    if (!report) return judgement;
    const reported: Judgement = { ...judgement, verdict: "undefined-behaviour", reportedAt: report.location };
    this.setAside(judgement.isInDoubt ? "doubted" : "reported", position, { draw, judgement: reported });
    return judgement;
  }

  private setAside(kind: "doubted" | "reported", position: number, tried: Tried): void {
    const cases = position + 1;
    if (cases < (this[kind]?.cases ?? Number.POSITIVE_INFINITY)) this[kind] = { ...tried, cases };
  }

  private notePass(position: number, tried: Tried): void {
    const { statistics, passed, jury } = this;
    const { judgement } = tried;
    const { input, shape } = tried.draw;
    statistics.cases++;
    if (!judgement.isChecked) statistics.unchecked++;
    if (judgement.answer?.state === "too-large" && !input.isBeyondReference) this.overruns.push(position);
    if (judgement.isDeclined) return void statistics.declined++;
    if (jury.format && input.table)
      noteInput(statistics, jury.format, input.table, position < CASES_SEARCHED && !input.isBeyondReference);
    if (shape) countShape(statistics, shape);
    this.signs.note(judgement);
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
