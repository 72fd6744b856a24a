import { UserError } from "../../problems/errors.js";
import type { Case } from "../case.js";
import type { Runner } from "./runner.js";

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
  { readonly state: "answered"; readonly output: string } | { readonly state: "too-large" };

/** The source of right answers. It may be a brute force, so being too slow is no error. */
export class Reference {
  private longestAnswered = 0;
  private shortestTooSlow = Number.POSITIVE_INFINITY;

  /** `isFast` is for a solver that answers any input quickly. */
  constructor(
    private readonly runner: Runner,
    readonly isFast: boolean,
  ) {}

  /** For one input, whose answer is known already. */
  static knowing(output: string): Reference {
    return new Reference({ name: "the answer", run: async () => ({ state: "answered", output }) }, true);
  }

  get name(): string {
    return this.runner.name;
  }

  /** Does not wait a second time on an input longer than any that it has managed. */
  async answer(input: Case): Promise<Answer> {
    if (this.isFast) return this.attempt(input);
    const { length } = input.text;
    if (input.isBeyondReference || (length >= this.shortestTooSlow && length > this.longestAnswered))
      return { state: "too-large" };
    const answer = await this.attempt(input);
    if (answer.state === "answered") this.longestAnswered = Math.max(this.longestAnswered, length);
    else this.shortestTooSlow = Math.min(this.shortestTooSlow, length);
    return answer;
  }

  /** For those who can do without it. */
  async output(input: Case): Promise<string | undefined> {
    const answer = await this.answer(input);
    return answer.state === "answered" ? answer.output : undefined;
  }

  async attempt(input: Case, seconds?: number): Promise<Answer> {
    const outcome = await this.runner.run(input, { seconds });
    if (outcome.state === "answered") return outcome;
    if (outcome.state === "time-limit" || outcome.state === "memory-limit") return { state: "too-large" };
    throw new BrokenHelper(
      `the reference ${this.name} failed: ${outcome.detail}`,
      outcome.stderr,
      input.text,
    );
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
