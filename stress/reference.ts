import { UserError } from "../problems/errors.js";
import type { Case } from "./case.js";
import type { Contestant } from "./contestant.js";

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

/** The source of right answers. It may be a brute force, so being too slow is no error. */
export class Reference {
  private longestAnswered = 0;
  private shortestTooSlow = Number.POSITIVE_INFINITY;

  /** `isTrusted` is for the suite's own solvers, which answer any input quickly. */
  constructor(
    private readonly contestant: Contestant,
    readonly isTrusted: boolean,
  ) {}

  get name(): string {
    return this.contestant.name;
  }

  /** Does not wait a second time on an input longer than any that it has managed. */
  async answer(input: Case): Promise<string | undefined> {
    if (this.isTrusted) return this.attempt(input);
    const { length } = input.text;
    if (length >= this.shortestTooSlow && length > this.longestAnswered) return undefined;
    const output = await this.attempt(input);
    if (output === undefined) this.shortestTooSlow = Math.min(this.shortestTooSlow, length);
    else this.longestAnswered = Math.max(this.longestAnswered, length);
    return output;
  }

  async attempt(input: Case, seconds?: number): Promise<string | undefined> {
    const outcome = await this.contestant.run(input, { seconds });
    if (outcome.state === "answered") return outcome.output;
    if (outcome.state === "time-limit" || outcome.state === "memory-limit") return undefined;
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
