/** The one place that decides pass or fail: for hunts, checks, benchmarks, the shrinker and the probes. */

import type { Case } from "../case.js";
import { firstDifference } from "./compare.js";
import type { Reference } from "./reference.js";
import type { Outcome, RunFailure, Runner, RunOptions } from "./runner.js";

export type Verdict = "pass" | "wrong-answer" | "undefined-behaviour" | RunFailure;

export interface Judgement {
  readonly verdict: Verdict;
  readonly input: Case;
  /** Whether the answer was compared with anything. */
  readonly isChecked: boolean;
  readonly expected?: Buffer;
  readonly actual?: Buffer;
  readonly detail?: string;
  readonly stderr?: string;
  /** The line that a sanitizer reported, for undefined behaviour. */
  readonly reportedAt?: string;
}

export const isLimit = (verdict: Verdict): boolean => verdict.endsWith("-limit");

/** What a checker says of an answer, or a validator of an input. */
export type Decision =
  { readonly state: "accepted" } | { readonly state: "rejected"; readonly reason?: string };
export interface Checker {
  readonly name: string;
  check(input: Case, actual: Buffer, expected?: Buffer): Promise<Decision>;
}
export type Validator = (input: Case) => Promise<Decision>;

export interface JudgeParts {
  readonly reference?: Reference;
  /** Takes the place of the comparison by tokens, and can test an answer with no reference. */
  readonly checker?: Checker;
  readonly tolerance?: number;
  /** For rules that the notation cannot state. */
  readonly validator?: Validator;
}

export class Judge {
  constructor(
    readonly target: Runner,
    readonly parts: JudgeParts,
  ) {}

  /** The same judge, with another condition on inputs. */
  restrictedTo(isValid: (input: Case) => boolean): Judge {
    const validator: Validator = async (input) =>
      isValid(input)
        ? ((await this.parts.validator?.(input)) ?? { state: "accepted" })
        : { state: "rejected" };
    return new Judge(this.target, { ...this.parts, validator });
  }

  async accepts(input: Case): Promise<boolean> {
    return (await this.parts.validator?.(input))?.state !== "rejected";
  }

  async run(input: Case, options?: RunOptions): Promise<Judgement> {
    return decide(input, await this.target.run(input, options), this.parts);
  }

  /** For when only a crash or a limit matters. */
  async runUnchecked(input: Case, options?: RunOptions): Promise<Judgement> {
    return decide({ text: input.text, table: input.table }, await this.target.run(input, options), {});
  }
}

export async function decide(input: Case, outcome: Outcome, parts: JudgeParts): Promise<Judgement> {
  if (outcome.state !== "answered") {
    const { state: verdict, detail, stderr } = outcome;
    return { verdict, input, isChecked: false, detail, stderr };
  }
  const { reference, checker, tolerance } = parts;
  const actual = outcome.output;
  const expected = (await reference?.output(input)) ?? input.answer;
  if (!expected && (reference || !checker)) return { verdict: "pass", input, isChecked: false, actual };

  const compared = { input, isChecked: true, expected, actual };
  const decision: Decision = (await checker?.check(input, actual, expected)) ?? {
    state: expected && firstDifference(expected, actual, tolerance) ? "rejected" : "accepted",
  };
  return decision.state === "accepted"
    ? { verdict: "pass", ...compared }
    : { verdict: "wrong-answer", ...compared, detail: decision.reason };
}
