import { UserError } from "../../foundation/errors.js";
import { onError } from "../../foundation/unless-thrown.js";
import type { Case } from "../../generators/case.js";
import { isEmptyOutput } from "../compare.js";
import { type Outcome, SKIP_STATUS, type Solution } from "../programs/solution.js";

/** The reference, the generator or the checker failed. That never counts against the target. */
export class BrokenHelper extends UserError {
  override name = "BrokenHelper";

  constructor(
    what: string,
    stderr = "",
    readonly input?: string,
  ) {
    super([what, stderr.trimEnd()].filter(Boolean).join("\n"));
  }
}

export type Answer =
  | Extract<Outcome, { state: "answered" }>
  /** It skipped the input. A crash stands for that, on an input that is only assumed to be valid. */
  | { readonly state: "skipped"; readonly seconds?: number; readonly crash?: BrokenHelper }
  | { readonly state: "too-large"; readonly seconds?: undefined };

/** For an answer that can be done without. A brute force need not manage the larger samples, for instance. */
export const BRIEF_SECONDS = 0.5;

/** For the inputs and the answers that are remembered. */
const MAX_KNOWN_BYTES = 2 ** 24;

/** The source of right answers. It may be a brute force, so being too slow is no error. */
export class Reference {
  /** Whether any of its answers has had a token in it. */
  hasPrinted = false;
  /** Once it has, an input that is too large for it is not known to be valid. */
  hasSkipped = false;
  private readonly known = new Map<string, Answer>();
  private knownBytes = 0;

  constructor(
    readonly runner: Solution,
    /** It is a solver that answers any input quickly. */
    readonly isFast: boolean,
    private readonly trustsForkedRuns = (): boolean => true,
  ) {}

  get name(): string {
    return this.runner.name;
  }

  /** As a message names it. */
  get title(): string {
    return `the ${this.runner.kind === "solver" ? "reference" : "brute force"} ${this.name}`;
  }

  /** A sample's answer is the judge's own. An input is run again only where an ordinary process is asked for. */
  async answer(input: Case, seconds?: number): Promise<Answer> {
    if (input.isSample && input.answer) return { state: "answered", output: input.answer };
    if (input.isBeyondReference) return { state: "too-large" };
    if (this.isFast) return this.attempt(input);
    const known = input.isOrdinary ? undefined : this.known.get(input.text);
    if (known?.state === "answered" && (!known.isForked || this.trustsForkedRuns())) return known;
    const answer = await this.attempt(input, seconds);
    if (answer.state !== "answered") return answer;
    this.knownBytes += input.text.length + answer.output.length;
    if (this.knownBytes <= MAX_KNOWN_BYTES) this.known.set(input.text, answer);
    return answer;
  }

  /** For an answer that can be done without. Gives nothing where the reference fails. */
  briefly(input: Case): Promise<Answer | undefined> {
    return unlessHelperBreaks(() => this.answer(input, BRIEF_SECONDS));
  }

  /** Gives nothing where it skips the input, or is too slow. */
  async output(input: Case, seconds?: number): Promise<Buffer | undefined> {
    const answer = await this.answer(input, seconds);
    return answer.state === "answered" ? answer.output : undefined;
  }

  /** Runs it, whatever is known. */
  async attempt(input: Case, seconds?: number): Promise<Answer> {
    const outcome = await this.runner.run(input, { seconds });
    if (outcome.state === "time-limit" || outcome.state === "memory-limit") return { state: "too-large" };
    if (outcome.state === "answered") {
      this.hasPrinted ||= !isEmptyOutput(outcome.output);
      return outcome;
    }
    const { ending, detail, stderr } = outcome;
    if (ending?.status !== SKIP_STATUS)
      throw new BrokenHelper(`${this.title} failed: ${detail}`, stderr, input.text);
    this.hasSkipped = true;
    return { state: "skipped", seconds: outcome.seconds };
  }
}

/** An input that we made up may break a rule that only the helper knows. It then shows nothing. */
export function unlessHelperBreaks<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  return task().catch(onError(BrokenHelper));
}
