/** The one place that decides pass or fail: for hunts, checks, benchmarks, the shrinker and the probes. */

import type { Case } from "../case.js";
import { firstDifference, type Leniency } from "./compare.js";
import { type Answer, type Reference, unlessHelperBreaks } from "./reference.js";
import {
  type Cause,
  DECLINED,
  type Outcome,
  type RunFailure,
  type Runner,
  type RunOptions,
} from "./runner.js";

export type Verdict = "pass" | "wrong-answer" | "undefined-behaviour" | "unconfirmed" | RunFailure;

export interface Judgement {
  readonly verdict: Verdict;
  readonly input: Case;
  /** Whether the answer was compared with anything. */
  readonly isChecked: boolean;
  /** The reference or the checker has said that the input is not a valid one, so it passes whatever happened. */
  readonly isDeclined?: boolean;
  /** The reference declines some inputs, and could not be asked about this one. */
  readonly isInDoubt?: boolean;
  /** The target has failed, on an input that is too large for the reference. */
  readonly isBeyondReference?: boolean;
  readonly expected?: Buffer;
  readonly actual?: Buffer;
  readonly detail?: string;
  readonly stderr?: string;
  /** What a program and its interactor said to each other. */
  readonly dialogue?: string;
  readonly cause?: Cause;
  /** The line that a sanitizer reported, for undefined behaviour. */
  readonly reportedAt?: string;
}

export const isLimit = (verdict: Verdict): boolean => verdict.endsWith("-limit");

/** What a checker says of an answer, or a validator of an input. */
export type Decision =
  { readonly state: "accepted" } | { readonly state: "rejected"; readonly reason?: string };
export interface Checker {
  readonly name: string;
  check(input: Case, actual: Buffer, expected?: Buffer): Promise<Decision | { readonly state: "declined" }>;
  /** For an input to which there is no answer to check. */
  declines(input: Case, expected?: Buffer): Promise<boolean>;
}
export type Validator = (input: Case) => Promise<Decision>;

export interface JudgeParts {
  readonly reference?: Reference;
  /** Takes the place of the comparison by tokens, and can test an answer with no reference. */
  readonly checker?: Checker;
  readonly leniency?: Leniency;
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
    const outcome = this.target.run(input, options);
    // The two run side by side where a lane is free. `decide` hears of the reference's failure.
    const answer = this.parts.reference?.answer(input);
    answer?.catch(() => {});
    return decide(input, await outcome, this.parts, answer);
  }

  /** For when only a crash or a limit matters. The helpers are asked only whether they decline an input that fails. */
  async runUnchecked(input: Case, options?: RunOptions): Promise<Judgement> {
    const outcome = await this.target.run(input, options);
    return outcome.state === "answered"
      ? { verdict: "pass", input, isChecked: false, actual: outcome.output }
      : decide(input, outcome, this.parts);
  }
}

export async function decide(
  input: Case,
  outcome: Outcome,
  parts: JudgeParts,
  asked?: Answer | Promise<Answer>,
): Promise<Judgement> {
  const { reference, checker, leniency } = parts;
  const ask = async (): Promise<Answer | undefined> => asked ?? reference?.answer(input);
  // A brute force may well crash on an input that it was never meant for, which does not excuse the target.
  const answer = await (outcome.state === "answered" ? ask() : unlessHelperBreaks(ask));
  const expected = answer?.state === "answered" ? answer.output : input.answer;
  const declined: Judgement = { verdict: "pass", input, isChecked: false, isDeclined: true };
  const isInDoubt = Boolean(reference?.hasDeclined) && !expected;
  if (answer?.state === "declined" || (outcome.state === "wrong-answer" && outcome.status === DECLINED))
    return declined;
  if (outcome.state !== "answered") {
    const { state: verdict, detail, stderr, dialogue, cause } = outcome;
    return (await checker?.declines(input, expected))
      ? declined
      : {
          verdict,
          input,
          isChecked: false,
          isInDoubt,
          isBeyondReference: answer?.state === "too-large",
          expected,
          detail,
          stderr,
          dialogue,
          cause,
        };
  }

  const { output: actual, dialogue } = outcome;
  if (outcome.isAccepted && !checker) return { verdict: "pass", input, isChecked: true, dialogue };
  if (!expected && (reference || !checker))
    return { verdict: "pass", input, isChecked: false, isInDoubt, actual };
  const compared = { input, isChecked: true, expected, actual, dialogue };
  const decision: Awaited<ReturnType<Checker["check"]>> = (await checker?.check(input, actual, expected)) ?? {
    state: expected && firstDifference(expected, actual, leniency) ? "rejected" : "accepted",
  };
  if (decision.state === "declined") return declined;
  return decision.state === "accepted"
    ? { verdict: "pass", ...compared }
    : { verdict: "wrong-answer", ...compared, detail: decision.reason, stderr: outcome.stderr };
}
