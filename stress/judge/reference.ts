import { UserError } from "../../foundation/errors.js";
import type { Case } from "../case.js";
import { isEmptyOutput } from "./compare.js";
import { DECLINED, type Outcome, type Runner } from "./runner.js";

/** The reference, the generator or the checker failed. That is never the target's fault. */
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
  | { readonly state: "declined"; readonly seconds?: number }
  | { readonly state: "too-large" };

/** A brute force need not manage the larger samples. */
export const SAMPLE_SECONDS = 0.5;

/** The source of right answers. It may be a brute force, so being too slow is no error. */
export class Reference {
  /** Whether any of its answers has had a token in it. */
  hasPrinted = false;
  /** Once it has, an input that is too large for it is not known to be valid. */
  hasDeclined = false;

  /** `isFast` is for a solver that answers any input quickly. */
  constructor(
    readonly runner: Runner,
    readonly isFast: boolean,
  ) {}

  /** For one input, whose answer is known already. */
  static knowing(output: Buffer): Reference {
    return new Reference({ name: "the answer", run: async () => ({ state: "answered", output }) }, true);
  }

  get name(): string {
    return this.runner.name;
  }

  async answer(input: Case, seconds?: number): Promise<Answer> {
    return input.isBeyondReference
      ? { state: "too-large" }
      : this.attempt(input, input.isSample && input.answer ? SAMPLE_SECONDS : seconds);
  }

  /** For those who can do without it. */
  async output(input: Case, seconds?: number): Promise<Buffer | undefined> {
    const answer = await this.answer(input, seconds);
    return answer.state === "answered" ? answer.output : undefined;
  }

  async attempt(input: Case, seconds?: number): Promise<Answer> {
    const outcome = await this.runner.run(input, { seconds });
    if (outcome.state === "time-limit" || outcome.state === "memory-limit") return { state: "too-large" };
    if (outcome.state !== "answered" && outcome.status === DECLINED) {
      this.hasDeclined = true;
      return { state: "declined", seconds: outcome.seconds };
    }
    if (outcome.state !== "answered")
      throw new BrokenHelper(
        `the reference ${this.name} failed: ${outcome.detail}`,
        outcome.stderr,
        input.text,
      );
    this.hasPrinted ||= !isEmptyOutput(outcome.output);
    return outcome;
  }
}

/** An input that we made up may break a rule that only the helper knows. It then shows nothing. */
export async function unlessHelperBreaks<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await task();
  } catch (error) {
    if (error instanceof BrokenHelper) return undefined;
    throw error;
  }
}
