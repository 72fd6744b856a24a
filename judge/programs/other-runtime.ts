/** Judges offer PyPy beside CPython. So a program that passes a limit under the one has failed only if it does under the other too. */

import { UserError } from "../../foundation/errors.js";
import { memoized } from "../../foundation/memoized.js";
import { onError } from "../../foundation/unless-thrown.js";
import type { Warning } from "../findings/warnings.js";
import { MissingToolchain } from "./build/toolchain.js";
import type { Outcome, Solution } from "./solution.js";

const isOverLimit = ({ state }: Outcome): boolean => state === "time-limit" || state === "memory-limit";

export class OtherRuntime<Runner extends Solution> {
  private readonly built = memoized(() => this.build());
  /** The limit that the program has passed, on the first input on which it kept it here. */
  private rescue?: { readonly detail: string; readonly runner: Runner };

  constructor(
    private readonly name: string,
    private readonly limit: number,
    private readonly build: () => Promise<Runner>,
  ) {}

  /** It keeps the ✓ from a program, whose author may well choose the wrong one of the two. */
  get reservation(): Warning | undefined {
    const { name, limit, rescue } = this;
    if (!rescue) return undefined;
    const seconds = rescue.runner.usage.slowestSeconds;
    return { kind: "other-runtime", name, detail: rescue.detail, seconds, limit };
  }

  /** `usual` runs the input under the program's own runtime, and `other` runs it with the runner that it is given. */
  async outcome(
    usual: () => Promise<Outcome>,
    other: (runner: Runner) => Promise<Outcome>,
    isLarge: boolean,
  ): Promise<Outcome> {
    // Each further run to the limit would cost seconds.
    const early = this.rescue && isLarge ? await this.attempt(other) : undefined;
    if (typeof early === "object" && early.state === "answered") return early;
    const own = await usual();
    // Two sides that wait for each other would do so under any runtime.
    if (own.state === "answered" || !isOverLimit(own) || own.isDeadlock) return own;
    const second = early ?? (await this.attempt(other));
    if (typeof second === "string") return { ...own, detail: `${own.detail}. ${second}` };
    if (second.state !== "answered")
      return { ...own, detail: `${own.detail}. Under ${this.name}: ${second.detail}` };
    this.rescue ??= { detail: own.detail, runner: await this.built() };
    return second;
  }

  /** Or else why there can be none. */
  private attempt(run: (runner: Runner) => Promise<Outcome>): Promise<Outcome | string> {
    const whyNot = (error: UserError): string =>
      error instanceof MissingToolchain
        ? `Judges offer ${this.name}, under which this may differ. Install it, and it will be tried`
        : `${this.name} cannot run it here`;
    return this.built().then(run).catch(onError(UserError, whyNot));
  }
}
